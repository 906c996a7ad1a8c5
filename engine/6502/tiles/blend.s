; Putting a layer's tile behind the one that the picture has in that cell.

IN_BANK TILES_BANK

; Puts tile X, which is used up, behind tile A, which the picture map has at merge_cell.
.proc place_behind
    tay
    cmp first_unshared
    bcc read_only
    jsr blend_tiles
give_back:
    lda free_tile
    sta tile_rows,x
    stx free_tile
    rts

    ; A fixed or shared tile cannot be changed, so the result goes into tile X.
read_only:
    cmp #FIXED_TILES
    bcs shared
    cmp first_opaque
    bcs give_back
    ora fixed_set
    tay
    .repeat 16, row
        lda fixed_rows + row * 2 * FIXED_TILES,y
        sta tile_rows + row * 256 + SCRATCH_TILE
    .endrepeat
    jmp blend_copy
shared:
    jsr copy_to_scratch
blend_copy:
    ldy #SCRATCH_TILE
    jsr blend_tiles
    jsr copy_tile
    ldy picture_map
    txa
    sta (merge_cell),y
    rts

copy_to_scratch:
    txa
    pha
    ldx #SCRATCH_TILE
    jsr copy_tile
    pla
    tax
    rts
.endproc

; Copies tile Y to tile X. Keeps both.
.proc copy_tile
    .repeat 16, row
        lda tile_rows + row * 256,y
        sta tile_rows + row * 256,x
    .endrepeat
    rts
.endproc

; Lets tile X show wherever tile Y does not hide it, and leaves the result in tile Y. Keeps both.
.proc blend_tiles
    open = scratch

.if USES_SOLID
    bit style
    bpl :+
    jmp blend_fills
:
.endif
    .repeat 8, row
        lda tile_rows + PLANE + row * 256,y
        eor #$FF
        and tile_rows + row * 256,x
        ora tile_rows + row * 256,y
        sta tile_rows + row * 256,y
        lda tile_rows + PLANE + row * 256,x
        ora tile_rows + PLANE + row * 256,y
        sta tile_rows + PLANE + row * 256,y
    .endrepeat
    rts

.if USES_SOLID
    ; In `solid`, every pixel that is not the background hides what is behind it.
blend_fills:
    .repeat 8, row
        lda tile_rows + row * 256,y
        ora tile_rows + PLANE + row * 256,y
        eor #$FF
        beq :+
        sta open
        and tile_rows + row * 256,x
        ora tile_rows + row * 256,y
        sta tile_rows + row * 256,y
        lda open
        and tile_rows + PLANE + row * 256,x
        ora tile_rows + PLANE + row * 256,y
        sta tile_rows + PLANE + row * 256,y
    :
    .endrepeat
    rts
.endif
.endproc
