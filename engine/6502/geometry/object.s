; All that is worked out once for an object: whether it is in view, the line of sight and the
; light along its own axes, and the matrix for its vertices.

.zeropage
eye_constant: .res 1            ; 64 - |EYE|^2 / 256

.bss
screen_radius: .res 1           ; pixels
show_details:  .res 1           ; in bit 7

IN_BANK GEOMETRY_BANK

; In: X = `object`. Out: carry set if it is to be drawn.
.proc prepare_object
    jsr measure_offset
    TRANSFORM OFFSET, 1, CAMERA, CENTRE
    jsr test_view
    bcs :+
    rts
:   jsr measure_size
    lda screen_radius
    bne :+
    jmp place_dot
:   cmp #DETAIL_RADIUS
    ror show_details

    ldx object
    jsr load_axes
    TRANSFORM OFFSET, 1, AXES, EYE
    lda vector_low + RADIUS
    sta vector_low + EYE + 3
    lda vector_high + RADIUS
    sta vector_high + EYE + 3
.if USES_SOLID
    bit style
    bpl :+
    jsr aim_light
:
.endif
    .repeat 3, row
        TRANSFORM CAMERA + row, 3, AXES, VIEWED + row * 3
    .endrepeat
    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq :+
    jsr stretch_object
:   jsr aim_eye

    bit projection
    bvs large
    jsr prepare_small
    sec
    rts
large:
    jsr prepare_large
    sec
    rts
.endproc

; A = the magnitude of a high digit.
.macro DIGIT_MAGNITUDE digit
    lda digit
    eor #$80
    bpl :+
    eor #$FF
    clc
    adc #1
:
.endmacro

; Carry is clear if the object's sphere lies wholly outside the view. High digits are enough.
.proc test_view
    across = scratch
    limit  = scratch + 1

    lda vector_high + RADIUS
    and #$7F
    sec
    adc vector_high + CENTRE + 2
    bcs :+
    bpl outside                 ; behind the camera
:
    DIGIT_MAGNITUDE vector_high + CENTRE
    sta across
    ora #$80
    cmp vector_high + CENTRE + 2
    bcc test_height
    lda vector_high + CENTRE + 2
    sta limit
    lda side_reach+1
    ldy side_reach
    jsr test_side
    bcc outside

test_height:
    DIGIT_MAGNITUDE vector_high + CENTRE + 1
    sta across
    ; The middle quarter is inside any view.
    cmp #32
    bcs :+
    asl
    asl
    ora #$80
    cmp vector_high + CENTRE + 2
    bcc inside
:   lda top_slope+1
    ldy top_slope
    ldx #CENTRE + 2
    jsr multiply
    sta limit
    lda top_reach+1
    ldy top_reach
    ; falls through

; Carry is set if across <= limit + RADIUS * the factor in A, Y, give or take the rounding.
test_side:
    ldx #RADIUS
    jsr multiply
    and #$7F
    clc
    adc limit
    bcs inside
    sbc #128 - 2 - 1
    bcc outside
    cmp across
    rts
inside:
    sec
    rts
outside:
    clc
    rts
.endproc

; Makes EYE as long as a byte vector may be, and points at its high digits.
.proc aim_eye
    tries = scratch + 1
    whole = scratch + 2

    lda #8
    sta tries
measure:
    .repeat 4, index
        lda vector_high + EYE + index
        sta eye_squares + index * 2
    .endrepeat
    SUM_SQUARES eye_squares, 4
    cmp #12
    bcs long_enough
    dec tries
    bmi long_enough
    ldx #3
:   asl vector_low + EYE,x
    rol vector_high + EYE,x
    FROM_DIGITS {vector_low + EYE,x}, {vector_high + EYE,x}, {vector_low + EYE,x}, {vector_high + EYE,x}
    dex
    bpl :-
    bmi measure
long_enough:
    sta whole
    lda scratch
    lsr
    lsr
    adc whole                   ; the carry rounds
    eor #$FF
    sec
    adc #64
    bcs :+
    lda #0
:   sta eye_constant
    rts
.endproc

.if USES_SOLID
; LIGHT = the way that the light travels, along the object's axes, as long as a byte vector.
.proc aim_light
    .repeat 3, axis
        lda light_high + axis
        ldy light_low + axis
        ldx #AXES + axis * 3
        jsr add_scaled
    .endrepeat
    ldx #LIGHT
    jsr store_sum
    .repeat 3, axis
        lda vector_high + LIGHT + axis
        sta light_squares + axis * 2
    .endrepeat
    rts
.endproc
.endif
