; Merging the work map into the picture map, behind what is there, which leaves the work map empty.
;
; Each column of cells is walked from the top. A cell with a tile has toggles in it, and is filled
; by a running XOR. A cell without one takes the bits that are carried down into it, and if those
; are one whole shade it needs only a fixed tile.

; What the cells under the last tile hold, if it is not a tile's number.
NOT_YET_KNOWN = $80
STRIPED       = $81

DRAWING_VARIABLE merge_cell, 2
DRAWING_VARIABLE picture_cell, 2
DRAWING_VARIABLE carried, 4     ; for even and odd rows of plane 0, then of plane 1
DRAWING_VARIABLE carried_tile, 1
DRAWING_VARIABLE merge_rows, 1
DRAWING_VARIABLE first_page, 1
DRAWING_VARIABLE layer_rows, 1  ; less one
DRAWING_VARIABLE last_merged, 1 ; the last column, as merge_cell gives it

IN_BANK TILES_BANK

.proc merge_layer
    jsr clear_new_cover
    ldx layer_top
    ldy layer_bottom
    lda cell_pages,x
    ldx style
    bne :+
    ; `wire` keeps no track of rows, and has the trash tile above the view.
    lda view_top_page
    ldy #255
:   sta first_page
    cpy view_end_row
    bcc :+
    ldy view_end_row
    dey
:   lda cell_pages,y
    sec
    sbc first_page
    bcc done
    sta layer_rows
    lda layer_right
    cmp layer_left
    bcc done

    jsr claim_picture_map
    jsr widen_picture
    ldx layer_right
    lda cell_columns,x
    ora work_map
    sta last_merged
    ldx layer_left
    lda cell_columns,x
    ora work_map
next_column:
    sta merge_cell
    eor #OTHER_MAP
    sta picture_cell
    lda first_page
    sta merge_cell+1
    lda layer_rows
    sta merge_rows
    jsr merge_column
    lda merge_cell
    cmp last_merged
    bcs done
    adc #1
    bcc next_column
done:
    jmp empty_layer_bounds
.endproc

.macro RUN_XOR plane, parity
    lda carried + plane * 2 + parity
    .repeat 4, pair
        eor tile_rows + plane * PLANE + (pair * 2 + parity) * 256,x
        sta tile_rows + plane * PLANE + (pair * 2 + parity) * 256,x
    .endrepeat
    sta carried + plane * 2 + parity
.endmacro

; Merges merge_rows + 1 cells, from merge_cell down.
.proc merge_column
    ldy #0
    .repeat 4, index
        sty carried + index
    .endrepeat
outside:
    lax (merge_cell),y
    bne has_tile
next_outside:
    inc merge_cell+1
    dec merge_rows
    bpl outside
    rts

has_tile:
    tya
    sta (merge_cell),y
    lda layer_has_faces
    beq filled
    bit style
    bpl :+
    RUN_XOR 0, 0
    RUN_XOR 0, 1
:   RUN_XOR 1, 0
    RUN_XOR 1, 1
filled:
    lda #NOT_YET_KNOWN
    sta carried_tile
place:
    jsr place_tile
    ldy #0
next_inside:
    inc merge_cell+1
    dec merge_rows
    bmi done
    lax (merge_cell),y
    beq :+
    jmp has_tile

:   lda carried_tile
    cmp #NOT_YET_KNOWN
    bne known
    lda carried
    .repeat 3, index
        ora carried + 1 + index
    .endrepeat
    bne :+
    jmp next_outside
:   jsr recognise_carried
known:
    lda merge_cell+1
    sta picture_cell+1
    lda (picture_cell),y
    bne occupied
    lda carried_tile
    bmi make_tile
    sta (picture_cell),y
    bpl next_inside
occupied:
    cmp #FIXED_TILES
    bcs make_tile
    cmp first_opaque
    bcs next_inside
make_tile:
    jsr tile_from_carried
    jmp place
done:
    rts
.endproc

; Sets carried_tile to the fixed tile that the carried bits make, or to STRIPED. Keeps Y.
.proc recognise_carried
    ; The first pixel of each gives the only pattern that they could be.
    lda #0
    ldx carried
    cpx #$80
    rol
    ldx carried + 2
    cpx #$80
    rol
    ldx carried + 1
    cpx #$80
    rol
    ldx carried + 3
    cpx #$80
    rol
    tax
    .repeat 4, index
        lda carried + index
        cmp pattern_rows + index * 16,x
        bne striped
    .endrepeat
    lda pattern_shades,x
    bmi striped
    clc
    adc first_opaque
    sta carried_tile
    rts
striped:
    lda #STRIPED
    sta carried_tile
    rts
.endproc

; X = a new tile, filled with the carried bits.
.proc tile_from_carried
    jsr take_tile
    .repeat 4, index
        lda carried + index
        .repeat 4, pair
            sta tile_rows + (index / 2) * PLANE + (pair * 2 + index .mod 2) * 256,x
        .endrepeat
    .endrepeat
    rts
.endproc

; Lines clear only plane 0 of the tiles that they take. This clears the other.
.proc clear_new_cover
    ldx uncovered_tile
    lda #0
test:
    cpx next_tile
    beq done
    cpx #END_TILE
    bcc :+
    ldx #FIRST_TILE
    bcs test
:   .repeat 8, row
        sta tile_rows + PLANE + row * 256,x
    .endrepeat
    inx
    bne test
done:
    stx uncovered_tile
    rts
.endproc
