; Merging a layer of lines: each tile moves from the work map into the picture map, on top of what
; is there.

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2           ; the layer's first cell in a row of the work map
VARIABLE picture_cell, 2        ; the same in the picture map
VARIABLE column                 ; Y, while that holds a tile
VARIABLE above_cell, 2          ; a row above picture_cell
VARIABLE last_placed            ; a tile, for share.s
VARIABLE layer_columns          ; less one
VARIABLE tile_action, 2
VARIABLE first_page
VARIABLE last_page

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
    lda style
    ora picture_is_claimed
    ora is_sharing
    beq swap_maps_to_merge
    jsr claim_picture_map
    jsr widen_picture
    lda #<place_lines
    ldx #>place_lines
    bit is_sharing
    bmi :+
    ldy layer_age
    bne chosen
:   lda #<place_lines_with_care
    ldx #>place_lines_with_care
chosen:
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

; In `wire`, the first merge is into an empty map, so the two can just change places.
.proc swap_maps_to_merge
    jsr swap_maps
    ldx picture_first
    ldy #0
:   tya
    .repeat 5
        lsr
    .endrepeat
    sta tile_notes,x
    inx
    cpx #END_TILE
    bcc :+
    ldx #FIRST_TILE
:   iny
    cpy #RING_TILES
    bne :--
    lda #RING_TILES / 32 + 1
    sta layer_age
    rts
.endproc

; Makes the work map the picture map, which must not be claimed yet.
.proc swap_maps
    jsr claim_picture_map
    jsr widen_picture
    lda work_map
    eor #OTHER_MAP
    sta work_map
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
    sta above_cell
    lda #TRASH_TILE
    sta last_placed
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
    ldx first_page
    dex
next_row:
    cpx last_page
    bcs done
    stx above_cell+1
    inx
    stx cell+1
    stx picture_cell+1
    ldy layer_columns
next_cells:
    .repeat 3
        lax (cell),y
        bne has_tile
        dey
        bmi row_done
    .endrepeat
    bpl next_cells
has_tile:
    lda #0
    sta (cell),y
    jsr act
    dey
    bpl next_cells
row_done:
    ldx cell+1
    bne next_row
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

; As place_lines, and shares the tile if that is wanted. A picture's first layer is all of it in
; `wire`, so its tiles differ in age.
.proc place_lines_with_care
    lda layer_age
    bne :+
    txa
    jsr age_in_ring
:   bit is_sharing
    bpl place_lines_of_age
    jsr place_lines_of_age
    lax (picture_cell),y
    jmp share_tile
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
