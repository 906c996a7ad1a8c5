; What the game's files share.

.include "polycart.inc"

SECOND = TICKS_A_SECOND

.enum Scene
    TITLE
    FLIGHT
.endenum

.enum State
    TITLE
    FLYING
    PAUSED
    OVER
.endenum

; What is in an object's slot. Those before CELL can be shot.
.enum Kind
    NOTHING
    RAIDER
    LANCER
    ROCK
    CELL
    BOLT
    BURST
    COUNT
.endenum

; How far something is from straight ahead.
.enum Aim
    TRUE
    CLOSE
    WIDE
    AWAY
.endenum

.enum Direction
    RIGHT
    LEFT
    UP
    DOWN
.endenum

; Each slot has a timer too.
.enum Timer
    LASER = MAX_OBJECTS
    FLASH
    BANNER
    ARRIVAL
    COUNT
.endenum

.enum Sound
    LASER = 1
    BOLT
    HIT
    BURST
    HURT
    CELL
    WAVE
    OVER
.endenum

; In the order of tiles.png.
.enum Tile
    STAR
    BRIGHT_STAR
    CORNER
    ARROW_RIGHT
    ARROW_UP
    FAR_BOLT
    BOLT
    NEAR_BOLT
    FIRE
    FULL_BAR
    EMPTY_BAR
    RULE
.endenum

; The bits of sprite_attributes.
WHITE  = 0
FIERY  = 1
GREEN  = 2
FLIP_X = $40
FLIP_Y = $80

; The view, in screen pixels.
MIDDLE_X    = 128
MIDDLE_Y    = 120
VIEW_TOP    = 48
VIEW_BOTTOM = 192

FULL_SHIELDS = 10
CRUISE_SPEED = 200              ; 256ths of a unit a tick

.global state, score, best_score, shields, wave, level, kind, health, census
.global yaw_angle, pitch_angle, speed, off_direction
.global start_title, run_title, start_flight, fly, hurt_player, mend_shields, end_game, add_score
.global fire_laser, clear_things, create_thing, become, remove_thing, update_things, place_ahead
.global start_raider, fly_raider, fire_bolt, fly_bolt
.global tumble_rocks, update_rock, update_cell, explode, grow_burst
.global start_waves, run_waves, measure_aim, set_timer, count_down
.global scatter_stars, move_stars, draw_sights, draw_banner, draw_centred_sprite
.global draw_panel, draw_title_panel, play_sound

.macro PLAY sound
    lda #sound
    jsr play_sound
.endmacro

.macro STORE_WORD place
    sta place
    sty place+1
.endmacro

; A, Y = minus the word in A, Y.
.macro NEGATE
    eor #$FF
    clc
    adc #1
    pha
    tya
    eor #$FF
    adc #0
    tay
    pla
.endmacro

.segment "BANK0"
