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
    doublings = vector_low + VIEWED
    target    = doublings + 1

    tya
    pha
    jsr load_frame
    pla
    tay
    sty target
    jsr measure_between
    lda #0
    sta vector_low + OFFSET + 3
    sta vector_high + OFFSET + 3
    lda #2
    jsr normalise_offset
    tya
    bpl :+
    lda #0
:   sta doublings

    .macro ALONG_AXIS axis, is_negated, result
        ldy #axis
        jsr distance_along
        .if is_negated
            sec
            lda #0
            sbc scratch
            sta result
            lda #0
            sbc scratch+1
        .else
            lda scratch
            sta result
            lda scratch+1
        .endif
        sta result+1
    .endmacro

    ALONG_AXIS X_AXIS, 1, point_x
    ALONG_AXIS Z_AXIS, 0, point_y
    ALONG_AXIS Y_AXIS, 1, point_z
    ldx slot
    ldy target
    rts

; The plain sum is a quarter of the dot product, which two doublings have made up for.
distance_along:
    ldx #OFFSET
    jsr add_dot
    jsr take_plain_sum
    sty scratch
    ldx doublings
:   cpx #2
    beq :+
    asl scratch
    rol
    inx
    bne :-
:   sta scratch+1
    rts
.endproc

; Out: carry set if the spheres of objects X and Y overlap. The camera's has no size. Keeps Y too.
.proc test_spheres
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
    ldx #OFFSET
    ldy #OFFSET
    jsr add_dot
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
    .repeat 3, axis
        sec
        lda point + axis * 2
        sbc object_position + (axis * 3 + 1) * SLOTS + CAMERA_SLOT
        sta vector_low + OFFSET + axis
        lda point + axis * 2 + 1
        sbc object_position + (axis * 3 + 2) * SLOTS + CAMERA_SLOT
        sta vector_high + OFFSET + axis
    .endrepeat
    lda #0
    sta vector_low + OFFSET + 3
    sta vector_high + OFFSET + 3
    lda #14
    jsr normalise_offset
    sty doublings
    .repeat 3, axis
        LOAD_FACTOR OFFSET + axis
        ldx #CAMERA + axis * 3
        jsr add_scaled
    .endrepeat
    .repeat 3, axis
        ADD_CONSTANT $10000 - EMPTY_SUM, sum_low + axis, sum_high + axis, clip_x_low + axis * 256, clip_x_high + axis * 256
    .endrepeat
    jsr clear_sum
    ldx #0
    lda #OUTSIDE_ANY
    jsr place_vertex
    lda vertex_outside
    bne outside
    ldy vertex_y
    cpy view_end_row
    bcs outside
    lda cell_pages,y
    cmp view_top_page
    bcc outside
    tya
    sbc #CANVAS_MARGIN
    sbc view_scroll
    pha
    jsr measure_depth
    pla
    tay
    ldx vertex_x
    sec
    rts
outside:
    clc
    rts

; Clip space will not do, since its scale depends on the lens.
measure_depth:
    ldx #CAMERA_SLOT
    jsr load_nose
    ldx #OFFSET
    ldy #SPARE
    jsr add_dot
    jsr take_plain_sum
    sty point_z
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
    rts
.endproc
