; Saving tiles, at no loss: a cell whose new tile equals a neighbour's shares that one. Edges that
; are nearly level or upright give long runs of equal tiles.
;
; Comparing takes time, so it is done only while pictures are nearly out of tiles, and while it pays.

NEARLY_ALL       = RING_TILES - 10
WORTH_SHARING    = 16           ; tiles that it must save in a picture
RESTING_PICTURES = 7            ; that do without, after one in which it did not
MOST_SHARED      = $F0          ; in tile_notes

IN_BANK TILES_BANK

; Decides whether the next picture shares tiles. In: A = the pairs of tiles that this one has used.
.proc plan_sharing
    asl
    adc tiles_shared
    bcs :+
    cmp #NEARLY_ALL
:   lda #0
    ror
    sta picture_was_full
    bit is_sharing
    bpl :+
    ldx tiles_shared
    cpx #WORTH_SHARING
    bcs decided
    ldx #RESTING_PICTURES + 1
    stx pictures_to_rest
:   ldx pictures_to_rest
    beq decided
    dec pictures_to_rest
    lda #0
decided:
    sta is_sharing
    lda #0
    sta tiles_shared
    rts
.endproc

; Shares tile X, which has just been placed at (picture_cell),y, with the cell above or with the one
; that was placed before it. Clobbers A and X. About 80 cycles, and 100 more for each plane if it can.
.proc share_tile
    ; The row above the view has no tile of the ring, but in `wire` it has the trash tile.
    sty column
    lda (above_cell),y
    cmp #FIRST_TILE
    bcc :+
    tay
    jsr compare_tiles
    beq share
:   ldy last_placed
    jsr compare_tiles
    beq share
different:
    stx last_placed
    ldy column
    rts

share:
    cpy #TRASH_TILE
    beq different
    lda tile_notes,y
    bmi :+
    lda #SHARED
:   cmp #MOST_SHARED
    bcs different
    adc #1
    sta tile_notes,y
    RELEASE_TILE
    inc tiles_shared
    bne :+
    dec tiles_shared
:   tya
    sta last_placed
    ldy column
    sta (picture_cell),y
    rts
.endproc

; Goes to `differs` unless a row is the same in tiles X and Y.
.macro COMPARE_ROW row, differs
    lda tile_rows + (row) * 256,x
    cmp tile_rows + (row) * 256,y
    bne differs
.endmacro

; Z is set if tiles X and Y look the same. Rows far apart come first, as the likeliest to differ.
.proc compare_tiles
    COMPARE_ROW 4, done
.if USES_SOLID
    bit style
    bmi both_planes
.endif
    .repeat 7, step
        COMPARE_ROW (step * 3 + 7) & 7, done
    .endrepeat
done:
    rts

.if USES_SOLID
both_planes:
    COMPARE_ROW 8 + 4, done
    .repeat 7, step
        COMPARE_ROW (step * 3 + 7) & 7, compared
        COMPARE_ROW 8 + ((step * 3 + 7) & 7), compared
    .endrepeat
compared:
    rts
.endif
.endproc
