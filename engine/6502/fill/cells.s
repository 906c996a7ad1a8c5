; Drawing an edge in one cell of the work map: finding the cell's tile, or giving it one, and running a
; kernel on that. edges.s walks from cell to cell, and explains the guesses and toggles.

; X = what the work map has in the cell, with Z set if nothing. In `outline`, it goes to `is_blank`
; if the cell needs no tile.
.macro LOOK_UP_CELL is_blank
    ldx #0
    lax (cell,x)
    .if USES_OUTLINE
        cpx #FIXED_TILES
        bcs :+
        .if USES_SOLID
            bit style
            bmi :+
        .endif
        sty kept_position
        ldy #OTHER_MAP
        lda (cell),y
        ldy kept_position
        cmp #1
        bcc is_blank
    :   txa
    .endif
.endmacro

.if USES_OUTLINE
; In: X = NO_TILE. Clears carry.
.proc toggle_without_tile
    lda (cell,x)
    eor edge_change
    sta (cell,x)
    clc
    rts
.endproc
.endif

; Adds the edge's inks to those of tile X.
.macro ADD_INKS
    lda tile_inks,x
    ora edge_ink_set
    cmp tile_inks,x
    beq :+
    ora #SEVERAL_INKS
    sta tile_inks,x
:
.endmacro

; Gives the empty cell a tile. In: X = 0. Out: X = the tile.
.macro TAKE_TILE
    lda next_tile
    bne reuse
    lda ring_tile
    cmp ring_limit
    bcs no_room
    inc ring_tile
    sta (cell,x)
    tax
taken:
.endmacro

; The rarer ways through TAKE_TILE. If there is no tile, some are freed, and it goes to `retry`.
.macro TAKE_TILE_SLOWLY retry
reuse:
    sta (cell,x)
    tax
    lda tile_links,x
    sta next_tile
    jmp taken
no_room:
    jsr make_room_for_edges
    jmp retry
.endmacro

; Draws a cell that the edge goes right through. Out: X = its tile. Keeps Y.
.proc draw_crossed_cell
    LOOK_UP_CELL only_toggles
    bne has_tile
    TAKE_TILE
    lda edge_note
    sta tile_notes,x
    lda edge_ink_set
    sta tile_inks,x
    jmp (fresh_kernel)

has_tile:
    cpx #TRASH_TILE
    beq outside_window
    lda tile_notes,x
    eor edge_toggle
    sta tile_notes,x
    ADD_INKS
    jmp (xor_kernel)

    TAKE_TILE_SLOWLY draw_crossed_cell

.if USES_OUTLINE
only_toggles:
    txa
    eor edge_toggle
    ldx #NO_TILE
    sta (cell,x)
    rts
.endif
.endproc

; Draws nothing. Under the window, it does not return, but gives up the rest of the edge.
.proc outside_window
    lda cell+1
    cmp window_end
    bcs :+
    rts
:   pla
    pla
    jmp next_edge
.endproc

; Draws an edge that stays in one cell, and then the queue. Its rows are changed by changing all
; those on one side of each end, whichever side has fewer.
.proc draw_within_cell
    lda start_kernel
    cmp end_kernel
    beq done
    and #7
    adc end_kernel
    eor end_kernel
    and #8
    bne below
    jsr draw_end_cell
    ldx start_kernel
    jsr draw_rows_above
done:
    jmp next_edge
below:
    jsr draw_start_cell
    ldx end_kernel
    jsr draw_rows_below
    jmp next_edge
.endproc

; Draws the rows of a cell above the edge's end. Out: X = its tile. Keeps Y.
.proc draw_end_cell
    ldx end_kernel
    FALLS_INTO draw_rows_above
.endproc

; The same, by the kernel whose number is in X.
.proc draw_rows_above
    lda rows_above_low,x
    sta pointer
    lda rows_above_high,x
    bne draw_vertex_rows
.endproc

; The same for the rows from the edge's start down.
.proc draw_start_cell
    ldx start_kernel
    FALLS_INTO draw_rows_below
.endproc

; The same, by the kernel whose number is in X.
.proc draw_rows_below
    lda rows_below_low,x
    sta pointer
    lda rows_below_high,x
    FALLS_INTO draw_vertex_rows
.endproc

; The same, by the kernel at `pointer` (low) and A (high). A new tile starts as its guess.
.proc draw_vertex_rows
    sta pointer+1
look:
    LOOK_UP_CELL only_toggles
    beq is_empty
    cpx #TRASH_TILE
    beq outside_window
    ADD_INKS
    jmp (pointer)

.if USES_OUTLINE
only_toggles:
    ldx #NO_TILE
    rts
.endif

is_empty:
    TAKE_TILE
    lda edge_ink_set
    sta tile_inks,x
    lda edge_note
    eor edge_toggle
    sta tile_notes,x
    and #$0F
    bne patterned
    .repeat 16, row
        sta tile_rows + row * 256,x
    .endrepeat
    jmp (pointer)

    TAKE_TILE_SLOWLY look

patterned:
    sty kept_position
    tay
    .repeat 4, index
        lda plain_rows + index * 16,y
        .repeat 4, row
            sta tile_rows + (index / 2) * PLANE + (row * 2 + index .mod 2) * 256,x
        .endrepeat
    .endrepeat
    ldy kept_position
    jmp (pointer)
.endproc
