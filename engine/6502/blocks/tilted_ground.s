; The ground under a horizon at any angle.
;
; The horizon is traced as an edge. Each column of bytes then takes one ink above the row in which
; the horizon passes it, and the other below. Last, the one byte in each row that the horizon cuts
; is given its two parts.

IN_BANK BLOCK_FILL_BANK

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE right_ink              ; the ink on the horizon's right; the other is on its left
VARIABLE upper_ink
VARIABLE lower_ink
VARIABLE upper_jump, 2
VARIABLE lower_jump, 2
VARIABLE horizon_rises          ; in bit 7: toward the right

.assert SKY_INK = 0, error, "XOR with the ground's ink must swap the two"

; As fill_to_horizon. From 8,000 to 10,500 cycles.
.proc fill_to_tilted_horizon
    ; Going down the screen, the right hand is on the left.
    ldx #0
    ldy #1
    lda vertex_y+1
    cmp vertex_y
    lda #SKY_INK
    bcs :+
    inx
    dey
    lda #GROUND_INK
:   sta right_ink

    ; X is now the upper end.
    lda vertex_x,y
    cmp vertex_x,x
    lda right_ink
    bcs :+
    eor #GROUND_INK
:   sta upper_ink
    eor #GROUND_INK
    sta lower_ink
    lda #$FF
    adc #0
    sta horizon_rises

    sty scratch
    lda vertex_y,y
    jsr row_in_view
    sta end_row
    sta edge_end
    lda vertex_y,x
    jsr row_in_view
    sta top_row
    eor #$FF
    sec
    adc end_row
    beq traced
    sta edge_rows
    ; The logarithms' error would make the horizon tremble.
    lda #0
    sta exact_height
    ldy scratch
    sec
    lda vertex_y,y
    sbc vertex_y,x
    sta edge_height
    lda vertex_x,x
    sta edge_x
    lda vertex_x,y
    ldy vertex_y,x
    jsr trace_edge
    lda #LONG_EDGE
    sta exact_height
traced:
    jsr far_fill_columns
    FALLS_INTO cut_horizon_bytes
.endproc

; Sets the byte that the horizon cuts, in each of rows top_row to end_row - 1.
.proc cut_horizon_bytes
    ldx top_row
    bpl test
next_row:
    lda block_rows_low,x
    sta pointer
    lda block_rows_high,x
    sta pointer+1
    ldy left_ends,x
    lda blocks_left_of,y
    and #GROUND_INK
    eor right_ink
    sta span_mask
    lda (block_columns),y
    tay
    lda span_mask
    sta (pointer),y
    inx
test:
    cpx end_row
    bcc next_row
    rts
.endproc

; A = the first row below pixel row A, or BLOCK_ROWS. Keeps X.
.proc row_in_view
    tay
    lda rows_below,y
    cmp #BLOCK_ROWS
    bcc :+
    lda #BLOCK_ROWS
:   rts
.endproc

.code

; fill_columns, from the other bank.
.proc far_fill_columns
    FAR_CALL BLOCK_SCREEN_BANK, fill_columns_start
    rts
.endproc

IN_BANK BLOCK_SCREEN_BANK

; Fills each column with upper_ink and lower_ink, from left to right. Y follows the horizon through
; above_left_ends, and stays on the nearest row in which it has not passed the column.
; 28 cycles a column, and 5 a byte. It is entered at `start`, since its stores need a page of their own.
.align 256
.proc fill_columns
    ; Points the two jumps at the stores for the rows above row Y + offset, and for the rest.
    .macro SPLIT_COLUMN offset
        lda upper_entries + offset,y
        sta upper_jump
        lda lower_entries + offset,y
        sta lower_jump
        lda upper_ink
        jmp (upper_jump)
    .endmacro

upper_stores:
    .repeat BLOCK_ROWS, index
        sta BLOCK_ROW {BLOCK_ROWS - 1 - index},x
    .endrepeat
    lda lower_ink
    jmp (lower_jump)
lower_stores:
    .repeat BLOCK_ROWS, row
        sta BLOCK_ROW {row},x
    .endrepeat
    .assert >* = >upper_stores, error, "the jumps set only a low byte"
    inx
    lda column_limits,x
    cmp above_left_ends,y
    bcs passed
    lda upper_ink
    jmp (upper_jump)

passed:
    cmp #255
    beq done
    bit horizon_rises
    bmi rise
fall:
    iny
    cmp above_left_ends,y
    bcs fall
split_falling:
    SPLIT_COLUMN -1
rise:
    dey
    cmp above_left_ends,y
    bcs rise
split_rising:
    SPLIT_COLUMN 0
done:
    rts

start:
    lda #>upper_stores
    sta upper_jump+1
    sta lower_jump+1
    ldx drawn_buffer

    ; An x that passes no column stops Y at either end.
    lda #255
    ldy top_row
    sta above_left_ends,y
    ldy end_row
    sta left_ends,y
    bit horizon_rises
    bpl :+
    jmp split_rising
:   ldy top_row
    iny
    jmp split_falling

upper_entries:
    .repeat BLOCK_ROWS + 1, row
        .byte <(upper_stores + (BLOCK_ROWS - row) * STORE_BYTES)
    .endrepeat
lower_entries:
    .repeat BLOCK_ROWS + 1, row
        .byte <(lower_stores + row * STORE_BYTES)
    .endrepeat

; The last x whose byte is before each column, or 255 after a buffer's last column.
column_limits:
    .repeat 2 * BLOCK_COLUMNS + 1, column
        .if column & (BLOCK_COLUMNS - 1)
            .byte (column & (BLOCK_COLUMNS - 1)) * 8 - 2
        .else
            .byte 255
        .endif
    .endrepeat
.endproc
fill_columns_start = fill_columns::start
