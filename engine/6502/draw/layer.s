; Layers. Filled styles draw a picture nearest first, one layer at a time: a layer is drawn into
; the empty work map, and then merged into the picture map behind what is there already.
;
; `wire` has a single layer, and its work map becomes the picture map without a merge.

.bss
layer_routine:   .res 2         ; what draws it
layer_has_faces: .res 1

.code

; Draws a layer of lines alone, by the routine at A (low) and X (high).
.proc draw_line_layer
    STAGE draw
    sta layer_routine
    stx layer_routine+1
    jsr run_layer_routine
    lda style
    bne finish_layer
    rts
.endproc

.proc run_layer_routine
    ldy #0
    jmp (layer_routine)
.endproc

.proc finish_layer
    STAGE draw
    FAR_CALL TILES_BANK, merge_layer
    rts
.endproc

; Clobbers A.
.proc empty_layer_bounds
    STAGE draw
    lda #$FF
    sta layer_left
    sta layer_top
    lda #0
    sta layer_right
    sta layer_bottom
    rts
.endproc
