; Choosing the tiles that a picture keeps, and packing them at the start of the ring.

IN_BANK TILES_BANK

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
