; An object's own axes as directions in the world, and moving along them.

.export get_side, get_roof, get_nose, move_forward, move_right, move_up, jump_forward

; point = minus an axis of object X. Keeps X.
.macro GET_NEGATED_AXIS axis
    NEEDS_WORLD_POSE
    jsr settle_axes
    .repeat 3, row
        sec
        lda #<DIGITS_BIAS
        sbc object_axes_low + axis + row * 3 * SLOTS,x
        sta point + row * 2
        lda #>DIGITS_BIAS
        sbc object_axes_high + axis + row * 3 * SLOTS,x
        sta point + row * 2 + 1
    .endrepeat
    rts
.endmacro

; Out: point = the unit vector to the object's right, in the world, with 16384 for 1.
.proc get_side
    GET_NEGATED_AXIS X_AXIS
.endproc

; The same for the vector ahead of it.
.proc get_nose
    GET_NEGATED_AXIS Y_AXIS
.endproc

; The same for the vector above it.
.proc get_roof
    NEEDS_WORLD_POSE
    jsr settle_axes
    .repeat 3, row
        FROM_DIGITS {object_axes_low + Z_AXIS + row * 3 * SLOTS,x}, {object_axes_high + Z_AXIS + row * 3 * SLOTS,x}, point + row * 2, point + row * 2 + 1
    .endrepeat
    rts
.endproc

; point = an axis of object X, or minus that, times the signed word in A, Y. Sets `slot`, and keeps X.
.macro SCALE_AXIS axis, is_negated
    sta point_x
    sty point_x+1
    WILL_MOVE
    jsr settle_axes
    .if is_negated
        sec
        lda #<DIGITS_BIAS
        sbc point_x
        tay
        lda #>DIGITS_BIAS
        sbc point_x+1
        sta point_x+1
    .else
        TO_DIGITS point_x, point_x+1, point_x, point_x+1
        ldy point_x
    .endif
    lda #axis
    jsr scale_axis_to_point
.endmacro

; point = axis A of object X, times the factor in point_x+1 (high) and Y (low). Sets `slot`, and keeps X.
.proc scale_axis_to_point
    stx slot
    clc
    adc slot
    tax
    lda point_x+1
    jsr scale_axis
    .repeat 3, row
        lda vector_high + LOCAL + row
        .repeat 2
            asl vector_low + LOCAL + row
            rol
        .endrepeat
        sta point + row * 2 + 1
        lda vector_low + LOCAL + row
        sta point + row * 2
    .endrepeat
    ldx slot
    rts
.endproc

; In: A, Y = a signed distance in 256ths, of at most 126 units.
.proc move_forward
    SCALE_AXIS Y_AXIS, 1
    jmp move_by
.endproc

; The same along its side.
.proc move_right
    SCALE_AXIS X_AXIS, 1
    jmp move_by
.endproc

; The same along its roof.
.proc move_up
    SCALE_AXIS Z_AXIS, 0
    jmp move_by
.endproc

; In: A, Y = a signed distance in whole units, of at most 32,000.
.proc jump_forward
    OVERLAY point_y
    VARIABLE doublings
    OVERLAY scratch
    VARIABLE shifts
    VARIABLE steps, 3

    ; Rounding costs the same whatever the distance, so take it in the finest steps that fit.
    sta point_x
    lda #8
    sta doublings
    tya
finer:
    tay
    clc
    adc #$3E
    cmp #$7C
    tya
    bcs scale
    asl point_x
    rol
    dec doublings
    bne finer
scale:
    tay
    lda doublings
    pha
    lda point_x
    SCALE_AXIS Y_AXIS, 1
    pla
    sta shifts
    .repeat 3, axis
        lda point + axis * 2
        ldy point + axis * 2 + 1
        jsr to_steps
        clc
        .repeat 3, index
            lda steps + index
            adc object_position + (axis * 3 + index) * SLOTS,x
            sta object_position + (axis * 3 + index) * SLOTS,x
        .endrepeat
    .endrepeat
    rts

; steps = the signed word in A, Y, doubled `shifts` times.
to_steps:
    sta steps
    sty steps+1
    cpy #$80
    lda #$FF
    adc #0
    eor #$FF
    ldy shifts
    beq :++
:   asl steps
    rol steps+1
    rol
    dey
    bne :-
:   sta steps+2
    rts
.endproc
