; Turning an object about its own axes.
;
; Each turn is a small rotation of two of the three axes. Rounding would slowly bend them, so every
; eighth turn makes them unit length and square again.

.export set_angles, pitch, roll, yaw

; While an object is being turned, its axes are working vectors. Side is -X, and nose is -Y.
X_AXIS = AXES
Y_AXIS = AXES + 3
Z_AXIS = AXES + 6

TURN_COUNT   = %111             ; in object_flags
LARGEST_STEP = 2048             ; 11 degrees, up to which two terms of each series are enough

slot = scratch + 7

; In: point = the angles about world X, Y and Z, as in the manifest.
.proc set_angles
    .repeat 3, axis
        lda point + axis * 2
        sta object_angles + (axis * 3 + 1) * SLOTS,x
        lda point + axis * 2 + 1
        sta object_angles + (axis * 3 + 2) * SLOTS,x
    .endrepeat
    lda object_flags,x
    ora #OBJECT_TURNED
    sta object_flags,x
    and #OBJECT_SPINS
    bne :+
    ; Not left until it is drawn: the scene goes on adding spin to a slot whose first object spun.
    jsr store_turned_axes
    jmp note_new_axes
:   rts
.endproc

; Makes the stored axes of object X those of its angles, if these are newer. Keeps X.
.proc settle_axes
    lda object_flags,x
    and #OBJECT_TURNED
    beq :+
    jmp store_turned_axes
:   rts
.endproc

; From now on, object X goes by its stored axes, and no longer spins.
.proc note_new_axes
    lda object_flags,x
    and #<~(OBJECT_TURNED | OBJECT_SPINS)
    sta object_flags,x
    cpx #CAMERA_SLOT
    bne :+
    stx camera_turned
.if CAMERA_SPINS
    lda #0
    sta camera_spin
    sta camera_spin+1
    sta camera_spin+2
.endif
:   rts
.endproc

; Loads the three axes of object X, and sets `slot`.
.proc load_frame
    jsr settle_axes
    stx slot
    .repeat 9, element
        lda object_axes_low + element * SLOTS,x
        sta vector_low + AXES + element .mod 3 * 3 + element / 3
        lda object_axes_high + element * SLOTS,x
        sta vector_high + AXES + element .mod 3 * 3 + element / 3
    .endrepeat
    rts
.endproc

.proc store_frame
    ldx slot
    .repeat 9, element
        lda vector_low + AXES + element .mod 3 * 3 + element / 3
        sta object_axes_low + element * SLOTS,x
        lda vector_high + AXES + element .mod 3 * 3 + element / 3
        sta object_axes_high + element * SLOTS,x
    .endrepeat
    jmp note_new_axes
.endproc

turn_angle = vector_low + VIEWED
turn_from  = turn_angle + 2     ; the axis that turns toward the other
turn_to    = turn_angle + 3

.macro TURN_BETWEEN from, to
    cpy #0
    bne :+
    cmp #0
    bne :+
    rts
:   pha
    tya
    pha
    jsr load_frame
    ldx #from
    ldy #to
    jmp turn
.endmacro

; In: A, Y = a signed angle, 65536 to the turn. Positive lifts the nose.
.proc pitch
    TURN_BETWEEN Z_AXIS, Y_AXIS
.endproc

; Positive drops the right side.
.proc roll
    TURN_BETWEEN X_AXIS, Z_AXIS
.endproc

; Positive swings the nose to the right.
.proc yaw
    TURN_BETWEEN Y_AXIS, X_AXIS
.endproc

; Turns axis X toward axis Y, by the angle on the stack.
.proc turn
    pla
    sta turn_angle+1
    pla
    sta turn_angle
    bit turn_angle+1
    bpl positive
    jsr negate_angle
    stx turn_to
    sty turn_from
    jmp next_step
positive:
    stx turn_from
    sty turn_to
next_step:
    lda turn_angle+1
    cmp #>LARGEST_STEP
    bcc last_step
    sbc #>LARGEST_STEP
    sta turn_angle+1
    lda #<LARGEST_STEP
    ldy #>LARGEST_STEP
    jsr turn_step
    jmp next_step
last_step:
    tay
    ora turn_angle
    beq :+
    lda turn_angle
    jsr turn_step

:   ldx slot
    lda object_flags,x
    and #TURN_COUNT
    cmp #TURN_COUNT
    bcs tidy
    inc object_flags,x
    jmp store_frame
tidy:
    eor object_flags,x
    sta object_flags,x
    jsr square_frame
    jmp store_frame

negate_angle:
    sec
    lda #0
    sbc turn_angle
    sta turn_angle
    lda #0
    sbc turn_angle+1
    sta turn_angle+1
    rts
.endproc

; from += (cos - 1) from + sin to, and to += (cos - 1) to - sin from, for the angle in A, Y.
; Both factors are taken four times over, so that the plain sum is the change to the last bit.
.proc turn_step
    part   = scratch
    sine   = scratch + 2
    cosine = scratch + 4

    ; sine = angle * 2 pi, as 6 + 1/4 + 1/32
    sta part
    sty part+1
    asl
    sta sine
    tya
    rol
    sta sine+1
    jsr add_part
    asl sine
    rol sine+1
    ldx #2
    jsr add_halved_part
    ldx #3
    jsr add_halved_part

    ; cosine = -angle^2 / 2, and sine -= angle^3 / 6
    TO_DIGITS sine, sine+1, vector_low + SPARE, vector_high + SPARE
    ldy vector_low + SPARE
    ldx #SPARE
    jsr add_product
    jsr take_plain_sum
    bpl :+
    lda #0
    tay
:   lsr
    sta part+1
    tya
    ror
    sta part
    sec
    lda #<DIGITS_BIAS
    sbc part
    sta cosine
    lda #>DIGITS_BIAS
    sbc part+1
    sta cosine+1
    ; That is sine * part / 196608, and at most 83, so bytes are enough.
    lda part
    .repeat 3
        lsr part+1
        ror
    .endrepeat
    ldy #171                    ; two thirds
    jsr multiply_unsigned
    asl sine
    rol sine+1
    asl sine
    rol sine+1
    ldy sine+1
    jsr multiply_unsigned
    sta part
    sec
    lda vector_low + SPARE
    sbc part
    sta sine
    lda vector_high + SPARE
    sbc #0
    sta sine+1

    ; The old `from`, negated.
    ldx turn_from
    .repeat 3, index
        sec
        lda #<(2 * DIGITS_BIAS)
        sbc vector_low + index,x
        sta vector_low + SPARE + index
        lda #>(2 * DIGITS_BIAS)
        sbc vector_high + index,x
        sta vector_high + SPARE + index
    .endrepeat

    ldx turn_to
    lda turn_from
    jsr change_axis
    ldx #SPARE
    lda turn_to
    FALLS_INTO change_axis

; Axis A += cosine * itself + sine * vector X.
change_axis:
    pha
    lda sine+1
    ldy sine
    jsr add_scaled
    pla
    tax
    lda cosine+1
    ldy cosine
    jmp add_to_vector

add_halved_part:
    lsr part+1
    ror part
    dex
    bne add_halved_part
add_part:
    clc
    lda sine
    adc part
    sta sine
    lda sine+1
    adc part+1
    sta sine+1
    rts
.endproc

; Vector X += the plain sum, after adding itself times the factor in A, Y to that.
.proc add_to_vector
    jsr add_scaled
add_sum:
    .repeat 3, index
        ADD_CONSTANT $10000 - EMPTY_SUM, sum_low + index, sum_high + index, sum_low + index, sum_high + index
        clc
        lda sum_low + index
        adc vector_low + index,x
        sta vector_low + index,x
        lda sum_high + index
        adc vector_high + index,x
        sta vector_high + index,x
    .endrepeat
    jmp clear_sum
.endproc

; Makes Y a unit vector, Z a unit vector square to it, and X their cross product.
.proc square_frame
    ldx #Y_AXIS
    jsr normalise
    ldx #Y_AXIS
    ldy #Z_AXIS
    jsr add_dot
    ldx #4
    jsr negated_sum
    ldx #Y_AXIS
    jsr add_scaled
    ldx #Z_AXIS
    jsr add_to_vector::add_sum
    jsr normalise

    .repeat 3, index
        LOAD_FACTOR Y_AXIS + (index + 1) .mod 3
        ldx #Z_AXIS + (index + 2) .mod 3
        jsr add_product
        sec
        lda #<(2 * DIGITS_BIAS)
        sbc vector_low + Y_AXIS + (index + 2) .mod 3
        tay
        lda #>(2 * DIGITS_BIAS)
        sbc vector_high + Y_AXIS + (index + 2) .mod 3
        ldx #Z_AXIS + (index + 1) .mod 3
        jsr multiply
        STORE_FACTOR X_AXIS + index
    .endrepeat
    rts

; Vector X += itself * (1 - its square) / 2, which is enough when it is nearly right.
normalise:
    txa
    pha
    tay
    jsr add_dot
    lda sum_high
    sec
    sbc #>(ONE / 4)
    sta sum_high
    ldx #3
    jsr negated_sum
    sta scratch
    pla
    tax
    lda scratch
    jmp add_to_vector

; A, Y = minus the sum, doubled X times, as a factor.
negated_sum:
    jsr take_plain_sum
    sty scratch
:   asl scratch
    rol
    dex
    bne :-
    sta scratch+1
    sec
    lda #<DIGITS_BIAS
    sbc scratch
    tay
    lda #>DIGITS_BIAS
    sbc scratch+1
    rts
.endproc

; Adds the dot product of vectors X and Y to the sum's first element.
.proc add_dot
    other = scratch + 6

    sty other
    .repeat 3, index
        .if index > 0
            inx
            ldy other
        .endif
        lda vector_high + index,y
        pha
        lda vector_low + index,y
        tay
        pla
        jsr add_product
    .endrepeat
    rts
.endproc
