; Where things are from one another: for steering, collisions, shots and markers.

.export locate_object, test_spheres, test_ray, project_point

; OFFSET = from object X to object Y, in plain whole units. Keeps both.
.proc measure_between
    .repeat 3, axis
        sec
        lda object_position + (axis * 3 + 1) * SLOTS,y
        sbc object_position + (axis * 3 + 1) * SLOTS,x
        sta vector_low + OFFSET + axis
        lda object_position + (axis * 3 + 2) * SLOTS,y
        sbc object_position + (axis * 3 + 2) * SLOTS,x
        sta vector_high + OFFSET + axis
    .endrepeat
    rts
.endproc

; Doubles or halves the four plain words of OFFSET until the largest is between ONE / 2 and ONE,
; and makes them Digits. Out: Y = how often they were doubled, which is at most A.
.proc normalise_offset
    most = scratch + 1

    sta most
    ldy #0
measure:
    lda #0
    ldx #3
:   sta scratch
    lda vector_high + OFFSET,x
    bpl :+
    eor #$FF
:   ora scratch
    dex
    bpl :--
    ldx #3
    cmp #>ONE
    bcs halve
    cmp #>(ONE / 2)
    bcs to_digits
    cpy most
    beq to_digits
double:
    .repeat 4, index
        asl vector_low + OFFSET + index
        rol vector_high + OFFSET + index
    .endrepeat
    iny
    cpy most
    beq to_digits
    asl
    beq measure
    ora #1
    cmp #>(ONE / 2)
    bcc double
    bcs to_digits
halve:
    lda vector_high + OFFSET,x
    asl
    ror vector_high + OFFSET,x
    ror vector_low + OFFSET,x
    dex
    bpl halve
    dey
    ldx #3
to_digits:
    TO_DIGITS {vector_low + OFFSET,x}, {vector_high + OFFSET,x}, {vector_low + OFFSET,x}, {vector_high + OFFSET,x}
    dex
    bpl to_digits
    rts
.endproc

; Out: point = where object Y is as object X sees it: to its right, above it, and ahead of it.
; Past 16,383 units along any world axis, all three are halved. Keeps Y too.
.proc locate_object
    OVERLAY scratch
    VARIABLE top_bits
    VARIABLE doublings          ; that the result needs
    VARIABLE target

    NEEDS_BOTH_WORLD_POSES
    tya
    pha
    jsr settle_axes
    pla
    tay
    sty target
    jsr measure_between
    lda #0
    .repeat 3, axis
        sta top_bits
        lda vector_high + OFFSET + axis
        bpl :+
        eor #$FF
    :   ora top_bits
    .endrepeat

    ; to_own_axes divides by 4. As much of that as there is room for is made up beforehand.
    ldy #0
    cmp #>(ONE / 4)
    bcc quadruple
    iny
    cmp #>(ONE / 2)
    bcc double
    iny
    cmp #>ONE
    bcc to_digits
    .repeat 3, axis
        lda vector_high + OFFSET + axis
        asl
        ror vector_high + OFFSET + axis
        ror vector_low + OFFSET + axis
    .endrepeat
    jmp to_digits
quadruple:
    .repeat 3, axis
        asl vector_low + OFFSET + axis
        rol vector_high + OFFSET + axis
    .endrepeat
double:
    .repeat 3, axis
        asl vector_low + OFFSET + axis
        rol vector_high + OFFSET + axis
    .endrepeat
to_digits:
    sty doublings
    .repeat 3, axis
        TO_DIGITS vector_low + OFFSET + axis, vector_high + OFFSET + axis, vector_low + OFFSET + axis, vector_high + OFFSET + axis
    .endrepeat
    ldy #OFFSET
    jsr to_own_axes

    ldy doublings
    beq :++
:   .repeat 3, axis
        asl vector_low + LOCAL + axis
        rol vector_high + LOCAL + axis
    .endrepeat
    dey
    bne :-
:   .repeat 2, axis             ; side is -X, and nose is -Y
        sec
        tya
        sbc vector_low + LOCAL + axis
        sta point + axis * 4
        tya
        sbc vector_high + LOCAL + axis
        sta point + axis * 4 + 1
    .endrepeat
    lda vector_low + LOCAL + 2
    sta point_y
    lda vector_high + LOCAL + 2
    sta point_y+1
    ldy target
    rts
.endproc

; Out: carry set if the spheres of objects X and Y overlap. The camera's has no size. Keeps Y too.
.proc test_spheres
    NEEDS_BOTH_WORLD_POSES
    clc
    lda object_radius + SLOTS,x
    adc object_radius + SLOTS,y
    sta vector_low + OFFSET + 3
    lda object_radius + 2 * SLOTS,x
    adc object_radius + 2 * SLOTS,y
    bpl :+
    lda #$7F
:   sta vector_high + OFFSET + 3
    jsr measure_between
    FALLS_INTO test_reach
.endproc

; Carry is set if the first three words of OFFSET are no longer than the fourth. Keeps X and Y.
.proc test_reach
    ; Most things are far apart along some axis.
    .repeat 3, axis
        lda vector_high + OFFSET + axis
        bpl :+
        eor #$FF
    :   cmp vector_high + OFFSET + 3
        beq :+
        bcs apart
    :
    .endrepeat
    txa
    pha
    tya
    pha
    lda #14
    jsr normalise_offset
    .repeat 3, axis
        LOAD_FACTOR OFFSET + axis
        ldx #OFFSET + axis
        jsr add_product
    .endrepeat
    jsr take_plain_sum
    sty scratch
    sta scratch+1
    LOAD_FACTOR OFFSET + 3
    ldx #OFFSET + 3
    jsr add_product
    jsr take_plain_sum
    cpy scratch
    sbc scratch+1
    eor #$80
    asl
    pla
    tay
    pla
    tax
    rts
apart:
    clc
    rts
.endproc

; Out: carry set if the line ahead of object X meets the sphere of object Y, and point as for
; locate_object. Keeps Y too.
.proc test_ray
    jsr locate_object
    bit point_z+1
    bmi test_reach::apart
    .repeat 2, axis
        lda point + axis * 2
        sta vector_low + OFFSET + axis
        lda point + axis * 2 + 1
        sta vector_high + OFFSET + axis
    .endrepeat
    lda #0
    sta vector_low + OFFSET + 2
    sta vector_high + OFFSET + 2
    lda object_radius + SLOTS,y
    sta vector_low + OFFSET + 3
    lda object_radius + 2 * SLOTS,y
    sta vector_high + OFFSET + 3
    jmp test_reach
.endproc

; In: point = a place in the world. Out: carry set if it is in the view; and then X, Y = its pixel,
; and point_z = how far ahead of the camera it is.
.proc project_point
    doublings = vector_low + VIEWED

    jsr update_camera
    IF_ATTACHMENTS ldx #CAMERA_SLOT
    NEEDS_WORLD_POSE
    .repeat 3, axis
        sec
        lda object_position + (axis * 3 + 1) * SLOTS + CAMERA_SLOT
        sbc point + axis * 2
        sta vector_low + OFFSET + axis
        lda object_position + (axis * 3 + 2) * SLOTS + CAMERA_SLOT
        sbc point + axis * 2 + 1
        sta vector_high + OFFSET + axis
    .endrepeat
    lda #0
    sta vector_low + OFFSET + 3
    sta vector_high + OFFSET + 3
    sta vector_low + LOCAL + 3
    sta vector_high + LOCAL + 3
    lda #14
    jsr normalise_offset
    sty doublings
    ldx #CAMERA_SLOT
    ldy #OFFSET
    jsr to_own_axes
    jsr far_divide_by_depth
    tya
    beq outside
    cpx #128
    bcs outside
    lda centre_low+1
    bpl :+
    eor #$FF
:   lsr
    ora #$80
    cmp lowest_lean
    bcs outside

    ; The depth is a quarter of what it should be, before the doublings.
    lda vector_low + LOCAL + VIEW_Z
    sta point_z
    lda vector_high + LOCAL + VIEW_Z
    ldx doublings
    dex
    dex
    beq scaled
    bmi double
:   lsr
    ror point_z
    dex
    bne :-
    beq scaled
double:
    asl point_z
    rol
    inx
    bne double
scaled:
    sta point_z+1
    lda centre_low
    eor #128
    tax
    lda centre_low+1
    clc
    adc #128 - CANVAS_MARGIN
    tay
    sec
    rts
outside:
    clc
    rts
.endproc
