; From the side of a face to the state that toggles its first column.
;
; A side from x0 to x1 toggles columns x0 to x1 - 1, each at the first row on or below the true
; line. That is exact, so the sides of a face never cross, and faces that meet leave no crack.
; The merge fills even and odd rows apart, for the sake of the chequer patterns, so each toggle is
; made in two rows. See engine/src/generate/fill.rs.

side_error  = slope
last_column = last_pixels

DRAWING_VARIABLE even_planes, 1 ; which to toggle, in bits 7 and 6, where x + y is even
DRAWING_VARIABLE odd_planes, 1

IN_BANK FILL_BANK

; Draws the queue of sides.
.proc toggle_sides
    ldy queued
:   jsr toggle_side
    dec queued
    ldy queued
    bne :-
    rts
.endproc

; Draws side Y - 1 of the queue.
.proc toggle_side
    start_y = scratch
    machine = scratch + 1       ; which half of the table of states

    lda queue_pattern - 1,y
    .repeat 4
        asl
    .endrepeat
    sta even_planes
    asl
    asl
    sta odd_planes
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    sec
    lda vertex_x,y
    sbc vertex_x,x
    bne :+
done:
    rts
:   bcs rightward
    eor #$FF
    adc #1
    stx scratch
    sty scratch+1
    ldx scratch+1
    ldy scratch
rightward:
    sta width

    ; There is no pixel 256, so a side that ends at 255 takes that column too.
    lda vertex_x,y
    cmp #255
    sbc #0
    cmp layer_right
    bcc :+
    sta layer_right
:   sta last_column

    ; Row 255 has no row under it for the second toggle.
    lda vertex_y,y
    cmp #255
    bcc :+
    lda #254
:   tay
    lda vertex_y,x
    cmp #255
    bcc :+
    lda #254
:   sta start_y
    tya
    sec
    sbc start_y
    bcc upward
    sta height
    lda #0
    sta side_error
    sta machine
    lda start_y
    bcs bound
upward:
    eor #$FF
    adc #1
    sta height
    lda width
    sbc #0
    sta side_error
    lda #64
    sta machine
    tya
    ldy start_y
bound:
    iny
    cpy layer_bottom
    bcc :+
    sty layer_bottom
:   cmp layer_top
    bcs :+
    sta layer_top
:   ldy vertex_x,x
    cpy layer_left
    bcs :+
    sty layer_left
:   cmp view_end_row
    bcc :+
    rts

:   lda cell_columns,y
    ora work_map
    sta cell
    ldx last_column
    lda cell_columns,x
    sec
    sbc cell_columns,y
    sta cells_to_go
    tya
    and #7
    ldy start_y
    ora state_rows,y
    ora machine
    tax
    lda cell_pages,y
    sta cell+1
    lda fill_states_high,x
    pha
    lda fill_states_low,x
    pha
    lda last_column
    and #7
    sta last_column
    ; Y is the column to stop after, or past the last while more cells are to come.
    tay
    lda cells_to_go
    beq fetch_tile
    ldy #8
    ; falls through, and returns into the state
.endproc

; X = the cell's tile, which is given out if need be. Keeps Y.
.proc fetch_tile
    ldx #0
    lax (cell,x)
    beq :+
    rts
:   jsr take_tile
    txa
    ldx #0
    sta (cell,x)
    tax
    lda #0
    .repeat 16, row
        sta tile_rows + row * 256,x
    .endrepeat
    rts
.endproc

; The second toggle of a pixel in a tile's last row: A = its mask. Keeps Y, and X is the tile again.
.macro TOGGLE_BELOW planes
    bit planes
    bmi :+
    bvs :+
    rts
:   pha
    inc cell+1
    jsr fetch_tile
    pla
    bit planes
    bpl :+
    pha
    eor tile_rows,x
    sta tile_rows,x
    pla
:   bvc :+
    eor tile_rows + PLANE,x
    sta tile_rows + PLANE,x
:   dec cell+1
    ldx #0
    lax (cell,x)
    rts
.endmacro

.proc toggle_even_below
    TOGGLE_BELOW even_planes
.endproc

.proc toggle_odd_below
    TOGGLE_BELOW odd_planes
.endproc
