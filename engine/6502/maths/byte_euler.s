; The rotation of euler.s in bytes, for tiny objects. Each sum of angles is taken in 16 bits and
; rounded on its own, so the object still rotates in steps too small to see.

OVERLAY_VECTORS vector_high, VIEWED, VIEWED
VARIABLE axis_bytes, 9          ; three rows, each a byte vector

; Into the table of half sines, which has 256 steps to the turn and 64 added to each.
byte_sine          = half_sine_bytes
byte_cosine        = half_sine_bytes + 64
byte_minus_sine    = half_sine_bytes + 128
byte_minus_cosine  = half_sine_bytes + 192

IN_BANK GEOMETRY_BANK

; axis_bytes = the rotation by the angles of object X.
; Clobbers SPARE, EYE and SHRINK. About 400 cycles.
.proc euler_axis_bytes
    OVERLAY_VECTORS vector_low, SPARE, SHRINK
    VARIABLE angle_a, 2
    VARIABLE angle_b, 2
    VARIABLE angle_c, 2
    VARIABLE mixed, 2
    OVERLAY scratch
    VARIABLE p_sines
    VARIABLE p_cosines
    VARIABLE q_sines
    VARIABLE q_cosines

    ; X = the step at angle + b, and Y = the step at angle - b. Carry ends clear.
    .macro STRADDLE_STEPS angle
        lda angle
        adc angle_b
        lda angle+1
        adc angle_b+1
        tax
        lda angle
        cmp angle_b
        lda angle+1
        sbc angle_b+1
        tay
        clc
    .endmacro

    ; result = (the entry at X + the entry at Y) / 2. Carry is clear before and after.
    .macro HALF_SUM at_x, at_y, result
        lda at_x,x
        adc at_y,y
        alr #%11111110
        sta result
    .endmacro

    ; result += the entry at X, and becomes a plain signed byte.
    .macro ADD_ENTRY at_x, result
        lda result
        adc at_x,x
        eor #$80
        sta result
    .endmacro

    .macro ELEMENT_FROM_TERMS first, start, operation, second, element
        lda first
        start
        operation second
        ; Six roundings can take an element that is nearly 1 past the end of a byte.
        bvc :+
        lda #126
        bcc :+
        lda #<-126
    :   eor #$80
        sta axis_bytes + element
    .endmacro

    .repeat 3, axis
        .repeat 2, index
            lda object_angles + (axis * 3 + 1 + index) * SLOTS,x
            sta angle_a + axis * 2 + index
        .endrepeat
    .endrepeat

    ldx angle_b+1
    lda byte_minus_sine,x
    asl
    sta axis_bytes + 6

    STRADDLE_STEPS angle_c
    .repeat 2, row
        lda byte_cosine - row * 64,x
        adc byte_cosine - row * 64,y
        sta axis_bytes + row * 3
    .endrepeat
    STRADDLE_STEPS angle_a
    .repeat 2, column
        lda byte_sine + column * 64,x
        adc byte_sine + column * 64,y
        sta axis_bytes + 7 + column
    .endrepeat

    lda angle_a
    adc angle_c
    sta mixed
    lda angle_a+1
    adc angle_c+1
    sta mixed+1
    STRADDLE_STEPS mixed
    HALF_SUM byte_minus_cosine, byte_cosine, p_sines
    HALF_SUM byte_minus_sine, byte_sine, p_cosines
    ldx mixed+1
    ADD_ENTRY byte_minus_sine, p_sines                  ; (sb - 1) sin p / 2
    ADD_ENTRY byte_cosine, p_cosines                    ; (1 - sb) cos p / 2

    lda angle_a
    sbc angle_c
    sta mixed
    lda angle_a+1
    sbc angle_c+1
    sta mixed+1
    STRADDLE_STEPS mixed
    HALF_SUM byte_minus_cosine, byte_cosine, q_sines
    HALF_SUM byte_sine, byte_minus_sine, q_cosines
    ldx mixed+1
    ADD_ENTRY byte_sine, q_sines                        ; (sb + 1) sin q / 2
    ADD_ENTRY byte_cosine, q_cosines                    ; (sb + 1) cos q / 2

    ELEMENT_FROM_TERMS p_sines, clc, adc, q_sines, 1
    ELEMENT_FROM_TERMS p_sines, sec, sbc, q_sines, 5
    ELEMENT_FROM_TERMS q_cosines, clc, adc, p_cosines, 4
    ELEMENT_FROM_TERMS q_cosines, sec, sbc, p_cosines, 2
    rts
.endproc
