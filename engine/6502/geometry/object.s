; What is worked out once for an object in each picture: whether it is in view, the camera and the
; light along its own axes, and the matrix for its vertices.

.bss
show_details: .res 1            ; in bit 7

IN_BANK GEOMETRY_BANK

; In: X = `object`. Out: carry set if it is to be drawn.
; Clobbers A, X, Y, scratch, `pointer` and every working vector.
.proc prepare_object
    jsr measure_offset
    ldx #OFFSET
    jsr lengthen
    ldx #CAMERA_SLOT
    ldy #OFFSET
    jsr to_own_axes
    ; The radius is brought to the same scale.
    lda vector_high + OFFSET + 3
    lsr
    tax
    lda vector_low + OFFSET + 3
    ror
    tay
    txa
    lsr
    tax
    tya
    ror
    sec
    sbc #<(DIGITS_BIAS / 4)
    sta vector_low + LOCAL + 3
    txa
    sbc #>(DIGITS_BIAS / 4)
    sta vector_high + LOCAL + 3

    jsr measure_size
    bcs :+
    rts
:   lda screen_radius
    bne :+
    jmp place_dot
:   cmp #DETAIL_RADIUS
    ror show_details
    lda #0
    sta eye_is_refined
    lda projection
    lsr
    bcc :+
    jmp prepare_tiny
:   bit projection
    bvs :+
    jmp prepare_small
:   jmp prepare_large
.endproc

; axis_bytes = the axes of object X, as byte vectors. Keeps X. About 190 cycles.
.proc round_axes
    ROUND_AXES axis_bytes, {object_axes_low,x}, {object_axes_high,x}
    rts
.endproc

; Takes the row of AXES at element Y from the world's axes to those of `object`.
; Clobbers A, X, Y, `pointer` and LOCAL. About 1,000 cycles.
.proc rotate_row
    ldx object
    jsr to_own_axes
    ldx pointer
    jmp store_local
.endproc
