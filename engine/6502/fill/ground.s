; The ground of `solid`. Painting it takes the place of clearing the picture map.
;
; The horizon is walked like any edge, but each column of cells is filled as the walk reaches it:
; with one plain tile above the horizon, and the other below. Its position is rounded to a pixel and
; its slope to a pixel in each cell, so its cells need at most 16 different tiles, which they share.

PINNED = $FE                    ; in tile_notes: shared by more cells than a horizon has

IN_BANK FILL_BANK

; Makes fill_column go on at a label.
.macro AFTER_COLUMN label
    lda #<label
    sta after_column
    lda #>label
    sta after_column+1
.endmacro

.macro FILL_COLUMN
    lda above_tile
    jmp (above_entry)
.endmacro

; Moves Y to the next column. Out: Z set if it has left the picture map.
.macro NEXT_COLUMN
    tya
    clc
    adc column_step
    tay
    and #OTHER_MAP
.endmacro

; Aims fill_column at the walk's row. Out: carry set if that is under the view.
.macro ENTER_ROW
    ldx cell+1
    lda fill_column::above_entries - >cell_maps,x
    sta above_entry
    lda fill_column::below_entries - >cell_maps,x
    sta below_entry
    cpx view_end_page
.endmacro

; Moves the position on by a step. Out: A and carry = the position.
.macro STEP_HORIZON
    lda edge_position
    clc
    adc edge_slope
    sta edge_position
.endmacro

; Puts the horizon's tile in column Y. In: A and carry = its position.
.macro PLACE_HORIZON
    ror
    .repeat 4
        lsr
    .endrepeat
    tax
    lda horizon_tiles,x
    bne :+
    jsr make_horizon_tile
:   sta (cell),y
.endmacro

; Fills the picture map as horizon_kind, horizon_x and horizon_y say. If the picture has no tiles
; to spare, the horizon does without. Clobbers all that merge_lines does.
; Throughout the walk, Y is a column of the picture map.
.proc paint_ground
    STAGE draw
    lda #0
    sta cell
    bit horizon_kind
    bvs has_horizon
    sta horizon_column          ; which is no column, so the walk never starts
    sta above_tile
    sta column_step
    inc column_step
    lda #DARK_INK
    sta below_tile
    lda view_top_page
    sta cell+1
    bne before_walk

has_horizon:
    jsr aim_horizon
    jsr walk_to_view
    sty horizon_column
    ror first_carry
before_walk:
    lda #>fill_column
    sta above_entry+1
    sta below_entry+1
    ENTER_ROW
    AFTER_COLUMN filled_before
    ldy #OTHER_MAP
    bit column_step
    bpl :+
    ldy #OTHER_MAP + 31
:   FILL_COLUMN
filled_before:
    cpy horizon_column
    beq :+
    NEXT_COLUMN
    bne :-
    rts
:   asl first_carry
    bit horizon_is_steep
    bmi walk_steep_horizon
    FALLS_INTO walk_shallow_horizon
.endproc

; In: carry = that of the first position.
.proc walk_shallow_horizon
    AFTER_COLUMN filled
    lda edge_position
    bcc place
    bcs crossing
filled:
    STEP_HORIZON
    bcs crossing
place:
    PLACE_HORIZON
    NEXT_COLUMN
    beq done
    FILL_COLUMN
crossing:
    PLACE_HORIZON
    inc cell+1
    ENTER_ROW
    bcs fill_after_walk
    inc edge_position
    lda edge_position
    bcc place
done:
    rts
.endproc

; Fills the columns after column Y.
.proc fill_after_walk
    AFTER_COLUMN filled
filled:
    NEXT_COLUMN
    beq done
    FILL_COLUMN
done:
    rts
.endproc

; In: carry = that of the first position.
.proc walk_steep_horizon
    AFTER_COLUMN filled
    lda edge_position
step:
    bcc place
    PLACE_HORIZON
    NEXT_COLUMN
    beq fill_after_walk::done
    FILL_COLUMN
filled:
    inc edge_position
    lda edge_position
    clc
place:
    PLACE_HORIZON
    inc cell+1
    ENTER_ROW
    bcs fill_after_walk
    STEP_HORIZON
    jmp step
.endproc

; Walks on, and draws nothing, until the horizon is in the view or has left the canvas.
; In and out: Y = its column, and carry = that of its position.
.proc walk_to_view
    php
    lda view_top_page
    sec
    sbc cell+1
    tax                         ; the rows of cells to go
    beq in_view
    bcc in_view
    lda view_top_page
    sta cell+1
    plp
    bit horizon_is_steep
    bmi steep
shallow:
    bcc :+
    inc edge_position
    clc
    dex
    beq done
:   NEXT_COLUMN
    beq done
    STEP_HORIZON
    jmp shallow
steep:
    bcc :+
    inc edge_position
    NEXT_COLUMN
    beq done
:   STEP_HORIZON
    dex
    bne steep
done:
    rts
in_view:
    plp
    rts
.endproc

; Sets the variables of the walk, from the horizon's upper end. In: A = 0.
; Out: Y = its first column, and carry = that of its first position.
.proc aim_horizon
    OVERLAY above_entry, 4
    VARIABLE start_x
    VARIABLE start_y
    VARIABLE height

    .repeat HORIZON_TILES, index
        sta horizon_tiles + index
    .endrepeat
    ; X = the upper end. The ground is on the right hand, which is the left going down the screen.
    tax
    ldy #DARK_INK * INKS
    lda horizon_y+1
    sec
    sbc horizon_y
    bcs :+
    inx
    ldy #DARK_INK
    eor #$FF
    adc #1
:   sta height
    lda pair_fresh_low,y
    sta fresh_kernel
    lda pair_fresh_high,y
    sta fresh_kernel+1
    ldy horizon_y,x
    sty start_y
    lda cell_pages,y
    sta cell+1
    ldy horizon_x,x
    sty start_x
    lda cell_columns,y
    ora #OTHER_MAP
    sta horizon_column

    ; Going right, what is on the left of the screen is below. Going left, it is above.
    .assert DARK_INK = 1, error, "the numbers of the two ends serve as tiles"
    stx above_tile
    txa
    eor #1
    sta below_tile
    tay
    ldx #1
    stx column_step
    lda horizon_x,y
    sec
    sbc start_x
    bcs has_width
    eor #$FF
    adc #1
    pha
    ldx above_tile
    stx below_tile
    sty above_tile
    lda #$FF
    sta column_step
    eor start_x                 ; a walk to the left measures from the right of each cell
    sta start_x
    pla

has_width:
    cmp height
    bcc steep
    tax
    ldy height
    lsr horizon_is_steep
    jsr find_slope
    bit column_step
    bpl :+
    ora #64
:   tay
    AIM_SHALLOW shallow_masks_low, shallow_masks_high
    lda below_tile              ; in a cell's top row of pixels, it is above every sample
    sta horizon_tiles
    lda start_x
    ldx start_y
    jmp aimed
steep:
    tay
    ldx height
    sec
    ror horizon_is_steep
    jsr find_slope
    tay
    AIM_STEEP steep_masks
    bit column_step
    bpl :++
    ldx #7 * 2
:   inc row_masks+1,x
    dex
    dex
    bpl :-
:   lda start_y
    ldx start_x

aimed:
    eor edge_slope
    and #7
    eor edge_slope
    tay
    lda pixel_middles,x
    clc
    adc first_steps,y
    sta edge_position
    ldy horizon_column
    rts

; Sets edge_slope to Y / X. Out: A = that / 4, rounded down to a whole pixel in each cell.
find_slope:
    jsr divide_bytes
    sta edge_slope
    and #%11100000
    lsr
    lsr
    rts
.endproc

; A = a new tile for the position whose index is in X. Keeps Y. About 210 cycles.
.proc make_horizon_tile
    OVERLAY pointer
    VARIABLE kept_column
    VARIABLE index

    sty kept_column
    stx index
    ldy shallow_positions,x
    bit horizon_is_steep
    bpl :+
    ldy steep_positions,x
:   ldx ring_tile
    cpx ring_limit
    bcs take_slowly
    inc ring_tile
taken:
    lda #PINNED
    sta tile_notes,x
    jsr draw
    txa
    ldx index
    sta horizon_tiles,x
    ldy kept_column
    rts
draw:
    jmp (fresh_kernel)

take_slowly:
    jsr take_spare_tile
    bcc taken
    lda #1
    sta picture_is_coarse
    lda below_tile
    ldy kept_column
    rts

    ; The middle of each pixel.
shallow_positions:
    .repeat HORIZON_TILES, pixel
        .byte pixel * 8 + 4
    .endrepeat
steep_positions:
    .repeat HORIZON_TILES, pixel
        .byte pixel * 16 + 8
    .endrepeat
.endproc
