; What the game's files share.
;
; The player flies along +Y, with +X to the right and +Z up. A thing's place is how far it is
; across the canyon from the middle, its height, and its depth: how far it is ahead of the camera.
; All three are signed words, in the manifest's units.

.include "polycart.inc"

.enum Scene
    TITLE
    FLIGHT
    ENDING
.endenum

; In the first three the clock runs and the world moves.
.enum State
    FLYING
    LOST
    WON
    PAUSED
    STILL                       ; on a still picture, or between scenes
.endenum

; What is in an object's slot. kinds.s says what each is like.
.enum Kind
    NOTHING
    BUTTE
    MESA
    TOWER
    HALL
    CRYSTAL
    SPIRE
    COLUMN
    FALLER
    BARRIER
    DOOR
    ARCH
    GATE
    DART
    SWOOPER
    MINE
    TURRET
    CORE
    BLADE
    BOLT
    REPAIR
    BLAST
.endenum

.enum Zone
    CANYON
    CITY
    GORGE
    LAIR
.endenum

; An entry of level.s.
.struct Event
    wait   .byte                ; steps until the next
    action .byte                ; a Kind to create, or an Action
    across .byte                ; signed, in fours of units; or an Action's argument
    height .byte
.endstruct

.enum Action
    ZONE = $80
    BANNER
    WARNING
    BOSS
.endenum

.enum Song
    SILENCE = 1
    TITLE
    CANYON
    CITY
    GORGE
    BOSS
    VICTORY
    DEFEAT
.endenum

; Those before FIRST_NOISE play on a pulse channel. Of two on one channel, the later wins.
.enum Effect
    LASER = 1
    BOLT
    CLANG
    ARCH
    REPAIR
    ALARM
    FIRST_NOISE
    HIT = FIRST_NOISE
    SPIN
    BLAST
    HURT
.endenum

; The ship's two axes, as an index.
ACROSS = 0
UP     = 1

; Time. beat.s explains beats and steps.
BEATS_A_SECOND = 60
STEPS_A_SECOND = 30

; What the ship did in a step, as bits.
FIRED    = $80
SPINNING = $40

; Space, in units. The ship's depth equals the focal length, so there a unit is a pixel.
SHIP_DEPTH    = 256
FAR_DEPTH     = 3072            ; where things appear
FLIGHT_SPEED  = 32              ; a step
MIDDLE_HEIGHT = 132             ; of the ship, with the pad left alone
CAMERA_ABOVE  = 12              ; the ship, at that height

; The screen, in pixels.
MIDDLE_X = 128
MIDDLE_Y = 120

FULL_SHIELD = 8
FLIP_BOTH   = $C0               ; in frame_sprite_attributes

; main.s, screens.s and score.s
.global state, lose_game, win_game, start_title, run_title, start_ending, run_ending
.global score, best_score, has_new_record, add_score, keep_record
; beat.s
.global beats, start_clock, take_step, step_offset, step_deeds
; ship.s, tracers.s and dust.s
.global ship_offset, ship_lean, ship_deeds, reset_ship, steer_ship, show_ship, find_sight
.global reset_tracers, start_tracers, move_tracers, show_tracers, reset_dust, move_dust, show_dust
; player.s, camera.s and lasers.s
.global player_to_point, player_across, player_height, shield, mercy_steps, start_player, step_player
.global hurt_player, repair_player, is_near_player
.global travelled, camera_across, camera_height, shake_steps, start_camera, step_camera, aim_camera
.global laser_depth, laser_to_point, start_lasers, step_lasers
; things.s and kinds.s
.global kind, age, health, closing, drift, climb, tilt, side, flash_steps
.global across_low, across_high, height_low, height_high, depth_low, depth_high
.global probe, place_probe, clear_things, create_thing, create_at_thing, remove_thing, step_things, show_things
.global point_to_thing, thing_to_point, place_thing, tilt_thing, grow_thing, is_within_reach, damage_thing, do_nothing
.global models, half_radii, half_lifts, half_widths, strengths, worths, run_step, run_meet, run_show
; zones.s, course.s and obstacles.s
.global zone, enter_zone, step_zone, colour_view, flash_sky, step_wall
.global start_course, step_course, route_mark, level, LEVEL_STEPS
.global arch_chain, step_solid, step_faller, step_door, meet_solid, meet_arch
; enemies.s, flares.s and boss.s
.global step_dart, step_swooper, step_mine, step_turret, meet_enemy, show_swooper
.global fire_bolt, explode, meet_bolt, meet_repair, step_blast, show_bolt, show_repair, show_blast, show_flare
.global boss_health, warn_of_boss, start_boss, step_core, show_core, shoot_boss
; panel.s and banner.s
.global reset_panel, draw_panel, show_banner, clear_banner, step_banner, draw_banner
; sound.s, effects.s and music.s
.global wanted_song, play_effect, step_sound, effects_low, effects_high, songs

; Keeps X.
.macro PLAY effect
    lda #effect
    jsr play_effect
.endmacro

.macro PLAY_SONG song
    lda #song
    sta wanted_song
.endmacro

.macro STORE_WORD place
    sta place
    sty place+1
.endmacro

; Makes a word, in A and Y, of the signed byte in A.
.macro EXTEND_SIGN
    .local is_positive
    ldy #0
    cmp #$80
    bcc is_positive
    dey
is_positive:
.endmacro

; Halves the signed byte in A, `times` times.
.macro HALVE times
    .repeat times
        cmp #$80
        ror
    .endrepeat
.endmacro

.macro NEGATE
    eor #$FF
    clc
    adc #1
.endmacro

.segment "BANK0"
