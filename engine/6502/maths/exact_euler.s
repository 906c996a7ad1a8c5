; The rotation of euler.s, with sines that are interpolated between the table's steps.
;
; A step is 0.003 radians. That is a fraction of a pixel across a distant object, but many pixels at
; an edge that passes close to the camera. So the camera and large objects come here.

STEP_ANGLES = $10000 / SINE_STEPS

OVERLAY_VECTORS vector_low, SPARE, SHRINK
VARIABLE rotation_angles, 3 * 2 ; a, b and c

IN_BANK GEOMETRY_BANK

; Sets the axes of object X to the rotation by its angles, each element to within 0.0005.
; Keeps X. Clobbers as exact_rotation does.
.proc exact_euler_axes
    .repeat 3, axis
        .repeat 2, index
            lda object_angles + (axis * 3 + 1 + index) * SLOTS,x
            sta rotation_angles + axis * 2 + index
        .endrepeat
    .endrepeat
    txa
    pha
    jsr exact_rotation
    pla
    tax
    .repeat 9, element
        lda vector_low + AXES + element
        sta object_axes_low + element * SLOTS,x
        lda vector_high + AXES + element
        sta object_axes_high + element * SLOTS,x
    .endrepeat
    rts
.endproc

; AXES = the rotation by rotation_angles.
; Clobbers A, X, Y, scratch, eye_squares, VIEWED, SPARE, EYE and SHRINK.
; About 2,200 cycles, or 900 if a is 0, as it is for an upright object or a camera with no roll.
.proc exact_rotation
    angle_a = rotation_angles
    angle_b = rotation_angles + 2
    angle_c = rotation_angles + 4
    OVERLAY scratch
    VARIABLE middle, 2
    VARIABLE low_byte
    VARIABLE sine, 2            ; pointers into the table
    VARIABLE cosine, 2

    ; Elements of VIEWED. Each of the first three is a half sine, and the next is its half cosine.
    AHEAD  = VIEWED             ; at `middle` + b
    BEHIND = VIEWED + 2         ; at `middle` - b
    AT     = VIEWED + 4
    TERMS  = VIEWED + 6         ; of q, while those of p are in AT

    ; Element `result` = `first` + or - `second`, + a constant.
    .macro COMBINE first, start, operation, second, result, constant
        start
        lda vector_low + first
        operation vector_low + second
        .ifblank constant
            sta vector_low + result
            lda vector_high + first
            operation vector_high + second
        .else
            tax
            lda vector_high + first
            operation vector_high + second
            tay
            clc
            txa
            adc #<(constant)
            sta vector_low + result
            tya
            adc #>(constant)
        .endif
        sta vector_high + result
    .endmacro

    .macro STRADDLE_ANGLE angle
        lda angle
        ldy angle+1
        jsr straddle
    .endmacro

    .macro LOOK_UP_ANGLE angle
        lda angle
        ldy angle+1
        ldx #AT
        jsr look_up
    .endmacro

    ; Element `result` = minus twice the half sine in AT.
    .macro MINUS_SINE result
        asl vector_low + AT
        rol vector_high + AT
        NEGATE_DIGITS vector_low + AT, vector_high + AT, vector_low + result, vector_high + result
    .endmacro

    STRADDLE_ANGLE angle_c
    COMBINE AHEAD + 1, clc, adc, BEHIND + 1, AXES
    COMBINE AHEAD, clc, adc, BEHIND, AXES + 3
    LOOK_UP_ANGLE angle_b
    MINUS_SINE AXES + 6
    lda angle_a
    ora angle_a+1
    beq upright
    jmp tilted

upright:
    COMBINE AHEAD, sec, sbc, BEHIND, AXES + 2, DIGITS_BIAS
    COMBINE BEHIND + 1, sec, sbc, AHEAD + 1, AXES + 5, DIGITS_BIAS
    COMBINE AT + 1, clc, adc, AT + 1, AXES + 8
    LOOK_UP_ANGLE angle_c
    MINUS_SINE AXES + 1
    COMBINE AT + 1, clc, adc, AT + 1, AXES + 4
    lda #<DIGITS_BIAS
    sta vector_low + AXES + 7
    sta vector_high + AXES + 7
    rts

tilted:
    STRADDLE_ANGLE angle_a
    COMBINE AHEAD, clc, adc, BEHIND, AXES + 7
    COMBINE AHEAD + 1, clc, adc, BEHIND + 1, AXES + 8

    ; The other four are sums and differences of four terms, in q = a - c and p = a + c.
    sec
    lda angle_a
    sbc angle_c
    tax
    lda angle_a+1
    sbc angle_c+1
    jsr find_terms
    .repeat 2, index
        LOAD_FACTOR AT + index
        STORE_FACTOR TERMS + index
    .endrepeat
    ; Half a turn more of both p and b gives (sb - 1) in place of (sb + 1).
    lda angle_b+1
    eor #$80
    sta angle_b+1
    clc
    lda angle_a
    adc angle_c
    tax
    lda angle_a+1
    adc angle_c+1
    eor #$80
    jsr find_terms
    COMBINE AT, clc, adc, TERMS, AXES + 1
    COMBINE AT, sec, sbc, TERMS, AXES + 5, DIGITS_BIAS
    COMBINE TERMS + 1, sec, sbc, AT + 1, AXES + 4, DIGITS_BIAS
    COMBINE TERMS + 1, clc, adc, AT + 1, AXES + 2
    rts

; AT = (sb + 1) sin m / 2 and (sb + 1) cos m / 2, for the angle m in X (low) and A (high).
find_terms:
    .macro ADD_HALF_DIFFERENCE first, second, result
        sec
        lda vector_low + first
        sbc vector_low + second
        sta low_byte
        lda vector_high + first
        sbc vector_high + second
        cmp #$80
        ror
        tay
        lda low_byte
        ror
        adc vector_low + result
        sta vector_low + result
        tya
        adc vector_high + result
        sta vector_high + result
    .endmacro

    tay
    txa
    jsr straddle
    LOOK_UP_ANGLE middle
    ADD_HALF_DIFFERENCE BEHIND + 1, AHEAD + 1, AT
    ADD_HALF_DIFFERENCE AHEAD, BEHIND, AT + 1
    rts

; Sets `middle` to the angle in A (low) and Y (high), and looks up AHEAD and BEHIND.
straddle:
    sta middle
    sty middle+1
    clc
    adc angle_b
    tax
    tya
    adc angle_b+1
    tay
    txa
    ldx #AHEAD
    jsr look_up
    sec
    lda middle
    sbc angle_b
    tax
    lda middle+1
    sbc angle_b+1
    tay
    txa
    ldx #BEHIND
    FALLS_INTO look_up

; Elements X and X + 1 = half the sine and half the cosine of the angle in A (low) and Y (high).
; Past a step by d, the sine is greater by d times the cosine, and the cosine less by d times the sine.
look_up:
    ; In: Y = the high byte of the other function, which has 64 added where a byte vector has 128.
    .macro INTERPOLATE entry, element, sums, differences
        lda (sums),y
        sec
        sbc (differences),y
        ldy #0
        bcs :+
        adc (entry),y
        sta vector_low + element,x
        lda #$FF
        bne :++
    :   clc
        adc (entry),y
        sta vector_low + element,x
        tya
    :   iny
        adc (entry),y
        sta vector_high + element,x
    .endmacro

    sty sine+1
    tay
    .repeat 4
        lsr sine+1
        ror
    .endrepeat
    and #STEP_BITS
    sta sine
    sta cosine
    lda sine+1
    ora #>half_sines
    sta sine+1
    clc
    adc #COSINE_PAGES
    sta cosine+1
    tya
    and #STEP_ANGLES - 1
    tay
    lda step_fractions,y
    sta eye_squares
    lda step_fractions + STEP_ANGLES,y
    sta eye_squares + 2
    ldy #1
    lda (cosine),y
    tay
    INTERPOLATE sine, 0, eye_squares, eye_squares + 2
    tay
    INTERPOLATE cosine, 1, eye_squares + 2, eye_squares
    rts
.endproc
