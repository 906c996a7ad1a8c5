; Text and numbers in the status rows, or on a still picture. A space shows the art under it.

PRINTS = STATUS_ROWS || HAS_STILLS

.if HAS_FONT

.export glyph_tile

; A = the tile for character A. From 128 up, those are the game's own tiles. Keeps X.
.proc glyph_tile
    tay
    bmi own_tile
    lda glyph_tiles,y
    rts
own_tile:
    clc
    adc #<(FIRST_GAME_TILE - 128)
    rts
.endproc

.endif

.if PRINTS

.export set_cursor, print_char, print_text, print_number, clear_status

.pushseg
.bss
cursor_column: .res 1
cursor_row:    .res 1
.popseg

; In: X = a column, 0 to 31; Y = a status row.
.proc set_cursor
    stx cursor_column
    sty cursor_row
    rts
.endproc

; In: A = a character. One that falls outside the status rows is dropped. Keeps X.
.proc print_char
    jsr glyph_tile
    IN_STILL print_on_still
    pha
    ldy cursor_row
    cpy #STATUS_ROWS
    bcs outside
    lda cursor_column
    cmp #32
    bcs outside
    inc cursor_column
    cmp #16
    and #15
    ora #>tile_rows
    sta pointer+1
    tya
    rol
    adc #STATUS_TILES
    sta pointer
    pla
.if HAS_PANELS
    bne :+
    jsr load_panel_cell
:
.endif
    ldy #0
    cmp (pointer),y
    beq done
    sta (pointer),y
    ldy cursor_row
    lda changed_rows
    ora row_bits,y
    sta changed_rows
done:
    rts
outside:
    pla
    rts

row_bits: .byte 2, 4, 8, 16
.endproc

; In: A, Y = the address of text that ends with a 0. Keeps X.
.proc print_text
    OVERLAY scratch
    VARIABLE text, 2
    VARIABLE index

    sta text
    sty text+1
    ldy #0
    beq test
next_char:
    sty index
    jsr print_char
    ldy index
    iny
    beq done
test:
    lda (text),y
    bne next_char
done:
    rts
.endproc

; In: A, Y = an unsigned number; X = how many of its last digits to print, 1 to 5.
.proc print_number
    OVERLAY scratch
    VARIABLE number, 2
    VARIABLE digits

    sta number
    sty number+1
    stx digits
    ldx #4
next_digit:
    ldy #'0'
subtract:
    lda number
    cmp powers_low,x
    lda number+1
    sbc powers_high,x
    bcc counted
    sta number+1
    lda number
    sbc powers_low,x
    sta number
    iny
    bne subtract
counted:
    cpx digits
    bcs :+
    tya
    jsr print_char
:   dex
    bpl next_digit
    rts

powers_low:  .lobytes 1, 10, 100, 1000, 10000
powers_high: .hibytes 1, 10, 100, 1000, 10000
.endproc

.if HAS_PANELS

; Points `divisor` at the scene's panel. Clobbers A and Y.
.proc point_at_panel
    ldy scene_index
    lda scene_panels_low,y
    sta divisor
    lda scene_panels_high,y
    sta divisor+1
    rts
.endproc

; A = the panel's tile just before the cursor. Keeps X.
.proc load_panel_cell
    jsr point_at_panel
    lda cursor_row
    .repeat 5
        asl
    .endrepeat
    adc cursor_column
    tay
    dey
    lda (divisor),y
    rts
.endproc

.endif

; Takes all the text away, and puts the cursor at its start.
.proc clear_status
    lda #0
    sta cursor_column
    sta cursor_row
    IN_STILL clear_still
.if HAS_PANELS
    jsr point_at_panel
    ldy #32 * STATUS_ROWS - 1
.endif
.if STATUS_ROWS
    ldx #2 * STATUS_ROWS - 1
next_half_row:
    .repeat 16, index
        .if HAS_PANELS
            lda (divisor),y
            dey
        .endif
        sta tile_rows + (15 - index) * 256 + STATUS_TILES,x
    .endrepeat
    dex
    bpl next_half_row
.endif
    lda changed_rows
    ora #(2 << STATUS_ROWS) - 2
    sta changed_rows
    rts
.endproc

.endif
