; Handing a finished picture to the interrupts.
;
; There are two nametables and two pattern tables. One pair is on screen while the other is filled.

.bss
; The columns that have anything in them: in the picture map, in the nametable on screen, and in
; the one behind it. Left is more than right if none has.
picture_left:  .res 1
front_left:    .res 1
back_left:     .res 1
picture_right: .res 1
front_right:   .res 1
back_right:    .res 1

waiting_time:      .res 2       ; picture_time, for the picture that is waiting
waiting_is_coarse: .res 1

IN_BANK TILES_BANK

; Waits until the last picture is on the screen, and leaves this one for the interrupts to upload.
; Clobbers all that drawing does.
.proc submit_picture
    STAGE clear
    OVERLAY scratch
    VARIABLE first_column

    IN_BLOCKS blocks::submit_picture
    lda style
    bne merged
    lda picture_is_claimed
    beq :+
    jsr merge_lines
    jmp merged
:   jsr swap_maps
merged:
.if HAS_GAME && USES_FILL
    jsr place_held_lines
.endif
    jsr claim_picture_map
.if USES_VIEW_TEXT && HAS_FONT
    jsr far_draw_listed_texts
.endif
    jsr wait_for_flip

    ; Send the columns that have something in them now, or had in the back nametable.
    lda picture_left
    cmp back_left
    bcc :+
    lda back_left
:   sta first_column
    ora work_map
    eor #OTHER_MAP
    sta upload_column
    lda picture_right
    cmp back_right
    bcs :+
    lda back_right
:   sec
    sbc first_column
    bcs :+
    lda #$FF
:   tax
    inx
    stx columns_left
    lda front_left
    sta back_left
    lda front_right
    sta back_right
    lda picture_left
    sta front_left
    lda picture_right
    sta front_right

    lda work_map
    eor #OTHER_MAP
    eor view_address
    sta column_to_address
    lda ppu_ctrl
    eor #CTRL_TILE_TABLE
    and #CTRL_TILE_TABLE
    lsr
    lsr
    tax
    ora view_address+1
    sta back_nametable
    txa
    lsr
    lsr
    sta back_table

    ; Tiles go in pairs, and in two runs if they go round the ring.
    ldx ring_tile
    lda tiles_are_listed
    bne :+
    ldx next_tile
:   inx
    txa
    and #%11111110
    cmp #END_TILE
    bcc :+
    lda #FIRST_TILE
:   sta ring_tile
    ldx picture_first
    stx upload_tile
    cmp picture_first
    bcs :+
    sbc #FIRST_TILE - 1
    lsr
    sta pairs_after_turn
    lda #END_TILE
    sec
:   sbc picture_first
    lsr
    sta pairs_left
    clc
    adc pairs_after_turn
    jsr plan_sharing

    lda picture_time
    sta waiting_time
    lda picture_time+1
    sta waiting_time+1
    lda picture_is_coarse
    sta waiting_is_coarse
.if HAS_SPRITES
    jsr submit_sprites
.endif
    inc picture_waiting
    rts
.endproc

; Waits until the waiting picture's cell map has been sent. Clobbers A.
.proc wait_for_columns
    STAGE wait
:   lda columns_left
    bne :-
    rts
.endproc

; Clears the picture map of the last picture, once that has been sent, unless this one has it.
; In `solid` it paints the ground instead, if any shows. Clobbers all that merge_lines does.
.proc claim_picture_map
    STAGE clear
    lda picture_is_claimed
    bne done
    inc picture_is_claimed
    jsr reset_eviction
    jsr wait_for_columns
.if USES_SOLID && HAS_GROUND
    bit style
    bpl :+
    lda horizon_kind
    beq :+
    lda #0
    sta picture_left
    lda #31
    sta picture_right
    jmp far_paint_ground
:
.endif
    lda picture_right
    sec
    sbc picture_left
    bcc done
    tay
    lda picture_left
    ora work_map
    eor #OTHER_MAP
    tax
    lda #$FF
    sta picture_left
    lda #0
    sta picture_right
    jmp (view_clear_columns)
done:
    rts
.endproc

; Makes the picture wide enough for the layer. Clobbers A and X.
.proc widen_picture
    STAGE clear
    ldx layer_right
    cpx layer_left
    bcc done
    lda cell_columns,x
    cmp picture_right
    bcc :+
    sta picture_right
:   ldx layer_left
    lda cell_columns,x
    cmp picture_left
    bcs done
    sta picture_left
done:
    rts
.endproc

.code

; Waits until no picture is waiting to be shown. Clobbers A.
.proc wait_for_flip
    STAGE wait
:   lda picture_waiting
    bne :-
    rts
.endproc
