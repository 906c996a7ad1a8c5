; What the scan does to the pixels of a tile. Throughout, X is that tile, and is kept.

IN_BANK TILES_BANK

OVERLAY scratch
VARIABLE even_row
VARIABLE odd_row
VARIABLE row_bits

; Corrects the tile's guess, and carries past it. In: A = what CHECK_GUESS gave. Clobbers Y.
; About 120 cycles for each plane that it changes.
.proc correct_guess
    ldy carried
    sty carried_before
    tay
    jsr carry_past_tile
    tya
    and #$F0
    tay
    .repeat 2, plane
        lda pattern_rows + plane * 2 + 1,y
        beq :+
        sta odd_row
        lda pattern_rows + plane * 2,y
        sta even_row
        .repeat 8, row
            .if row > 0
                lda even_row + (row & 1)
            .endif
            eor tile_rows + plane * PLANE + row * 256,x
            sta tile_rows + plane * PLANE + row * 256,x
        .endrepeat
    :
    .endrepeat
    rts
.endproc

.if USES_SOLID

; Each mender gives the pixels of one colour another. Light is plane 0, dark is plane 1, and mid is
; both. This sets `to` = `to` op `from`, where `from` may be inverted first.
.macro MENDER name, from, is_inverted, operation, to
    .proc name
        .repeat 8, row
            lda tile_rows + from * PLANE + row * 256,x
            .if is_inverted
                eor #$FF
            .endif
            operation tile_rows + to * PLANE + row * 256,x
            sta tile_rows + to * PLANE + row * 256,x
        .endrepeat
        rts
    .endproc
.endmacro

; The mender for a tile whose edges all have faces on both sides. In a very small object such edges can
; lie beyond the silhouette, and then the background that the tile leads on to is no mistake.
.proc mend_background
    lda carried
    bne background_to_dark
    inc last_ink_set
    .assert NO_INK_SET = 1, error, "this does not add the background"
    rts
.endproc

MENDER background_to_dark, 0, 1, ora, 1
MENDER dark_to_mid, 1, 0, ora, 0
MENDER light_to_mid, 0, 0, ora, 1
MENDER mid_to_dark, 1, 1, and, 0
MENDER background_to_light, 1, 1, ora, 0

; Shows tile Y, whose rows are `stride` apart, wherever this tile has the background colour.
.macro SHOW_BEHIND rows, stride
    .repeat 8, row
        lda tile_rows + row * 256,x
        ora tile_rows + PLANE + row * 256,x
        eor #$FF
        beq :+
        sta row_bits
        and rows + row * stride,y
        ora tile_rows + row * 256,x
        sta tile_rows + row * 256,x
        lda row_bits
        and rows + (8 + row) * stride,y
        ora tile_rows + PLANE + row * 256,x
        sta tile_rows + PLANE + row * 256,x
    :
    .endrepeat
    rts
.endmacro

; The same, in less time, for a tile that has plane `full` set wherever it has a colour.
.macro SHOW_BEHIND_PLANE full
    .repeat 8, row
        lda tile_rows + full * PLANE + row * 256,x
        eor #$FF
        and tile_rows + (1 - full) * PLANE + row * 256,y
        ora tile_rows + (1 - full) * PLANE + row * 256,x
        sta tile_rows + (1 - full) * PLANE + row * 256,x
        lda tile_rows + full * PLANE + row * 256,x
        ora tile_rows + full * PLANE + row * 256,y
        sta tile_rows + full * PLANE + row * 256,x
    .endrepeat
    rts
.endmacro

; Shows fixed tile Y behind the tile. Up to 350 cycles.
.proc show_fixed_tile_behind
    cpy #INKS - 1
    beq background_to_light
    SHOW_BEHIND fixed_rows + FIXED_TILES, FIXED_STRIDE
.endproc

; The same for a tile of the ring. last_ink_set has the tile's inks.
.proc show_ring_tile_behind
    lda last_ink_set
    and #INKS_WITH_LIGHT
    bne :+
    jmp has_no_light
:   lda last_ink_set
    and #INKS_WITH_DARK
    bne :+
    jmp has_no_dark
:   SHOW_BEHIND tile_rows, 256
has_no_light:
    SHOW_BEHIND_PLANE 1
has_no_dark:
    SHOW_BEHIND_PLANE 0
.endproc

.endif

.if USES_OUTLINE

.macro KEEP_UNCOVERED rows, stride
    .repeat 8, row
        lda tile_rows + row * 256,x
        eor #$FF
        and rows + row * stride,y
        sta tile_rows + row * 256,x
        .if row > 0
            ora row_bits
        .endif
        sta row_bits
    .endrepeat
    rts
.endmacro

; Turns the tile from what faces cover into the lines of tile Y that they leave.
; Out: Z set if there are none.
.proc keep_uncovered_lines
    cpy #FIRST_TILE
    bcc :+
    jmp in_ring
:   KEEP_UNCOVERED fixed_rows, FIXED_STRIDE
in_ring:
    KEEP_UNCOVERED tile_rows, 256
.endproc

.endif
