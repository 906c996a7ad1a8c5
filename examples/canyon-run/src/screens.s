; The title and the ending: still pictures with text on them.

.include "game.inc"

PROMPT_ROW = 25
SHIP_LINE  = 180

.macro PRINT column, row, text
    ldx #column
    ldy #row
    jsr set_cursor
    LOAD_WORD text
    jsr print_text
.endmacro

; Scores count tens of points.
.macro PRINT_SCORE tens
    lda tens
    ldy tens+1
    ldx #5
    jsr print_number
    lda #'0'
    jsr print_char
.endmacro

prompt_text:    .asciiz "PRESS START"
no_prompt_text: .asciiz "           "
best_text:      .asciiz "BEST  "
score_text:     .asciiz "SCORE "
record_text:    .asciiz "A NEW RECORD"
ending_text:    .asciiz "THE HARROW IS DOWN"
moral_text:     .asciiz "THE CANYON IS OPEN AGAIN"

; By the ship's speed to the right.
sway_poses: .byte 0, 0, 0, 1, 1, 2, 2, 2

.proc start_title
    PLAY_SONG Song::TITLE
    PRINT 10, 27, best_text
    PRINT_SCORE best_score
    rts
.endproc

.proc run_title
    lda #Scene::FLIGHT
    jmp wait_for_start
.endproc

.proc start_ending
    PLAY_SONG Song::TITLE
    PRINT 7, 3, ending_text
    PRINT 4, 5, moral_text
    PRINT 10, 8, score_text
    PRINT_SCORE score
    lda has_new_record
    beq :+
    PRINT 10, 10, record_text
    rts
:   PRINT 10, 10, best_text
    PRINT_SCORE best_score
    rts
.endproc

.proc run_ending
    lda #Scene::TITLE
    jmp wait_for_start
.endproc

; Sways the ship from side to side in front of the sun.
.proc draw_ship
    lda clock
    jsr cosine
    eor #$80
    rol
    rol
    rol
    rol
    and #%111
    tay
    lda sway_poses,y
    clc
    adc #SPRITE_HERO
    pha
    lda clock
    jsr sine
    HALVE 3
    eor #MIDDLE_X
    tax
    ldy #SHIP_LINE
    pla
    jmp draw_metasprite
.endproc

; Shows the ship, and blinks the prompt. In: A = the scene that Start leads to.
.proc wait_for_start
    pha
    jsr draw_ship
    pla
    tax
    lda pad_pressed
    and #BUTTON_START
    beq :+
    txa
    jmp change_scene
:   lda clock
    and #%110000
    cmp #%110000
    beq :+
    PRINT 10, PROMPT_ROW, prompt_text
    rts
:   PRINT 10, PROMPT_ROW, no_prompt_text
    rts
.endproc
