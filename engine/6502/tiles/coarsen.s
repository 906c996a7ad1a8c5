; Choosing the fixed tile that stands in for one that the picture cannot keep.

IN_BANK TILES_BANK

; A = the fixed tile nearest to tile X, with CLOSE_MATCH set if few would notice. Keeps X, and scratch+4 up.
.proc nearest_fixed_tile
.if USES_SOLID
    bit style
    bpl nearest_stroke
    jmp nearest_fill
.endif
    FALLS_INTO nearest_stroke
.endproc

; The stroke that touches the same ninths of the tile.
.proc nearest_stroke
    signature = scratch

    .macro TEST_PART columns
        tya
        and #columns
        cmp #1
        rol signature
    .endmacro

    .macro GATHER_ROWS first, count
        lda tile_rows + first * 256,x
        .repeat count - 1, row
            ora tile_rows + (first + 1 + row) * 256,x
        .endrepeat
        tay
    .endmacro

    GATHER_ROWS 0, 3
    TEST_PART %11100000
    TEST_PART %00011000
    TEST_PART %00000111
    GATHER_ROWS 3, 2
    TEST_PART %11100000
    TEST_PART %00011000
    TEST_PART %00000111
    GATHER_ROWS 5, 3
    TEST_PART %11100000
    TEST_PART %00011000
    TEST_PART %00000111
    ; The first of the nine bits is now in carry.
    ldy signature
    lda nearest_strokes,y
    bcc :+
    lda nearest_strokes + 256,y
:   sta signature
    ; It hides what is behind it if its middle pixel did.
    lda tile_rows + PLANE + 4 * 256,x
    and #%00010000
    beq :+
    lda #FIRST_OPAQUE_STROKE
:   ora signature
    rts
.endproc

.if USES_SOLID

; The smallest shape that covers every pixel of the tile, so that no hole opens, in the shade that
; is nearest to its middle.
.proc nearest_fill
    shade = scratch

    jsr sample_shade
    bcc :+
    lda #0
    rts
:   sta shade
    ldy #$FF
next_shape:
    iny
    .repeat 8, row
        lda tile_rows + row * 256,x
        ora tile_rows + PLANE + row * 256,x
        and outside_shapes + row * FILL_SHAPES,y
        bne next_shape
    .endrepeat
    lda shape_tiles,y
    clc
    adc shade
    ora #CLOSE_MATCH
    rts
.endproc

; A = the shade of two pixels side by side, near the middle of tile X. Carry is set if it is blank.
.proc sample_shade
    plane_0 = scratch
    plane_1 = scratch + 1
    level   = scratch + 2

    .repeat 8, step
        lda tile_rows + (4 + (step + 1) / 2 * (1 - 2 * (step & 1))) * 256,x
        ldy tile_rows + PLANE + (4 + (step + 1) / 2 * (1 - 2 * (step & 1))) * 256,x
        sta plane_0
        sty plane_1
        ora plane_1
        bne found_row
    .endrepeat
    sec
    rts

found_row:
    ldy #$FF
:   iny
    jsr brightness
    bmi :-
    sta level
    tya
    ora #8
    tay
    jsr brightness
    bpl :+
    lda level
:   clc
    adc level
    rts

; A = 0 to 2, dark to light, for the pixel in columns + Y, or negative for the background.
brightness:
    lda plane_0
    and columns,y
    beq dark_or_none
    and plane_1
    beq :+
    lda #1
    rts
:   lda #2
    rts
dark_or_none:
    lda plane_1
    and columns,y
    cmp #1
    lda #0
    sbc #0
    rts

; From the middle outward, and then the neighbour of each.
columns:
    .byte $10, $08, $20, $04, $40, $02, $80, $01
    .byte $08, $10, $10, $08, $20, $04, $40, $02
.endproc

.endif
