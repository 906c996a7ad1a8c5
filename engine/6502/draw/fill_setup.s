; From the side of a face to the state that toggles its first column.
;
; No vertex is in row 255, which has no row under it for a second toggle.
;
; A side from x0 to x1 toggles columns x0 to x1 - 1, each at the first row on or below the true
; line. That is exact, so the sides of a face never cross, and faces that meet leave no crack.
; The merge fills even and odd rows apart, for the sake of the chequer patterns, so each toggle is
; made in two rows. See engine/src/generate/fill.rs.

; These go on with the overlay in faces.s.
VARIABLE width
VARIABLE height
VARIABLE side_error
VARIABLE cells_to_go
VARIABLE last_column
VARIABLE first_state, 2
VARIABLE even_planes            ; which to toggle, in bits 7 and 6, where x + y is even
VARIABLE odd_planes

toggle_mask = first_state       ; once that has been jumped to

IN_BANK FILL_BANK

pattern_even_planes:
    .repeat 16, pattern
        .byte (pattern >> 2) << 6
    .endrepeat
pattern_odd_planes:
    .repeat 16, pattern
        .byte (pattern & 3) << 6
    .endrepeat

; Draws the queue of sides. Each machine jumps back here when its side ends.
.proc toggle_sides
    start_y = scratch
    machine = scratch + 1       ; which half of the table of states

    ldy queued
    bne :+
    rts
:   dec queued
    ldx queue_pattern - 1,y
    lda pattern_even_planes,x
    sta even_planes
    lda pattern_odd_planes,x
    sta odd_planes
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    sec
    lda vertex_x,y
    sbc vertex_x,x
    beq toggle_sides
    bcs rightward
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

    lda vertex_y,x
    sta start_y
    lda vertex_y,y
    tay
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
    jmp toggle_sides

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
    lda fill_states_low,x
    sta first_state
    lda fill_states_high,x
    sta first_state+1
    lda last_column
    and #7
    sta last_column
    ; Y is the column to stop after, or past the last while more cells are to come.
    tay
    lda cells_to_go
    beq :+
    ldy #8
:   ldx #0
    lax (cell,x)
    bne :+
    jsr new_fill_tile
:   jmp (first_state)
.endproc

; Gives the empty cell a clear tile. In: X = 0. Out: X = the tile. Keeps Y.
.proc new_fill_tile
    lda free_tile
    bne take
    lda next_tile
    sta (cell,x)
    tax
    inx
    cpx tile_limit
    bcs no_room
    stx next_tile
    tax
clear:
    lda #0
    .repeat 16, row
        sta tile_rows + row * 256,x
    .endrepeat
    rts

no_room:
    lda #0
    tax
    sta (cell,x)
take:
    jsr take_tile
    txa
    ldx #0
    sta (cell,x)
    tax
    bne clear
.endproc

; The second toggle of a pixel in a tile's last row: A = its mask. Keeps Y, and X is the tile again.
.macro TOGGLE_BELOW planes
    sta toggle_mask
    inc cell+1
    ldx #0
    lax (cell,x)
    bne :+
    jsr new_fill_tile
:   bit planes
    bpl :+
    lda toggle_mask
    eor tile_rows,x
    sta tile_rows,x
:   bvc :+
    lda toggle_mask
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
