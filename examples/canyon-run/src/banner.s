; Large words over the view, for a few seconds.

.include "game.inc"

BANNER_STEPS = 2 * STEPS_A_SECOND
BANNER_TOP   = 64               ; a screen line

.zeropage
text: .res 2

.bss
banner_left: .res 1             ; in steps

.segment "BANK0"

paused_text: .asciiz "PAUSED"

.proc clear_banner
    lda #0
    sta banner_left
    rts
.endproc

; In: word = the address of up to 16 letters and a 0. Keeps X.
.proc show_banner
    STORE_WORD text
    lda #BANNER_STEPS
    sta banner_left
    rts
.endproc

; The last banner of a flight stays up.
.proc step_banner
    lda banner_left
    beq :+
    lda state
    cmp #State::LOST
    beq :+
    cmp #State::WON
    beq :+
    dec banner_left
:   rts
.endproc

.proc draw_banner
    lda #BANNER_TOP
    sta point_y
    lda state
    cmp #State::PAUSED
    bne :+
    LOAD_WORD paused_text
    ldx #16 - 6
    jmp draw_text
:   lda banner_left
    bne :+
    rts
    ; A letter is two columns wide, so each moves the start one to the left of the middle.
:   ldx #16 + 1
    ldy #$FF
:   dex
    iny
    lda (text),y
    bne :-
    lda text
    ldy text+1
    jmp draw_text
.endproc
