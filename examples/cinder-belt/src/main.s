; The game's states, and what happens in one picture of each.

.include "game.inc"

ON_SCENE start_scene
ON_PICTURE run_picture

.bss
state: .res 1

.segment "BANK0"

.proc start_scene
    ldx #16
:   lda sprite_colours - 16,x
    jsr set_colour
    inx
    cpx #28
    bne :-
    jsr scatter_stars

    lda scene_index
    cmp #Scene::TITLE
    bne :+
    jmp start_title
:   lda #State::FLYING
    sta state
    jsr clear_things
    jsr start_flight
    jmp start_waves

sprite_colours:
    .byte $0F, $00, $10, $30    ; WHITE
    .byte $0F, $06, $27, $38    ; FIERY
    .byte $0F, $09, $1A, $2A    ; GREEN
.endproc

.proc run_picture
    lda state
    cmp #State::TITLE
    bne :+
    jmp run_title
:   cmp #State::OVER
    beq run_game_over

    lda pad_pressed
    and #BUTTON_START
    beq :+
    lda state
    eor #State::FLYING ^ State::PAUSED
    sta state
:   lda state
    cmp #State::PAUSED
    beq run_pause

    ; Sprites that are drawn first are in front, and are the last to be dropped.
    jsr fly
    jsr fire_laser
    jsr run_waves
    jsr draw_sights
    ; falls through
.endproc

.proc run_world
    jsr update_things
    jsr move_stars
    jmp draw_panel
.endproc

; Everything is drawn as usual, but no time passes.
.proc run_pause
    lda #0
    sta elapsed_ticks
    jsr fly
    LOAD_WORD text
    jsr draw_banner
    jmp run_world

text: .asciiz "PAUSED"
.endproc

.proc run_game_over
    jsr fly
    LOAD_WORD text
    jsr draw_banner
    ldx #Timer::BANNER
    jsr count_down
    bcs run_world
    lda pad_pressed
    and #BUTTON_START
    beq run_world
    lda #Scene::TITLE
    jsr change_scene
    jmp run_world

text: .asciiz "GAME OVER"
.endproc

; Keeps X.
.proc end_game
    txa
    pha
    lda #State::OVER
    sta state
    PLAY Sound::OVER
    ldx #3
    lda #$16
    jsr set_view_colour
    ldx #Timer::BANNER
    LOAD_WORD SECOND
    jsr set_timer
    pla
    tax
    rts
.endproc
