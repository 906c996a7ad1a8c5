; Rotating an object about its own axes.
;
; A rotation mixes two of the three axes. Rounding would slowly bend them, so every other rotation
; also mends one thing: the length of an axis, or the angle between two.

.export set_angles, pitch, roll, yaw

; What is added to a slot to index an axis. Side is -X, and nose is -Y.
X_AXIS = 0
Y_AXIS = SLOTS
Z_AXIS = 2 * SLOTS

; The two axes that are being worked on, as working vectors.
FIRST_AXIS  = AXES
SECOND_AXIS = AXES + 3

OVERLAY_VECTORS vector_low, VIEWED, VIEWED
VARIABLE rotation_angle, 2
VARIABLE first_index            ; of each of those in object_axes
VARIABLE second_index
VARIABLE half_tangent, 2        ; factors, with 65536 for 1
VARIABLE minus_sine, 2

slot = scratch + 7

; In: point = the angles about world X, Y and Z, as in the manifest.
.proc set_angles
    WILL_ROTATE
    .repeat 3, axis
        lda point + axis * 2
        sta object_angles + (axis * 3 + 1) * SLOTS,x
        lda point + axis * 2 + 1
        sta object_angles + (axis * 3 + 2) * SLOTS,x
    .endrepeat
    lda object_flags,x
    and #OBJECT_SPINS
    bne done
    ; Not left until it is drawn: the scene goes on adding spin to a slot whose first object spun.
    jsr far_euler_axes
    jsr note_new_axes
    lda point
    .repeat 5, index
        ora point + 1 + index
    .endrepeat
    bne done
    lda object_flags,x
    ora #OBJECT_IS_UNROTATED
    sta object_flags,x
done:
    rts
.endproc

; Makes the axes of object X those of its angles, if these are newer. Keeps X.
.proc settle_axes
    lda object_flags,x
    and #OBJECT_HAS_NEW_ANGLES
    beq :+
    jmp far_update_axes
:   rts
.endproc

; From now on, object X goes by its axes, and no longer spins. Keeps X and Y.
.proc note_new_axes
    lda object_flags,x
    and #<~(OBJECT_HAS_NEW_ANGLES | OBJECT_SPINS | OBJECT_IS_UNROTATED)
    sta object_flags,x
.if CAMERA_SPINS
    cpx #CAMERA_SLOT
    bne :+
    lda #0
    sta camera_spin
    sta camera_spin+1
    sta camera_spin+2
:
.endif
    rts
.endproc

.macro ROTATE_TOWARD from, to
    cpy #0
    bne :+
    cmp #0
    bne :+
    rts
:   pha
    tya
    pha
    WILL_ROTATE
    jsr settle_axes
    lda #from
    ldy #to
    jmp rotate_axes
.endmacro

; In: A, Y = a signed angle, with 65536 for a full circle. Positive lifts the nose.
.proc pitch
    ROTATE_TOWARD Z_AXIS, Y_AXIS
.endproc

; Positive drops the right side.
.proc roll
    ROTATE_TOWARD X_AXIS, Z_AXIS
.endproc

; Positive swings the nose to the right.
.proc yaw
    ROTATE_TOWARD Y_AXIS, X_AXIS
.endproc

; Rotates axis A of object X toward its axis Y, by the angle on the stack. Keeps X.
.proc rotate_axes
    stx slot
    tax
    pla
    sta rotation_angle+1
    pla
    sta rotation_angle
    txa
    bit rotation_angle+1
    bpl :+
    sty first_index
    tay
    sec
    lda #0
    sbc rotation_angle
    sta rotation_angle
    lda #0
    sbc rotation_angle+1
    sta rotation_angle+1
    lda first_index
:   jsr load_axis_pair

next_step:
    lda rotation_angle+1
    cmp #>LARGEST_ROTATION
    bcc last_step
    sbc #>LARGEST_ROTATION
    sta rotation_angle+1
    lda #<LARGEST_ROTATION
    ldy #>LARGEST_ROTATION
    jsr rotate_pair
    jmp next_step
last_step:
    tay
    ora rotation_angle
    beq :+
    lda rotation_angle
    jsr rotate_pair

:   ldx second_index
    ldy #SECOND_AXIS
    jsr store_axis
    ldx first_index
    ldy #FIRST_AXIS
    jsr store_axis
    ldx slot
    inc object_rotations,x
    lda object_rotations,x
    lsr
    bcs :+
    jsr mend_axes
    ldx slot
:   jmp note_new_axes
.endproc

; Loads axes A and Y of the object in `slot` into FIRST_AXIS and SECOND_AXIS. Clobbers A, X and Y.
.proc load_axis_pair
    clc
    adc slot
    sta first_index
    tax
    tya
    adc slot
    sta second_index
    tay
    .repeat 3, row
        lda object_axes_low + row * 3 * SLOTS,x
        sta vector_low + FIRST_AXIS + row
        lda object_axes_high + row * 3 * SLOTS,x
        sta vector_high + FIRST_AXIS + row
        lda object_axes_low + row * 3 * SLOTS,y
        sta vector_low + SECOND_AXIS + row
        lda object_axes_high + row * 3 * SLOTS,y
        sta vector_high + SECOND_AXIS + row
    .endrepeat
    rts
.endproc

; The axis at index X of object_axes = vector Y. Clobbers A.
.proc store_axis
    .repeat 3, row
        lda vector_low + row,y
        sta object_axes_low + row * 3 * SLOTS,x
        lda vector_high + row,y
        sta object_axes_high + row * 3 * SLOTS,x
    .endrepeat
    rts
.endproc

; Rotates FIRST_AXIS toward SECOND_AXIS by the angle in A (low) and Y (high), which is from 0 to
; LARGEST_ROTATION. As Paeth showed, three shears make a rotation, in nine products and not twelve:
;
;     first += tan(angle / 2) second;  second -= sin(angle) first;  first += tan(angle / 2) second
;
; Clobbers A, X and Y. About 1,000 cycles.
.proc rotate_pair
    sty half_tangent
    tay
    .repeat 3
        asl
        rol half_tangent
    .endrepeat
    ldx half_tangent            ; the angle in 32s
    tya
    and #31
    tay
    clc
    lda half_tangents_low,x
    adc fine_half_tangents,y
    sta half_tangent
    lda half_tangents_high,x
    adc #0
    sta half_tangent+1
    lda fine_half_tangents,y
    asl
    eor #$FF
    sec
    adc minus_sines_low,x
    sta minus_sine
    lda minus_sines_high,x
    sbc #0
    sta minus_sine+1

    jsr shear_first
    lda minus_sine+1
    ldy minus_sine
    SET_FACTOR
    .repeat 3, row
        ADD_PRODUCT vector_low + FIRST_AXIS + row, vector_high + FIRST_AXIS + row, vector_low + SECOND_AXIS + row, vector_high + SECOND_AXIS + row
    .endrepeat
shear_first:
    lda half_tangent+1
    ldy half_tangent
    FALLS_INTO add_to_first_axis
.endproc

; FIRST_AXIS += SECOND_AXIS * the factor in A (high) and Y (low) / 65536. Clobbers A and Y.
.proc add_to_first_axis
    SET_FACTOR
    .repeat 3, row
        ADD_PRODUCT vector_low + SECOND_AXIS + row, vector_high + SECOND_AXIS + row, vector_low + FIRST_AXIS + row, vector_high + FIRST_AXIS + row
    .endrepeat
    rts
.endproc

; Takes one step of Gram-Schmidt on the axes of object X, which is in `slot`. Six steps make the round.
; An axis loses its part along another, or half of what its square has too much.
; Clobbers A, X, Y and scratch. About 950 cycles.
.proc mend_axes
    PAIRS = 6

    lda object_rotations,x
    cmp #2 * PAIRS
    bcc :+
    lda #0
    sta object_rotations,x
:   lsr
    tax
    lda mended,x
    ldy guides,x
    jsr load_axis_pair
    .repeat 3, row
        LOAD_FACTOR FIRST_AXIS + row
        ldx #SECOND_AXIS + row
        jsr add_product
    .endrepeat
    ; The sum has 4096 for 1, and the factor 65536.
    jsr take_plain_sum
    sty scratch
    ldx first_index
    cpx second_index
    bne :+
    sbc #>(ONE / 4)
    jmp :++
:   asl scratch
    rol
:   .repeat 3
        asl scratch
        rol
    .endrepeat
    sta scratch+1
    sec
    lda #<DIGITS_BIAS
    sbc scratch
    tay
    lda #>DIGITS_BIAS
    sbc scratch+1
    jsr add_to_first_axis
    ldy #FIRST_AXIS
    jmp store_axis

mended: .byte Y_AXIS, Z_AXIS, X_AXIS, Z_AXIS, X_AXIS, X_AXIS
guides: .byte Y_AXIS, Y_AXIS, Y_AXIS, Z_AXIS, Z_AXIS, X_AXIS
.endproc
