; The status rows.

.include "game.inc"

OWN_TILES = 128                 ; the character that shows the first of tiles.png

.bss
; What the panel shows now. Printing takes time, so it is done only when one of these changes.
shown_score:   .res 1
shown_wave:    .res 1
shown_shields: .res 1

.segment "BANK0"

.macro PRINT_AT column, row, text
    ldx #column
    ldy #row
    jsr set_cursor
    LOAD_WORD text
    jsr print_text
.endmacro

.proc draw_title_panel
    lda #0
    sta shown_wave
    PRINT_AT 2, 3, controls
    PRINT_AT 2, 1, prompt
    PRINT_AT 19, 1, best
    lda best_score
    ldy best_score+1
    jmp print_score

prompt:   .asciiz "PUSH START"
controls: .asciiz "PAD:STEER   A:FIRE   B:BOOST"
best:     .asciiz "BEST "
.endproc

.proc draw_panel
    lda wave
    cmp shown_wave
    beq :+
    jsr draw_whole_panel
:   lda score
    cmp shown_score
    beq :+
    jsr draw_score
:   lda shields
    cmp shown_shields
    bne draw_shields
    rts
.endproc

.proc draw_shields
    PRINT_AT 2, 3, label
    ldx #0
:   cpx shields
    lda #OWN_TILES + Tile::FULL_BAR
    adc #0                      ; or EMPTY_BAR
    jsr print_char
    inx
    cpx #FULL_SHIELDS
    bne :-
    lda shields
    sta shown_shields
    bne :+
    PRINT_AT 20, 3, prompt
:   rts

label:  .asciiz "SHIELD "
prompt: .asciiz "PUSH START"
.endproc

.proc draw_whole_panel
    ldx #0
    ldy #0
    jsr set_cursor
:   lda #OWN_TILES + Tile::RULE
    jsr print_char
    inx
    cpx #32
    bne :-
    PRINT_AT 23, 1, label
    lda wave
    sta shown_wave
    ldy #0
    ldx #2
    jsr print_number
    jsr draw_shields
    jmp draw_score

label: .asciiz "WAVE "
.endproc

.proc draw_score
    PRINT_AT 2, 1, label
    lda score
    sta shown_score
    ldy score+1
    jmp print_score

label: .asciiz "SCORE  "
.endproc

; In: A, Y = tens of points.
.proc print_score
    ldx #5
    jsr print_number
    lda #'0'
    jmp print_char
.endproc
