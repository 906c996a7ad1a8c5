; What happens when a picture has used every tile.
;
;  1. A layer of lines is merged, so that its tiles can be shared. For a layer of faces, tiles that
;     have come out blank or all one shade are given back, and that may be enough for now.
;  2. Cells of the picture whose tiles are equal are given the same one.
;  3. If that frees too few, a large layer of faces is drawn again in strips. Otherwise the
;     highest-numbered tiles, which mostly belong to what was drawn last and is farthest, give way
;     to the nearest fixed ones.
;  4. The tiles that are left are packed at the start of the ring.

ENOUGH_TILES   = 16             ; sharing that frees fewer would soon have to be done again
MANY_TILES     = 40
LARGE_LAYER    = RING_TILES / 2
HASH_BUCKETS   = 32

; While sharing, a tile's mark is one of these or the next tile in its bucket.
; Afterwards, it is the tile's new number.
UNUSED         = 0
IN_WORK_MAP    = 1
LAST_IN_BUCKET = 2
GONE           = TRASH_TILE
STAYS          = SCRATCH_TILE   ; a tile of the work map, while others are being replaced

.bss
tile_marks_start: .res RING_TILES
tile_marks = tile_marks_start - FIRST_TILE

IN_BANK TILES_BANK

.scope reclaim
    spare   = scratch + 4       ; tiles that no cell uses
    in_work = scratch + 5
.endscope

; Frees at least tiles_wanted tiles. No upload may still need any.
.proc reclaim_tiles
.if USES_FILL
    lda uncovered_tile
    bne :+
    jsr claim_picture_map
    jsr give_back_plain_tiles
    lda free_tile
    beq :+
    rts
:
.endif
    lda layer_has_faces
    bne :+
    jsr merge_layer
    ; The lines that are still queued were in the bounds that the merge has just emptied.
    jsr widen_layer_to_view
:   jsr clear_new_cover
    jsr claim_picture_map
    jsr mark_work_tiles
    jsr share_picture_tiles

    ; The first time, what is wanted now may be all that the picture still needs.
    lda tiles_wanted
    ldx first_unshared
    cpx #FIRST_TILE
    beq :+
    cmp #ENOUGH_TILES
    bcs :+
    lda #ENOUGH_TILES
:   cmp reclaim::spare
    bcc enough
    beq enough
.if USES_FILL
    lda layer_has_faces
    and strip
    bpl :+
    lda reclaim::in_work
    cmp #LARGE_LAYER
    bcc :+
    lda #END_TILE
    sta first_unshared
    jmp redraw_in_strips
:
.endif
    ; A picture that is coarse already is likely to need many more.
    lda #ENOUGH_TILES
    ldx picture_is_coarse
    beq :+
    lda #MANY_TILES
:   cmp tiles_wanted
    bcs enough
    lda tiles_wanted
enough:
    jsr choose_survivors
    jsr pack_tiles
    jmp renumber_cells

widen_layer_to_view:
    ldx #0
    stx layer_left
    stx layer_top
    dex
    stx layer_right
    stx layer_bottom
    rts
.endproc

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

; Turns each mark into the tile's own number, GONE, or the fixed tile that replaces it, until A
; tiles are spare. Tiles that a fixed one matches closely go first.
.proc choose_survivors
    wanted = scratch + 6
    fussy  = scratch + 7

    sta wanted
    ldx #FIRST_TILE
next_mark:
    lda #GONE
    ldy tile_marks,x
    beq :+
    txa
    cpy #IN_WORK_MAP
    bne :+
    lda #STAYS
:   sta tile_marks,x
    inx
    cpx #END_TILE
    bne next_mark

    ; In `outline`, many tiles are there only to hide what is behind them.
    bit style
    bvc :+
    lda #NO_LINES
    jsr replace_tiles
:   lda #CLOSE_MATCH
    jsr replace_tiles
    lda #0
    jsr replace_tiles

    ldx #FIRST_TILE
:   lda tile_marks,x
    cmp #STAYS
    bne :+
    txa
    sta tile_marks,x
:   inx
    cpx #END_TILE
    bne :--
    rts

; From the highest down, and only where the match has the bits in A.
replace_tiles:
    sta fussy
    ldx #END_TILE
next_tile_down:
    lda reclaim::spare
    cmp wanted
    bcs done
skip:
    cpx #FIRST_TILE
    beq done
    dex
    txa
    cmp tile_marks,x
    bne skip
    jsr nearest_fixed_tile
    tay
    and fussy
    cmp fussy
    bne skip
    tya
    and #FIXED_TILES - 1
    sta tile_marks,x
    stx picture_is_coarse
    inc reclaim::spare
    bne next_tile_down
done:
    rts
.endproc

; Moves the highest survivors into the lowest gaps.
.proc pack_tiles
    lda #END_TILE
    sec
    sbc reclaim::spare
    sta next_tile
    sta first_unshared
    ldx uncovered_tile
    beq :+
    sta uncovered_tile
:   ldx #FIRST_TILE
    stx picture_first
    ldy #END_TILE
    lda #0
    sta free_tile
    beq test
find_gap:
    txa
    cmp tile_marks,x
    beq next_gap
:   dey
    tya
    cmp tile_marks,y
    bne :-
    jsr copy_tile
    txa
    sta tile_marks,y
next_gap:
    inx
test:
    cpx next_tile
    bcc find_gap
    rts
.endproc

.proc renumber_cells
    FOR_RING_TILES OTHER_MAP, view_top_page, renumber
    lda reclaim::in_work
    beq done
    FOR_RING_TILES 0, #>cell_maps, renumber
done:
    rts
renumber:
    lda tile_marks,x
    sta (pointer),y
    rts
.endproc
