; Choosing the fixed tile that takes the place of one that the picture cannot keep.
; A few bits of the tile make a signature, and Rust has found the nearest tile to each signature.

IN_BANK TILES_BANK

; Y = some rows of tile X, ORed together.
.macro GATHER_ROWS first, count
    lda tile_rows + (first) * 256,x
    .repeat count - 1, row
        ora tile_rows + (first + 1 + row) * 256,x
    .endrepeat
    tay
.endmacro

; Shifts into `signature` whether Y has a pixel in any of these columns.
.macro TEST_COLUMNS columns
    tya
    and #columns
    cmp #1
    rol signature
.endmacro

; A = the fixed tile nearest to tile X. Clobbers Y.
.proc nearest_fixed_tile
.if USES_SOLID
    bit style
    bpl nearest_stroke
    jmp nearest_quarters
.endif
    FALLS_INTO nearest_stroke
.endproc

; The stroke that touches the same ninths of the tile.
.proc nearest_stroke
    .repeat 3, band
        GATHER_ROWS (band * 5 + 1) / 2, 3 - (band & 1)
        TEST_COLUMNS %11100000
        TEST_COLUMNS %00011000
        TEST_COLUMNS %00000111
    .endrepeat
    ; The first of the nine bits is now in carry.
    ldy signature
    lda nearest_strokes,y
    bcc :+
    lda nearest_strokes + 256,y
:   rts
.endproc

.if USES_SOLID

; The tile whose quarters are nearest in colour to this one's. It covers every pixel that this does,
; or a later layer that meets this one's edge would leave a crack.
.proc nearest_quarters
    .repeat 2, half
        .repeat 2, plane
            GATHER_ROWS plane * 8 + half * 4, 4
            TEST_COLUMNS %11110000
            TEST_COLUMNS %00001111
        .endrepeat
    .endrepeat
    ldy signature
    lda nearest_fills,y
    rts
.endproc

.endif
