; Scanning a layer of faces whose edges are drawn: each row of cells, from left to right.
;
; The scan carries the pattern that the toggles so far add up to. A cell with no tile is all of that
; pattern, and takes a fixed tile. A cell with a tile is finished, and moves into the picture map.
; See edges.s.

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2           ; the start of the row, in the work map
KEEP_VARIABLE picture_cell, 2
KEEP_VARIABLE column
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
    lda #0
    sta cell
    lda #OTHER_MAP
    sta picture_cell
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

; Points at the row of cells at page X. Out: A = `carried`, and Y = the layer's first column.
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
    bne next_row
    rts
.endmacro

; Moves Y to the next cell, or goes to `row_done`.
.macro NEXT_CELL row_done
    iny
    cpy scan_end_column
    beq row_done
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

; The scan of `solid`. About 85 cycles for a tile, 33 for a cell inside a face and 15 for one outside.
.proc paint_rows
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
    NEXT_CELL row_done
    lax (cell),y
    beq outside

has_tile:
    CHECK_GUESS
    bcs wrong_guess
    CARRY_ON
    lda tile_inks,x
    bmi several_edges
finished:
    sta last_ink_set
    lda #0
    sta (cell),y
    lda layer_age
    sta tile_notes,x
    lda (picture_cell),y
    bne over_something
    txa
    sta (picture_cell),y
placed:
    NEXT_CELL row_done
    lax (cell),y
    bne has_tile
    beq no_tile

row_done:
    END_ROW paint_rows

inside:
    lda pattern_ink_sets,x
    sta last_ink_set
    lda pattern_tiles,x
    sta plain_tile
next_inside:
    lax (picture_cell),y
    cpx #FIRST_TILE
    bcs hides_tile
hidden:
    lda plain_tile
    sta (picture_cell),y
    NEXT_CELL row_done
    lax (cell),y
    beq next_inside
    bne has_tile
hides_tile:
    jsr release_picture_tile
    jmp hidden

wrong_guess:
    sty column
    jsr correct_guess
    ldy carried_before
    jmp mend
several_edges:
    sty column
    lda tile_notes,x
    and #$F0
    tay
    jmp mend

over_something:
    sty column
    sta plain_tile
    txa
    sta (picture_cell),y
    lda last_ink_set
    ldy plain_tile
    cpy #FIRST_TILE
    bcs over_ring_tile
    lsr
    bcc :+
    jsr show_fixed_tile_behind
:   ldy column
    jmp placed
over_ring_tile:
    lsr
    bcc :+
    jsr show_ring_tile_behind
:   ldx plain_tile
    jsr release_picture_tile
    ldy column
    jmp placed

    ; Rounding can make two edges cross, or turn a thin face over. XOR then gives the pixels between
    ; them a colour that no face here has, which is put right by the inks that the tile is known to
    ; hold. If the pattern that it starts from, in Y, is none of those, the other edge is in the cell before.
mend:
    lda pattern_ink_sets,y
    and tile_inks,x
    bne :+
    lda last_ink_set
:   ora tile_inks,x
    and #<~SEVERAL_EDGES
    sta last_ink_set
    tay
    lda menders_high,y
    beq :+
    sta pointer+1
    lda menders_low,y
    sta pointer
    jsr call_mender
:   ldy column
    lda last_ink_set
    jmp finished
call_mender:
    jmp (pointer)
.endproc

.endif

.if USES_OUTLINE

; The scan of `outline`. Faces are all the light ink, so plane 0 of a tile is what they cover.
.proc rub_out_rows
    START_ROW
next_cell:
    lax (cell),y
    bne has_tile
    lda carried
    beq passed
    lax (picture_cell),y
    beq passed
    lda #0
    sta (picture_cell),y
    beq release_covered

has_tile:
    lda (picture_cell),y
    bne over_lines
    sta (cell),y
    CHECK_GUESS
    jsr carry_past_tile
    RELEASE_TILE
passed:
    iny
    cpy scan_end_column
    bne next_cell
    END_ROW rub_out_rows

over_lines:
    sty column
    sta plain_tile
    lda #0
    sta (cell),y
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
