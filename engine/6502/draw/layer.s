; Layers. The filled styles use the painter's algorithm: a picture is drawn from back to front, one
; layer at a time. A layer is drawn into the empty work map, and then moved into the picture map, on
; top of what is there. It holds either lines or faces; fill/layer.s has the faces.
;
; `wire` has a single layer, and its work map becomes the picture map without a merge.

.code

; Draws a layer of lines, by the routine at A (low) and X (high), which starts with Y = 0.
.proc draw_line_layer
    STAGE draw
    sta pointer
    stx pointer+1
    IN_BLOCKS call_layer_routine
    jsr call_layer_routine
    lda style
    beq done
    FAR_CALL TILES_BANK, finish_line_layer
done:
    rts
.endproc

; Calls the routine at `pointer` with Y = 0.
.proc call_layer_routine
    ldy #0
    jmp (pointer)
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
