; Starting a picture in blocks: every byte becomes sky or ground, so nothing needs clearing.

.code

; Fills the buffer with sky, and with ground where find_horizon has found it.
; About 6,100 cycles with no horizon, and 8,100 with a level one.
.proc draw_background
    STAGE draw
    FAR_CALL BLOCK_SCREEN_BANK, fill_background
    rts
.endproc

IN_BANK BLOCK_SCREEN_BANK

; As draw_background.
.proc fill_background
    ldy #SKY_INK
.if HAS_GROUND
    bit horizon_kind
    bvc :+
    jmp fill_to_horizon
:   bpl fill_buffer
    ldy #GROUND_INK
.endif
    FALLS_INTO fill_buffer
.endproc

; Fills the whole buffer with ink Y.
.proc fill_buffer
    lda drawn_buffer
    ora #BLOCK_COLUMNS - 1
    tax
    tya
    ldy #BLOCK_COLUMNS
next_column:
    .repeat BLOCK_ROWS, row
        sta BLOCK_ROW {row},x
    .endrepeat
    dex
    dey
    bne next_column
    rts
.endproc
