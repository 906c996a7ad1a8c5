; Finding which tiles are in use, and which cells can do without a tile of their own.

IN_BANK TILES_BANK

; Runs `body` with X = the tile and (pointer),y = the cell, for each cell of a map that has a tile
; of the ring. The body keeps Y.
.macro FOR_RING_TILES map, first_page, body
    .local next_row, next_cells
    lda work_map
    eor #map
    sta pointer
    lda first_page
    sta pointer+1
next_row:
    ldy #31
next_cells:
    .repeat 4
        lax (pointer),y
        beq :+
        cpx #FIRST_TILE
        bcc :+
        cpx #END_TILE
        bcs :+
        jsr body
    :   dey
    .endrepeat
    bpl next_cells
    inc pointer+1
    lda pointer+1
    cmp view_end_page
    bne next_row
.endmacro

.if USES_FILL
.proc give_back_plain_tiles
    column = scratch

    FOR_RING_TILES OTHER_MAP, view_top_page, test_tile
done:
    rts

test_tile:
    cpx first_unshared
    bcc done
    .repeat 2, plane
        lda tile_rows + plane * PLANE,x
        cmp tile_rows + plane * PLANE + 6 * 256,x
        bne done
    .endrepeat
    sty column
    ldy fixed_set
    jsr compare_fixed
    beq give_back
    lda first_opaque
    ora fixed_set
    tay
:   jsr compare_fixed
    beq give_back
    iny
    tya
    and #FIXED_TILES - 1
    beq kept
    bit style
    bmi :-
kept:
    ldy column
    rts
give_back:
    tya
    and #FIXED_TILES - 1
    ldy column
    sta (pointer),y
    lda free_tile
    sta tile_rows,x
    stx free_tile
    rts

; Z is set if tile X equals fixed tile Y.
compare_fixed:
    .repeat 16, row
        lda tile_rows + row * 256,x
        cmp fixed_rows + row * 2 * FIXED_TILES,y
        .if row < 15
            bne :+
        .endif
    .endrepeat
:   rts
.endproc
.endif

.proc mark_work_tiles
    lda #UNUSED
    sta reclaim::in_work
    ldx #FIRST_TILE
:   sta tile_marks,x
    inx
    cpx #END_TILE
    bne :-
    lda layer_has_faces
    beq counted
    FOR_RING_TILES 0, #>cell_maps, mark
counted:
    lda #RING_TILES
    sec
    sbc reclaim::in_work
    sta reclaim::spare
    rts
mark:
    inc tile_marks,x
    inc reclaim::in_work
    rts
.endproc

.proc share_picture_tiles
    column = scratch
    bucket = scratch + 1

    lda #LAST_IN_BUCKET
    ldx #HASH_BUCKETS
:   sta hash_buckets - 1,x
    dex
    bne :-
    FOR_RING_TILES OTHER_MAP, view_top_page, share
done:
    rts

share:
    lda tile_marks,x
    bne done
    ; Once sharing has not been enough, it is not worth its time again.
    lda picture_is_coarse
    beq hash
    lda #LAST_IN_BUCKET
    sta tile_marks,x
    dec reclaim::spare
    rts
hash:
    sty column
    clc
    .repeat 8, row
        adc tile_rows + row * 256,x
        eor tile_rows + PLANE + row * 256,x
        tay
        lda shuffled_bytes,y
    .endrepeat
    and #HASH_BUCKETS - 1
    sta bucket
    tay
    lda hash_buckets,y
    bne test
differs:
    lda tile_marks,y
test:
    cmp #LAST_IN_BUCKET
    beq unique
    tay
    jsr compare_tiles
    bne differs
    tya
    ldy column
    sta (pointer),y
    rts
unique:
    ldy bucket
    lda hash_buckets,y
    sta tile_marks,x
    txa
    sta hash_buckets,y
    dec reclaim::spare
    ldy column
    rts
.endproc

; Z is set if tiles X and Y are equal.
.proc compare_tiles
    .repeat 16, step
        ; The middle rows are the likeliest to differ.
        lda tile_rows + ((step * 3 + 4) & 15) * 256,x
        cmp tile_rows + ((step * 3 + 4) & 15) * 256,y
        .if step < 15
            bne done
        .endif
    .endrepeat
done:
    rts
.endproc
