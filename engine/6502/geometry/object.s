; What is worked out once for an object in each picture: whether it is in view, the line of sight
; and the light along its own axes, and the matrix for its vertices.

.zeropage
eye_constant: .res 1            ; 64 - |EYE|^2 / 256

.bss
light_constant: .res 1          ; 64 - |LIGHT|^2 / 256, near enough
show_details:  .res 1           ; in bit 7

IN_BANK GEOMETRY_BANK

; Puts the high digits of a vector of four in eye_squares.
.macro POINT_AT_VECTOR vector
    .repeat 4, index
        lda vector_high + vector + index
        sta eye_squares + index * 2
    .endrepeat
.endmacro

; In: X = `object`. Out: carry set if it is to be drawn.
.proc prepare_object
    jsr recall_placement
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

:   ldx object
    jsr load_axes
    TRANSFORM OFFSET, 1, AXES, EYE
    LOAD_FACTOR OFFSET + 3
    STORE_FACTOR EYE + 3
.if USES_LIGHT
    bit style
    bpl :+
    jsr aim_light
:
.endif
    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    bne stretched
    POINT_AT_VECTOR EYE
    jsr measure_eye
    jmp eye_known
stretched:
    jsr far_stretch_object
    jsr lengthen_eye
    jsr measure_eye

eye_known:
    bit projection
    bvs :+
    jmp prepare_small
:   jmp prepare_large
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
    ldy side_reach
    jsr test_side
    bcc outside

test_height:
    DIGIT_MAGNITUDE vector_high + CENTRE + 1
    sta across
    lda top_slope
    SET_BYTE_FACTOR eye_squares
    lda #128
    ldy vector_high + CENTRE + 2
    ADD_BYTE_PRODUCT eye_squares
    tax
    and #$7F
    cmp across
    txa
    bcc :+
    bmi inside
:   ldy top_reach
    FALLS_INTO test_side

; Carry is set if across <= the digit in A + RADIUS * the factor in Y, give or take the rounding.
test_side:
    sta limit
    tya
    SET_BYTE_FACTOR eye_squares
    lda #3
    ldy vector_high + RADIUS
    ADD_BYTE_PRODUCT eye_squares
    clc
    adc limit
    bcs inside
    sbc #128 - 1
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

; Makes a vector of four as long as a byte vector may be, and puts its high digits in eye_squares.
.macro LENGTHEN vector
    .local measure, long_enough
    ldx #8                      ; it may be nothing at all
measure:
    POINT_AT_VECTOR vector
    ADD_WHOLE_SQUARES eye_squares, 4
    cmp #12
    bcs long_enough
    .repeat 4, index
        DOUBLE_DIGITS vector_low + vector + index, vector_high + vector + index
    .endrepeat
    dex
    bmi long_enough
    jmp measure
long_enough:
.endmacro

; Turning keeps a length, so this serves for EYE too, unless the object is stretched.
.proc lengthen_offset
    LENGTHEN OFFSET
    rts
.endproc

.proc lengthen_eye
    LENGTHEN EYE
    rts
.endproc

; Sets eye_constant for the vector in eye_squares.
.proc measure_eye
    SUM_SQUARES eye_squares, 4
    lsr scratch
    lsr scratch
    adc scratch                 ; the carry rounds
    eor #$FF
    sec
    adc #64
    bcs :+
    lda #0
:   sta eye_constant
    rts
.endproc

.if USES_LIGHT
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
    FALLS_INTO measure_light
.endproc

; Sets light_constant for the vector in light_squares.
.proc measure_light
    ADD_WHOLE_SQUARES light_squares, 3
    eor #$FF
    sec
    adc #63
    bcs :+
    lda #0
:   sta light_constant
    rts
.endproc
.endif
