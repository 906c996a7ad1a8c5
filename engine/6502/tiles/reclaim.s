; What happens when a picture has used every tile.
;
;  1. A layer of lines is merged, so that its tiles can be shared. For a layer of faces, tiles that
;     have come out blank or all one shade are given back, and that may be enough for now.
;  2. Cells of the picture whose tiles are equal are given the same one.
;  3. If that frees too few, a large layer of faces is drawn again in strips. Otherwise some tiles
;     give way to the nearest fixed ones.
;  4. The tiles that are left are packed at the start of the ring.

ENOUGH_TILES   = 16             ; sharing that frees fewer would soon have to be done again
MANY_TILES     = 40
LARGE_LAYER    = .min(RING_TILES / 2, RING_TILES - LONGEST_LINE)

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
