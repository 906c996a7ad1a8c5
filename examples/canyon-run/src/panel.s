; What is printed on the panel: the shield, the way to go or the boss's health, and the score.
; Printing is slow, so each is printed only when it changes.

.include "game.inc"

ROW           = 1
SHIELD_COLUMN = 3
ROUTE_COLUMN  = 14
SCORE_COLUMN  = 24
GAUGE_LENGTH  = 8
NEVER_SHOWN   = $FF

; The font has pictures for these.
BAR_CHARACTER  = '#'
SHIP_CHARACTER = '>'

.bss
shown_shield: .res 1
shown_route:  .res 1            ; route_mark, or $80 + boss_health
shown_score:  .res 2
bars:         .res 1

.segment "BANK0"

boss_text: .asciiz "BOSS"

.macro MOVE_CURSOR column
    ldx #column
    ldy #ROW
    jsr set_cursor
.endmacro

.proc reset_panel
    lda #NEVER_SHOWN
    sta shown_shield
    sta shown_route
    sta shown_score+1
    rts
.endproc

.proc draw_panel
    jsr draw_shield
    jsr draw_route
    jmp draw_score
.endproc

.proc draw_shield
    lda shield
    cmp shown_shield
    bne :+
    rts
:   sta shown_shield
    sta bars
    MOVE_CURSOR SHIELD_COLUMN
    ; falls through
.endproc

; Prints `bars` bars, and spaces for the rest of a gauge.
.proc print_gauge
    ldx #0
next_column:
    lda #BAR_CHARACTER
    cpx bars
    bcc :+
    lda #' '
:   jsr print_char
    inx
    cpx #GAUGE_LENGTH
    bne next_column
    rts
.endproc

.proc draw_route
    lda boss_health
    sta bars
    beq :+
    ora #$80
    bne :++
:   lda route_mark
:   cmp shown_route
    beq done
    sta shown_route
    lda bars
    beq :+
    ldx #ROUTE_COLUMN
    ldy #0
    jsr set_cursor
    LOAD_WORD boss_text
    jsr print_text
:   MOVE_CURSOR ROUTE_COLUMN
    lda bars
    bne print_gauge
    ldx #0
next_column:
    lda #SHIP_CHARACTER
    cpx route_mark
    beq :+
    lda #' '
:   jsr print_char
    inx
    cpx #GAUGE_LENGTH
    bne next_column
done:
    rts
.endproc

.proc draw_score
    lda score
    ldy score+1
    cmp shown_score
    bne :+
    cpy shown_score+1
    bne :+
    rts
:   STORE_WORD shown_score
    MOVE_CURSOR SCORE_COLUMN
    lda score
    ldy score+1
    ldx #5
    jsr print_number
    lda #'0'
    jmp print_char
.endproc
