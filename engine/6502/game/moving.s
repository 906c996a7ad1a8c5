; An object's own axes as directions in the world, and moving along them.

.export get_side, get_roof, get_nose, move_forward, move_right, move_up, jump_forward

; Vector SPARE = one axis of object X. Sets `slot`, and keeps X. Clobbers A alone, unless the
; object's angles are newer than its axes.
.macro LOAD_AXIS axis, is_negated
    jsr settle_axes
    stx slot
    .repeat 3, row
        .if is_negated
            sec
            lda #<(2 * DIGITS_BIAS)
            sbc object_axes_low + (row * 3 + axis) * SLOTS,x
            sta vector_low + SPARE + row
            lda #>(2 * DIGITS_BIAS)
            sbc object_axes_high + (row * 3 + axis) * SLOTS,x
        .else
            lda object_axes_low + (row * 3 + axis) * SLOTS,x
            sta vector_low + SPARE + row
            lda object_axes_high + (row * 3 + axis) * SLOTS,x
        .endif
        sta vector_high + SPARE + row
    .endrepeat
.endmacro

.proc load_side
    LOAD_AXIS 0, 1
    rts
.endproc

.proc load_roof
    LOAD_AXIS 2, 0
    rts
.endproc

.proc load_nose
    LOAD_AXIS 1, 1
    rts
.endproc

; Out: point = the unit vector to the object's right, in the world, with 16384 for 1.
.proc get_side
    jsr load_side
    jmp spare_to_point
.endproc

.proc get_roof
    jsr load_roof
    jmp spare_to_point
.endproc

.proc get_nose
    jsr load_nose
    FALLS_INTO spare_to_point
.endproc

; point = vector SPARE, as plain words. Out: X = `slot`.
.proc spare_to_point
    .repeat 3, axis
        FROM_DIGITS vector_low + SPARE + axis, vector_high + SPARE + axis, point + axis * 2, point + axis * 2 + 1
    .endrepeat
    ldx slot
    rts
.endproc

; point = the axis that `load` gives, times the signed word in A, Y.
.macro SCALE_AXIS load
    sta point_x
    sty point_x+1
    jsr load
    jsr scale_spare
.endmacro

; point = vector SPARE times the signed word in point_x. Out: X = `slot`.
.proc scale_spare
    TO_DIGITS point_x, point_x+1, point_x, point_x+1
    ldy point_x
    ldx #SPARE
    jsr add_scaled
    jsr store_sum
    jmp spare_to_point
.endproc

; In: A, Y = a signed distance in 256ths, of at most 126 units.
.proc move_forward
    SCALE_AXIS load_nose
    jmp move_by
.endproc

.proc move_right
    SCALE_AXIS load_side
    jmp move_by
.endproc

.proc move_up
    SCALE_AXIS load_roof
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
    SCALE_AXIS load_nose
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
