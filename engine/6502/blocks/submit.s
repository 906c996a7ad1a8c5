; Beginning a picture in blocks, and handing it to the interrupts.

.code

; Clears the buffer, unless draw_ground is going to fill it.
.proc begin_picture
.if HAS_GROUND
    rts
.else
    jmp draw_background
.endif
.endproc

IN_BANK TILES_BANK

; Leaves the picture to the next IRQ under the view, and turns to the other buffer.
.proc submit_picture
    STAGE clear
.if HAS_GAME
    lda listed_lines
    beq :+
    jsr draw_listed_lines
:
.endif
.if USES_VIEW_TEXT && HAS_FONT
    jsr far_draw_listed_texts
.endif
    jsr wait_for_flip
    lda drawn_buffer
    sta sent_buffer
    eor #SECOND_BUFFER
    sta drawn_buffer
    beq :+
    lda #1
:   clc
    adc #>buffer_columns
    sta block_columns+1

    lda picture_time
    sta waiting_time
    lda picture_time+1
    sta waiting_time+1
    lda #0
    sta waiting_is_coarse
.if HAS_GAME
    jsr leave_frame_for_rows
.endif
.if HAS_SPRITES
    jsr submit_sprites
    beq :+
    jsr wait_for_early_band
    jsr show_waiting_sprites
:
.endif
    inc picture_waiting
    rts
.endproc

.if HAS_GAME

; A frame with a picture to upload has no time for the palette or a status row. So while one is
; waiting, two frames together never have pictures.
.proc leave_frame_for_rows
    STAGE wait
    lda rows_to_send
    beq done
:   lda frame_had_upload
    bne :-
done:
    rts
.endproc

.endif

.if HAS_SPRITES

; Waits until there is time to write the picture's sprites before this frame's last IRQ. They then
; reach OAM in the same NMI as the picture reaches the screen.
.proc wait_for_early_band
    STAGE wait
    ; A band has time to place three sprites, or to hide sixteen.
    lda waiting_sprites
    and #<~LIST_WAITS
    lsr
    lsr
    clc
    adc #4
:   ldx bands_to_come
    bne done
    cmp bands_left
    bcs :-
done:
    rts
.endproc

.endif
