; Scanning a layer of faces whose edges are drawn: each row of cells, from left to right.
;
; The scan carries the pattern that the toggles so far add up to. A cell with no tile is all of that
; pattern, and takes a fixed tile. A cell with a tile is finished, and moves into the picture map.
; See edges.s.

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2           ; the start of the row, in the work map
KEEP_VARIABLE picture_cell, 2
KEEP_VARIABLE column
KEEP_VARIABLE above_cell, 2
KEEP_VARIABLE last_placed
VARIABLE quick_columns          ; a tile before this column is neither shared nor the row's last
VARIABLE carried                ; a pattern, in the high four bits
VARIABLE carried_before         ; the tile that correct_guess was last given
VARIABLE last_ink_set           ; of the cell before
VARIABLE plain_tile
VARIABLE scan_end_column
VARIABLE scan_end_page

NO_INK_SET = %1

IN_BANK TILES_BANK

; Scans the window, and leaves the work map and the layer's bounds empty. window_is_cut is then set if
; the layer must be drawn again, for the rows under these.
.proc scan_layer
    STAGE draw
    ldx layer_last_column
    cpx layer_first_column
    bcc scanned
    lda picture_is_claimed
    bne :+
    jsr claim_picture_map
:   lda layer_first_column
    cmp picture_left
    bcs :+
    sta picture_left
:   ldx layer_last_column
    cpx picture_right
    bcc :+
    stx picture_right
:   inx
    stx scan_end_column

    lda layer_first_page
    cmp window_top
    bcs :+
    lda window_top
:   sta cell+1
    ldx layer_last_page
    inx
    cpx window_end
    bcc :+
    ldx window_end
:   stx scan_end_page
    txa
    sec
    sbc cell+1
    bcc scanned
    beq scanned
    pha
.if USES_SOLID
    ldx next_box
    beq :+
    jsr keep_box
:
.endif
    lda #0
    bit is_sharing
    bmi :+
    lda layer_last_column
:   sta quick_columns
    lda #TRASH_TILE
    sta last_placed
    lda #0
    sta cell
    lda #OTHER_MAP
    sta picture_cell
    sta above_cell
    ldx cell+1
    jsr scan_rows
    pla
    jsr age_layer
scanned:
    lda window_is_cut
    beq :+
    jsr move_window
:   jmp empty_layer_bounds
.endproc

.if USES_SOLID

; Keeps the box of the layer that is about to be scanned for evict.s, if it is among the first.
; In: X = next_box; cell+1 = the layer's first page. Clobbers A.
.proc keep_box
    bit style
    bpl done
    lda layer_age
    cmp #BOXED_AGES
    bcs done
    lda picture_is_coarse
    bne done
    dec next_box
    lda cell+1
    sta box_top_pages,x
    lda scan_end_page
    sta box_end_pages,x
    lda layer_first_column
    sta box_addresses,x
    eor #$FF
    sec
    adc scan_end_column
    sta box_widths,x
    cpx #SWEPT_BOXES - 1
    bne done
    stx sweep_box
    sta sweep_column
    lda cell+1
    sta sweep_page
    lda #BOXED_AGES
    sta evicting_below
done:
    rts
.endproc

.endif

; Points at the row of cells at page X. Out: Y = the layer's first column.
.macro START_ROW
    stx cell+1
    stx picture_cell+1
    ldy layer_first_column
    lda row_patterns,x
    sta carried
    beq :+
    lda #0
    sta row_patterns,x
:
.endmacro

; Goes to `next_row` with X = its page, or returns after the last.
.macro END_ROW next_row
    ldx cell+1
    inx
    cpx scan_end_page
    beq :+
    jmp next_row
:   rts
.endmacro

; Moves Y to the next cell, or goes to `row_done`.
.macro NEXT_CELL row_done
    iny
    cpy scan_end_column
    beq row_done
.endmacro

; Moves Y to the next cell that is not empty, and loads that in X, or goes to `row_done`. It may look
; a little past the end of the row.
.macro FIND_TILE row_done
    .local look, found
look:
    .repeat 3
        iny
        lax (cell),y
        bne found
    .endrepeat
    cpy scan_end_column
    bcc look
found:
    cpy scan_end_column
    bcs row_done
.endmacro

; A = tile X's note, XORed with `carried`. Out: carry set if its guess was wrong, and by the high
; four bits of A.
.macro CHECK_GUESS
    lda tile_notes,x
    eor carried
    cmp #$10
.endmacro

; Carries on the pattern in the low four bits of A.
.macro CARRY_ON
    .repeat 4
        asl
    .endrepeat
    sta carried
.endmacro

; Sets `carried` for the cell after a tile. In: A = what CHECK_GUESS gave. Keeps X and Y.
.proc carry_past_tile
    sta carried
    .repeat 4
        asl
    .endrepeat
    eor carried
    and #$F0
    sta carried
    rts
.endproc

; Scans from the row at page X.
.proc scan_rows
.if USES_SOLID && USES_OUTLINE
    bit style
    bmi :+
    jmp rub_out_rows
:
.endif
.if USES_SOLID
    jmp paint_rows
.else
    jmp rub_out_rows
.endif
.endproc

.if USES_SOLID

; The scan of `solid`. About 85 cycles for a tile, 28 for a cell inside a face and 11 for one outside.
.proc paint_rows
    jmp next_row

    ; Rounding can make two edges cross, or turn a thin face over. XOR then gives the pixels between
    ; them a colour that no face here has, which is put right by the inks that the tile is known to
    ; hold. If the pattern that it starts from, in Y, is none of those, the other edge is in the
    ; cell before.
starts_otherwise:
    lda pattern_ink_sets,y
    and #NO_INK_SET
    ora last_ink_set
    bne has_start
call_mender:
    jmp (pointer)
several_inks:
    sty column
    lda tile_notes,x
    and #$F0
    tay
mend:
    lda pattern_ink_sets,y
    and tile_inks,x
    beq starts_otherwise
has_start:
    ora tile_inks,x
    and #<~SEVERAL_INKS
    sta last_ink_set
    tay
    lda menders_high,y
    beq mended
    sta pointer+1
    lda menders_low,y
    sta pointer
    jsr call_mender
mended:
    ldy column
    jmp has_inks

next_row:
    START_ROW
    lax (cell),y
    beq no_tile
    lda #NO_INK_SET
    sta last_ink_set
    bne has_tile
no_tile:
    ldx carried
    bne inside
    lda #NO_INK_SET
    sta last_ink_set
outside:
    FIND_TILE row_done

has_tile:
    CHECK_GUESS
    bcs wrong_guess
    CARRY_ON
    lda tile_inks,x
    bmi several_inks
    sta last_ink_set
has_inks:
    lda #0
    sta (cell),y
    lda layer_age
    sta tile_notes,x
    lda (picture_cell),y
    bne over_something
    txa
    sta (picture_cell),y
placed:
    cpy quick_columns
    bcs share
    iny
next_cell:
    lax (cell),y
    bne has_tile
    beq no_tile

share:
    bit is_sharing
    bpl row_done
    ldx cell+1
    dex
    stx above_cell+1
    lax (picture_cell),y
    jsr share_tile
    iny
    cpy scan_end_column
    bne next_cell
row_done:
    END_ROW next_row

inside:
    lda pattern_ink_sets,x
    sta last_ink_set
    lda pattern_tiles,x
    sta plain_tile
    ; A holds the plain tile. An empty cell is less than that, and any tile of the ring is more.
next_inside:
    cmp (picture_cell),y
    bcc may_hide_tile
hidden:
    sta (picture_cell),y
    NEXT_CELL row_done
    cmp (cell),y
    bcs next_inside
    lax (cell),y
    bne has_tile
may_hide_tile:
    lax (picture_cell),y
    cpx #FIRST_TILE
    bcc :+
    jsr release_picture_tile
:   lda plain_tile
    bne hidden

wrong_guess:
    sty column
    jsr correct_guess
    ldy carried_before
    jmp mend

over_something:
    cmp #DARK_INK
    beq over_ground
    sta plain_tile
    txa
    sta (picture_cell),y
    lda last_ink_set
    lsr                         ; carry is set if some of the tile is empty
    lda plain_tile
    bcc hides_all
    sty column
    tay
    cpy #FIRST_TILE
    bcs :+
    jsr show_fixed_tile_behind
    ldy column
    jmp placed
:   jsr show_ring_tile_behind
    ldy column
    lda plain_tile
hides_all:
    cmp #FIRST_TILE
    bcc :+
    tax
    jsr release_picture_tile
:   jmp placed

    ; Plain dark is plane 1 alone, and so is all of that plane unless the tile has some light.
over_ground:
    txa
    sta (picture_cell),y
    lda last_ink_set
    alr #INKS_WITH_LIGHT | NO_INK_SET
    bcc over_done
    beq :+
    jsr background_to_dark
    jmp placed
:   lda #$FF
    .repeat 8, row
        sta tile_rows + PLANE + row * 256,x
    .endrepeat
over_done:
    jmp placed

.endproc

.endif

.if USES_OUTLINE

; The scan of `outline`. Faces are all the light ink, so plane 0 of a tile is what they cover.
; Where the picture has nothing to rub out, a cell has no tile, but only its toggle.
.proc rub_out_rows
    START_ROW
    jmp test
outside:
    FIND_TILE row_done
not_empty:
    lda #0
    sta (cell),y
    cpx #FIXED_TILES
    bcs has_tile
    txa
    .repeat 4
        asl
    .endrepeat
    eor carried
    sta carried
passed:
    NEXT_CELL row_done
test:
    lax (cell),y
    bne not_empty
    lda carried
    beq outside
inside:
    lax (picture_cell),y
    bne covered
    NEXT_CELL row_done
    lax (cell),y
    beq inside
    bne not_empty
covered:
    lda #0
    sta (picture_cell),y
    beq release_covered
row_done:
    END_ROW rub_out_rows

has_tile:
    lda (picture_cell),y
    sty column
    sta plain_tile
    CHECK_GUESS
    jsr correct_guess
    ldy plain_tile
    jsr keep_uncovered_lines
    bne :+
    ldy column
    sta (picture_cell),y
    RELEASE_TILE
    jmp replaced
:   ldy column
    txa
    sta (picture_cell),y
    lda layer_age
    sta tile_notes,x
replaced:
    ldx plain_tile
release_covered:
    cpx #FIRST_TILE
    bcc passed
    jsr release_picture_tile
    jmp passed
.endproc

.endif
