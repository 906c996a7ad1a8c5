; The ground of `solid`. Painting it takes the place of clearing the picture map.
;
; The horizon is walked like any edge, but each column of cells is filled as the walk reaches it:
; with one plain tile above the horizon, and the other below. Its position is rounded to a pixel and
; its slope to a pixel in each cell, so its cells need at most 16 different tiles, which they share.

PINNED = $FE                    ; in tile_notes: shared by more cells than a horizon has

IN_BANK FILL_BANK

; Fills the picture map as horizon_kind, horizon_x and horizon_y say. If the picture has no tiles
; to spare, the horizon does without. Clobbers all that merge_lines does.
.proc paint_ground
    STAGE draw
    OVERLAY scratch
    VARIABLE above_entry, 2     ; into fill_column
    VARIABLE below_entry, 2
    VARIABLE above_tile
    VARIABLE below_tile
    VARIABLE column_step        ; 1 or -1
    VARIABLE is_steep           ; in bit 7
    ; These are the same bytes as the variables of edges, of which it uses the rest.
    OVERLAY end_page, 2
    VARIABLE page               ; of the row of cells that the walk is in
    VARIABLE first_column
    OVERLAY pointer
    VARIABLE kept_column
    VARIABLE tile_index

    ; Y is a column of the picture map throughout.
    .macro FILL_COLUMN
        lda above_tile
        jsr fill_column
    .endmacro

    .macro NEXT_COLUMN
        tya
        clc
        adc column_step
        tay
        and #OTHER_MAP
    .endmacro

    ; Puts the horizon's tile in the cell. In: A and carry = its position.
    .macro PLACE_HORIZON
        ror
        .repeat 4
            lsr
        .endrepeat
        tax
        lda horizon_tiles,x
        bne :+
        jsr make_tile
    :   sta (cell),y
    .endmacro

    lda #0
    sta cell
    bit horizon_kind
    bvs has_horizon
    lda #DARK_INK
    sta above_tile
    lda #1
    sta column_step
    lda view_end_page
    jsr go_to_page
    ldy #OTHER_MAP
    jmp fill_the_rest

has_horizon:
    .repeat HORIZON_TILES, index
        sta horizon_tiles + index
    .endrepeat
    ; X = the upper end. The ground is on the right hand, which is the left going down the screen.
    tax
    ldy #DARK_INK * INKS
    lda horizon_y+1
    sec
    sbc horizon_y
    bcs :+
    inx
    ldy #DARK_INK
    eor #$FF
    adc #1
:   sta is_steep                ; the height, for now
    lda pair_fresh_low,y
    sta fresh_kernel
    lda pair_fresh_high,y
    sta fresh_kernel+1
    ldy horizon_y,x
    sty above_entry
    lda cell_pages,y
    sta page
    ldy horizon_x,x
    sty below_entry
    lda cell_columns,y
    ora #OTHER_MAP
    sta first_column
    start_x = below_entry
    start_y = above_entry

    ; Going right, what is on the left of the screen is below. Going left, it is above.
    .assert DARK_INK = 1, error, "the ends' numbers serve as tiles"
    stx above_tile
    txa
    eor #1
    sta below_tile
    tay
    ldx #1
    lda horizon_x,y
    sec
    sbc start_x
    bcs :+
    eor #$FF
    adc #1
    ldx above_tile
    stx below_tile
    sty above_tile
    ldx #$FF
:   stx column_step
    ; A walk to the left measures from the right of each cell.
    inx
    bne :+
    tax
    lda start_x
    eor #7
    sta start_x
    txa

:   cmp is_steep
    bcc steep
    tax
    ldy is_steep
    lsr is_steep
    jsr find_slope
    bit column_step
    bpl :+
    ora #64
:   tay
    AIM_SHALLOW shallow_masks_low, shallow_masks_high
    lda start_x
    ldx start_y
    jmp aimed
steep:
    tay
    ldx is_steep
    sec
    ror is_steep
    jsr find_slope
    tay
    AIM_STEEP steep_masks
    bit column_step
    bpl :++
    ldx #7 * 2
:   inc row_masks+1,x
    dex
    dex
    bpl :-
:   lda start_y
    ldx start_x

aimed:
    eor edge_slope
    and #7
    eor edge_slope
    tay
    lda pixel_middles,x
    clc
    adc first_steps,y
    sta edge_position
    php
    lda page
    jsr go_to_page
    ldy #OTHER_MAP
    bit column_step
    bpl before_start
    ldy #OTHER_MAP + 31
before_start:
    FILL_COLUMN
    cpy first_column
    beq :+
    NEXT_COLUMN
    bne before_start
:   plp
    lda edge_position
    bit is_steep
    bmi steep_step
    bcs shallow_crossing

shallow_step:
    PLACE_HORIZON
    NEXT_COLUMN
    beq done
    FILL_COLUMN
    lda edge_position
    clc
    adc edge_slope
    sta edge_position
    bcc shallow_step
shallow_crossing:
    PLACE_HORIZON
    jsr next_page
    bcs after_end
    inc edge_position
    lda edge_position
    bcc shallow_step
done:
    rts

steep_step:
    bcc steep_cell
    PLACE_HORIZON
    NEXT_COLUMN
    beq done
    FILL_COLUMN
    inc edge_position
    lda edge_position
    clc
steep_cell:
    PLACE_HORIZON
    jsr next_page
    bcs after_end
    lda edge_position
    adc edge_slope
    sta edge_position
    jmp steep_step

fill_the_rest:
    FILL_COLUMN
after_end:
    NEXT_COLUMN
    bne fill_the_rest
    rts

; Sets edge_slope to Y / X. Out: A = that / 4, rounded down to a whole pixel in each cell.
find_slope:
    jsr divide_bytes
    sta edge_slope
    and #%11100000
    lsr
    lsr
    rts

; Moves the walk down a row of cells, or to the row at page A. Out: carry set if it is under the view.
next_page:
    inc page
    lda page
go_to_page:
    tax
    cpx view_top_page
    bcs :+
    lda #>cell_maps + UNUSED_ROW
:   sta cell+1
    lda above_low - >cell_maps,x
    sta above_entry
    lda above_high - >cell_maps,x
    sta above_entry+1
    lda below_low - >cell_maps,x
    sta below_entry
    lda below_high - >cell_maps,x
    sta below_entry+1
    cpx view_end_page
    rts

; A = a new tile for the position whose index is in X. Keeps Y.
make_tile:
    sty kept_column
    stx tile_index
    txa
    sec
    rol
    asl
    asl
    bit is_steep
    bpl :+
    asl
:   tay
    jsr take_spare_tile
    bcs no_tile
    jsr draw_tile
    lda #PINNED
    sta tile_notes,x
    txa
    ldx tile_index
    sta horizon_tiles,x
    ldy kept_column
    rts
no_tile:
    lda #1
    sta picture_is_coarse
    lda below_tile
    ldy kept_column
    rts
draw_tile:
    jmp (fresh_kernel)

; Stores A in column Y above the walk's row, and below_tile from there down.
fill_column:
    jmp (above_entry)
above:
    .repeat TALLEST_VIEW_ROWS, row
        sta cell_maps + (TALLEST_VIEW_TOP + TALLEST_VIEW_ROWS - 1 - row) * 256,y
    .endrepeat
    lda below_tile
    jmp (below_entry)
below:
    .repeat TALLEST_VIEW_ROWS, row
        sta cell_maps + (TALLEST_VIEW_TOP + row) * 256,y
    .endrepeat
    rts

    ; Where the two runs of stores start, for each row of the canvas.
    .macro FIRST_STORES half, stores, is_above
        .repeat 32, row
            rows_above .set .max(0, .min(row - TALLEST_VIEW_TOP, TALLEST_VIEW_ROWS))
            .if is_above
                .byte half(stores + 3 * (TALLEST_VIEW_ROWS - rows_above))
            .else
                .byte half(stores + 3 * rows_above)
            .endif
        .endrepeat
    .endmacro
above_low:  FIRST_STORES <, above, 1
above_high: FIRST_STORES >, above, 1
below_low:  FIRST_STORES <, below, 0
below_high: FIRST_STORES >, below, 0
.endproc
