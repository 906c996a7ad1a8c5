; What is worked out once for an object in each picture: whether it is in view, the camera and the
; light along its own axes, and the matrix for its vertices.

.bss
show_details: .res 1            ; in bit 7

IN_BANK GEOMETRY_BANK

; In: X = `object`. Out: carry set if it is to be drawn.
; Clobbers A, X, Y, scratch, `pointer` and every working vector.
.proc prepare_object
    jsr find_offset
    ldx #CAMERA_SLOT
    ldy #OFFSET
    jsr to_own_axes
    ; The radius is brought to the same scale.
    lda vector_high + OFFSET + 3
    lsr
    sta scratch
    lda vector_low + OFFSET + 3
    ror
    lsr scratch
    ror
    sec
    sbc #<(DIGITS_BIAS / 4)
    sta vector_low + LOCAL + 3
    lda scratch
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
    lda projection
    lsr
    bcc :+
    jmp prepare_tiny
:   bit projection
    bvs :+
    jmp prepare_small
:   jmp prepare_large
.endproc

; axis_bytes = the axes of object X, as byte vectors, rounded to the nearest. Keeps X. About 270 cycles.
.proc round_axes
    .repeat 9, element
        ldy object_axes_high + element * SLOTS,x
        lda object_axes_low + element * SLOTS,x
        lsr
        adc digit_fractions - 64,y
        asl
        rol
        rol
        and #%11
        clc
        adc digit_wholes - 64,y
        sta axis_bytes + element
    .endrepeat
    rts
.endproc

; Takes the three rows of AXES from the world's axes to those of `object`.
; Clobbers A, X, Y, `pointer` and LOCAL. About 2,800 cycles.
.proc rotate_rows
    ldy #AXES
next_row:
    ldx object
    jsr to_own_axes
    ldx pointer
    jsr store_local
    txa
    clc
    adc #3
    tay
    cpy #AXES + 9
    bne next_row
    rts
.endproc
