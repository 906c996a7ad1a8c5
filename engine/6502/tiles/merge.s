; Merging a layer of lines: each tile moves from the work map into the picture map, on top of what
; is there.

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2           ; the layer's first cell in a row of the work map
VARIABLE picture_cell, 2        ; the same in the picture map
VARIABLE column                 ; Y, while that holds a tile
VARIABLE tile_action, 2
VARIABLE first_page
VARIABLE last_page
VARIABLE layer_columns          ; less one

IN_BANK TILES_BANK

; Merges the layer, and empties its bounds.
.proc finish_line_layer
    jsr merge_lines
    jmp empty_layer_bounds
.endproc

; Merges what has been drawn of the layer. Clobbers A, X, Y, scratch, pointer, the variables of
; division, and the working vectors from AXES to VIEWED.
.proc merge_lines
    ldx layer_right
    cpx layer_left
    bcc done
    jsr list_tiles
    jsr claim_picture_map
    jsr widen_picture
    lda #<place_aged_lines
    ldx #>place_aged_lines
    jsr for_each_line_tile
    lda last_page
    sec
    sbc first_page
    bcc done
    adc #0
    ldx layer_age
    bne :+
    ; The next age is one more than that of the ring's latest tile.
    lda ring_tile
    jsr age_in_ring
    sta layer_age
    lda #0
    sta oldest_left
    lda #ROWS_IN_AGE
:   jmp age_layer
done:
    rts
.endproc

; Takes each tile within the layer's bounds out of the work map, and calls the routine at A (low)
; and X (high) with X = the tile, and its cell at (picture_cell),y. The routine keeps Y.
.proc for_each_line_tile
    sta tile_action
    stx tile_action+1
    ldx layer_left
    lda cell_columns,x
    ora work_map
    sta cell
    eor #OTHER_MAP
    sta picture_cell
    ldy layer_right
    lda cell_columns,y
    sec
    sbc cell_columns,x
    sta layer_columns

    ldx view_top_page
    ldy view_end_page
    dey
    stx first_page
    sty last_page
    lda style
    beq start                   ; `wire` keeps no track of rows
    ldx layer_top
    lda cell_pages,x
    cmp first_page
    bcc :+
    sta first_page
:   ldx layer_bottom
    lda cell_pages,x
    cmp last_page
    bcs start
    sta last_page
start:
    lda first_page
next_row:
    sta cell+1
    sta picture_cell+1
    cmp last_page
    beq :+
    bcs done
:   ldy layer_columns
next_cell:
    lax (cell),y
    bne has_tile
    dey
    bmi row_done
    lax (cell),y
    bne has_tile
taken:
    dey
    bpl next_cell
row_done:
    lda cell+1
    clc
    adc #1
    bcc next_row
has_tile:
    lda #0
    sta (cell),y
    jsr act
    jmp taken
act:
    jmp (tile_action)
done:
    rts
.endproc

; A = the age of tile A, from how far into the picture's run it lies.
.proc age_in_ring
    sec
    sbc picture_first
    bcs :+
    adc #RING_TILES
:   .repeat 5
        lsr
    .endrepeat
    rts
.endproc

; As place_lines. A picture's first layer is all of it in `wire`, so its tiles differ in age.
.proc place_aged_lines
    lda layer_age
    bne place_lines_of_age
    txa
    jsr age_in_ring
    bpl place_lines_of_age
.endproc

; Puts the lines in plane 0 of tile X on top of the picture's cell at (picture_cell),y.
; Clobbers A and X.
.proc place_lines
    lda layer_age
of_age:
    sta tile_notes,x
    lda (picture_cell),y
    bne over_something
    txa
    sta (picture_cell),y
.if USES_SOLID
    bit style
    bpl :+
    lda #0
    .repeat 8, row
        sta tile_rows + PLANE + row * 256,x
    .endrepeat
:
.endif
    rts

over_something:
    sty column
    pha
    txa
    sta (picture_cell),y
    pla
    tay
    cpy #FIRST_TILE
    bcs :+
    jsr lines_over_fixed_tile
    ldy column
    rts
:   jsr lines_over_ring_tile
    tya
    tax
    ldy column
    jmp release_picture_tile
.endproc
place_lines_of_age = place_lines::of_age

; Shows a tile behind the lines of tile X. In: Y = its number; `rows` and `stride` say where it is.
.macro LINES_OVER rows, stride, solid_offset
    .if USES_SOLID
        bit style
        bmi solid
    .endif
    .repeat 8, row
        lda tile_rows + row * 256,x
        ora rows + row * stride,y
        sta tile_rows + row * 256,x
    .endrepeat
    rts

    .if USES_SOLID
    solid:
        ; Lines are the light colour, which is plane 0 alone.
        .repeat 8, row
            lda tile_rows + row * 256,x
            eor #$FF
            and rows + solid_offset + (8 + row) * stride,y
            sta tile_rows + PLANE + row * 256,x
            lda tile_rows + row * 256,x
            ora rows + solid_offset + row * stride,y
            sta tile_rows + row * 256,x
        .endrepeat
        rts
    .endif
.endmacro

; Shows fixed tile Y behind the lines of tile X. Keeps both.
.proc lines_over_fixed_tile
    LINES_OVER fixed_rows, FIXED_STRIDE, FIXED_TILES
.endproc

; The same for a tile of the ring.
.proc lines_over_ring_tile
    LINES_OVER tile_rows, 256, 0
.endproc
