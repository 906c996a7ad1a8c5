; Merging the work map into the picture map, behind what is there, which leaves the work map empty.
;
; Each column of cells is walked from the top. A cell with a tile has toggles in it, and is filled
; by a running XOR. A cell without one takes the bits that are carried down into it, and if those
; are one whole shade it needs only a fixed tile.

; What the cells under the last tile hold, if that is no fixed tile.
STRIPED = $80

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE merge_cell, 2          ; in the first map: Y chooses between them
VARIABLE picture_map
VARIABLE column_routine, 2
VARIABLE carried, 4             ; for even and odd rows of plane 0, then of plane 1
VARIABLE carried_tile
VARIABLE merge_rows
VARIABLE first_page
VARIABLE layer_rows             ; less one
VARIABLE last_merged            ; column

IN_BANK TILES_BANK

.proc merge_layer
    jsr clear_new_cover
    lda #0
    sta uncovered_tile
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
    ; Only `solid` fills plane 0.
    lda #0
    sta carried
    sta carried+1
    jsr widen_picture
    lda work_map
    eor #OTHER_MAP
    sta picture_map
    ldx #0
.if USES_FILL
    lda layer_has_faces
    beq :+
    inx
    bit style
    bpl :+
    inx
:
.endif
    lda column_routines_low,x
    sta column_routine
    lda column_routines_high,x
    sta column_routine+1
    ldx layer_right
    lda cell_columns,x
    sta last_merged
    ldx layer_left
    lda cell_columns,x
next_column:
    sta merge_cell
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
    lda next_tile
    sta uncovered_tile
    jmp empty_layer_bounds

merge_column:
    jmp (column_routine)
.endproc

.macro RUN_XOR plane, parity, is_first
    .if is_first
        lda tile_rows + (plane) * PLANE + parity * 256,x
    .else
        lda carried + (plane) * 2 + parity
    .endif
    .repeat 4 - is_first, pair
        eor tile_rows + (plane) * PLANE + ((is_first + pair) * 2 + parity) * 256,x
        sta tile_rows + (plane) * PLANE + ((is_first + pair) * 2 + parity) * 256,x
    .endrepeat
    sta carried + (plane) * 2 + parity
.endmacro

; Takes tile X out of the work map, and fills it. Into the first of a run, nothing is carried.
.macro FILL_TILE first_plane, is_first
    lda #0
    sta (merge_cell),y
    .repeat 2 - first_plane, plane
        RUN_XOR first_plane + plane, 0, is_first
        RUN_XOR first_plane + plane, 1, is_first
    .endrepeat
.endmacro

; Merges merge_rows + 1 cells, from merge_cell down, filling from `first_plane` on.
.macro MERGE_COLUMN first_plane
    ldy work_map
outside:
    lax (merge_cell),y
    bne first_tile
next_outside:
    inc merge_cell+1
    dec merge_rows
    bpl outside
    rts

first_tile:
    FILL_TILE first_plane, 1
    jmp filled
has_tile:
    FILL_TILE first_plane, 0
filled:
    ldy picture_map
    lda (merge_cell),y
    bne behind
    txa
    sta (merge_cell),y
placed:
    ldy work_map
    inc merge_cell+1
    dec merge_rows
    bmi done
    lax (merge_cell),y
    beq no_tile
    jmp has_tile
behind:
    jsr place_behind
    jmp placed
done:
    rts

no_tile:
.if first_plane < 2
    .repeat 4 - first_plane * 2, index
        ora carried + first_plane * 2 + index
    .endrepeat
    beq :+
    jsr merge_inside
    bmi done
    jmp has_tile
:
.endif
    jmp next_outside
.endmacro

.proc merge_lines
    MERGE_COLUMN 2
.endproc

.if USES_FILL
    .proc merge_cover
        MERGE_COLUMN 1
    .endproc

    .proc merge_fills
        MERGE_COLUMN 0
    .endproc

    column_routines_low:  .lobytes merge_lines, merge_cover, merge_fills
    column_routines_high: .hibytes merge_lines, merge_cover, merge_fills
.else
    column_routines_low:  .lobytes merge_lines
    column_routines_high: .hibytes merge_lines
.endif

.if USES_FILL

; Carries the bits down through cells that have no tile.
; Out: N set if the column has ended; otherwise X = the next tile, and Y = work_map.
.proc merge_inside
    jsr recognise_carried
next_cell:
    ldy picture_map
    lda (merge_cell),y
    bne occupied
    lda carried_tile
    bmi striped
    sta (merge_cell),y
placed:
    ldy work_map
    inc merge_cell+1
    dec merge_rows
    bmi done
    lax (merge_cell),y
    beq next_cell
    lda #0
done:
    rts

striped:
    jsr tile_from_carried
    txa
    sta (merge_cell),y
    bne placed
occupied:
    cmp #FIXED_TILES
    bcs :+
    cmp first_opaque
    bcs placed
:   jsr tile_from_carried
    lda (merge_cell),y
    beq :+
    jsr place_behind
    jmp placed
    ; Making room has left the cell blank.
:   txa
    sta (merge_cell),y
    bne placed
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

; X = a new tile, filled with the carried bits. Keeps Y.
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

.endif

; Lines clear only plane 0 of the tiles that they take. This clears the other.
.proc clear_new_cover
    ldx uncovered_tile
    beq done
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
