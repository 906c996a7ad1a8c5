; Drawing a layer of faces, and drawing it again in strips if it has too many tiles.
;
; Half a face cannot be filled, but each column of pixels is filled on its own. So the layer is
; drawn once for each narrow strip, with the trash tile in every cell outside it.

; All the cells of a strip, and the longest line, must fit in the ring that a game leaves.
STRIP_WIDTH = 2 + 2 * (END_TILE - FIRST_TILE >= 176)

.bss
layer_stack: .res 1
layer_bank:  .res 1
strip:       .res 1             ; its first column; negative while the layer is drawn whole

.code

; Draws a layer of faces, by the routine at A (low) and X (high).
.proc draw_face_layer
    sta layer_routine
    stx layer_routine+1
    tsx
    stx layer_stack
    lda current_bank
    sta layer_bank
    lda #$FF
    sta strip
    sta layer_has_faces
    jsr run_face_routine
    lda #0
    sta strip                   ; a merge cannot be abandoned
    jsr finish_layer
    lda #0
    sta layer_has_faces
    rts
.endproc

.proc run_face_routine
    lda #0
    sta uncovered_tile
    jmp run_layer_routine
.endproc

; Comes here from any depth inside draw_face_layer, and returns from it.
.proc redraw_in_strips
    STAGE draw
    ldx layer_stack
    txs
    lda layer_bank
    jsr switch_bank
    lda #0
    sta queued
    sta strip
next_strip:
    lda #TRASH_TILE
    ldx #0
    ldy #32
    jsr fill_work_columns
    lda #0
    ldx strip
    ldy #STRIP_WIDTH
    jsr fill_work_columns
    jsr empty_layer_bounds
    jsr run_face_routine
    lda strip
    asl
    asl
    asl
    sta layer_left
    ora #STRIP_WIDTH * 8 - 1
    sta layer_right
    jsr finish_layer
    lda strip
    clc
    adc #STRIP_WIDTH
    sta strip
    cmp #32
    bcc next_strip

    lda #0
    sta layer_has_faces
    tax
    ldy #32
    FALLS_INTO fill_work_columns
.endproc

; Puts tile A in Y columns of the work map from column X, down to the bottom of the view.
.proc fill_work_columns
    tile  = scratch
    count = scratch + 1

    sta tile
    sty count
    txa
    ora work_map
    sta pointer
    ldx #>cell_maps
next_row:
    stx pointer+1
    lda tile
    ldy count
:   dey
    sta (pointer),y
    bne :-
    inx
    cpx view_end_page
    bne next_row
    rts
.endproc

; Takes out of the queue whatever lies wholly to one side of the strip.
.proc keep_to_strip
    sides = scratch

    ldy queued
    beq done
next_entry:
    ldx queue_from - 1,y
    jsr find_side
    sta sides
    ldx queue_to - 1,y
    jsr find_side
    and sides
    beq kept
    dec queued
    ldx queued
    .repeat 3, field
        lda queue_from + field * QUEUE_LENGTH,x
        sta queue_from + field * QUEUE_LENGTH - 1,y
    .endrepeat
kept:
    dey
    bne next_entry
done:
    rts

; A = 1 if vertex X is left of the strip, 2 if it is right of it, or else 0.
find_side:
    lda vertex_x,x
    tax
    lda cell_columns,x
    sec
    sbc strip
    bcc :+
    cmp #STRIP_WIDTH
    lda #0
    rol
    asl
    rts
:   lda #1
    rts
.endproc
