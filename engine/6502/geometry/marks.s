; Marks on the ground: dots on a grid that is fixed in the world, so that they stream past.
;
; Only a square of MARK_ROWS by MARK_ROWS is tried, round a spot ahead of the camera. One corner of
; it is put into clip space, and the rest are reached by adding the world's axes in clip space.
;
; Coordinates here are signed 24-bit, with ONE for the grid's spacing. So the middle byte of a mark
; that is near enough to show is all that perspective needs, and the top byte is just a sign.

MARK_ROWS = 5
; Of the middle byte of z. A mark that is nearer would move in jumps.
NEAREST_MARK = 16

OVERLAY_VECTORS vector_low, AXES, VIEWED
VARIABLE mark, 9                        ; x, y and z, each from its low byte
VARIABLE first_in_row, 9
OVERLAY_VECTORS vector_high, VIEWED, VIEWED
VARIABLE whole_spacings, 3              ; from the camera to the first mark, along each world axis
VARIABLE part_spacings, 3               ; the same, in 256ths
OVERLAY_VECTORS vector_high, AXES, AXES
VARIABLE mark_sums, 2                   ; into byte_product_sums, at the reciprocal of z
VARIABLE mark_differences, 2
VARIABLE marks_left
VARIABLE mark_rows_left
VARIABLE mark_top_row                   ; the view's, on the canvas
VARIABLE mark_view_height
; The step to the next mark along each world axis, laid out as `mark` is.
OVERLAY vertex_x + MARK_ROWS * MARK_ROWS, VERTEX_ROOM - MARK_ROWS * MARK_ROWS
VARIABLE grid_steps, 3 * 9

; A = $FF if it is negative, or else 0.
.macro SIGN_OF_A
    ora #$7F
    bmi :+
    lda #0
:
.endmacro

; From a working vector's element to a signed 24-bit number.
.macro WIDEN_DIGITS element, wide
    FROM_DIGITS vector_low + element, vector_high + element, wide, wide+1
    SIGN_OF_A
    sta wide+2
.endmacro

; Adds a step to a point, or subtracts it. Out: Z is set if the top byte of z is 0.
.macro MOVE_MARK point, start, operation, step, register
    .repeat 9, index
        .if index .mod 3 = 0
            start
        .endif
        lda point + index
        .ifblank register
            operation step + index
        .else
            operation step + index,register
        .endif
        sta point + index
    .endrepeat
.endmacro

; Draws the marks that are in view. find_horizon has been called. Any bank may be mapped afterwards.
; Clobbers A, X, Y, scratch, the sum, and the working vectors from AXES on.
; About 3,400 cycles, and then 240 for each mark, before any is drawn.
.proc show_marks
    STAGE project
    lda horizon_kind
    beq none
    lda marks_shift
    bmi none
    jsr find_first_mark
    bcs none
    jsr project_marks
    beq none
    jmp draw_marks
none:
    rts
.endproc

; Sets grid_steps, and first_in_row to the square's corner.
; Out: carry set, and neither is set, if the ground is too far away for any mark to show.
.proc find_first_mark
    OVERLAY scratch
    VARIABLE offset, 3          ; all but the top byte of a 32-bit number, which is in A
    VARIABLE lead, 2

    ; Measures from the camera to `origin`, or else to 0, along a world axis.
    .macro MEASURE_SPACINGS axis, origin
        sec
        .repeat 3, index
            .ifblank origin
                lda #0
            .else
                lda origin + index
            .endif
            sbc object_position + (axis * 3 + index) * SLOTS + CAMERA_SLOT
            .if index < 2
                sta offset + 1 + index
            .endif
        .endrepeat
        ldx #axis
        jsr to_spacings
    .endmacro

    MEASURE_SPACINGS 2, ground_height
    ; The top byte must be a sign, and then it makes the height positive.
    tay
    iny
    cpy #2
    bcs too_far
    tay
    eor offset+1
    sta lead
    tya
    eor offset+2
    ldx scene_index
    cmp mark_heights,x
    bcc :+
too_far:
    rts
:   sta lead+1
    lda lead
    adc mark_leads_low,x
    sta lead
    lda lead+1
    adc mark_leads_high,x
    sta lead+1

    ; The square's middle is the grid point nearest to `lead` along the camera's nose, its -Y.
    .repeat 2, axis
        MEASURE_SPACINGS axis
        lda object_axes_low + (axis * 3 + 1) * SLOTS + CAMERA_SLOT
        sta vector_low + SPARE
        lda object_axes_high + (axis * 3 + 1) * SLOTS + CAMERA_SLOT
        sta vector_high + SPARE
        ldx #SPARE
        lda lead+1
        ldy lead
        jsr multiply
        tax                     ; as Digits, it has the half that rounds it
        tya
        clc
        adc part_spacings + axis
        txa
        adc #MARK_ROWS / 2 - 1
        eor #$7F
        sta whole_spacings + axis
    .endrepeat

    ldx scene_index
    .repeat 2, index
        lda mark_scales_low + index * SCENE_COUNT,x
        sta vector_low + SPARE + index
        lda mark_scales_high + index * SCENE_COUNT,x
        sta vector_high + SPARE + index
    .endrepeat
    jsr far_scale_view
    .repeat 3, along
        .repeat 3, axis
            WIDEN_DIGITS AXES + along * 3 + axis, grid_steps + axis * 9 + along * 3
        .endrepeat
        ldx #AXES + along * 3
        jsr dot_offset
        STORE_FACTOR SPARE + along
    .endrepeat
    .repeat 3, along
        WIDEN_DIGITS SPARE + along, first_in_row + along * 3
    .endrepeat

    ldy whole_spacings
    ldx #0
    jsr move_corner
    ldy whole_spacings + 1
    ldx #9
    jsr move_corner
    ldy whole_spacings + 2
    ldx #18
    jsr move_corner
    clc
    rts

; A, Y = the dot product of OFFSET and vector X, as Digits.
dot_offset:
    .repeat 2, axis
        LOAD_FACTOR OFFSET + axis
        jsr add_product
        inx
    .endrepeat
    LOAD_FACTOR OFFSET + 2
    jmp multiply

; Divides by the spacing, and sets element X of whole_spacings, part_spacings and OFFSET.
; In: A, offset+2, offset+1 = a distance in steps. Out: A, offset+2 = its whole part.
to_spacings:
    ldy #0
    sty offset
    ldy marks_shift
    beq divided
    cpy #8
    bcc halve
    ldy offset+1
    sty offset
    ldy offset+2
    sty offset+1
    sta offset+2
    lda marks_shift
    and #7
    tay
    lda offset+2
    SIGN_OF_A
    cpy #0
    beq divided
halve:
    cmp #$80
    ror
    ror offset+2
    ror offset+1
    ror offset
    dey
    bne halve
divided:
    tay
    lda offset+2
    sta whole_spacings,x
    lda offset+1
    sta part_spacings,x
    .repeat 2
        lsr
        ror offset
    .endrepeat
    sta vector_high + OFFSET,x
    TO_DIGITS offset, {vector_high + OFFSET,x}, {vector_low + OFFSET,x}, {vector_high + OFFSET,x}
    tya
    rts

; Moves first_in_row by a signed Y of the steps at grid_steps + X.
move_corner:
    tya
    beq moved
    bmi back
forward:
    MOVE_MARK first_in_row, clc, adc, grid_steps, x
    dey
    bne forward
moved:
    rts
back:
    MOVE_MARK first_in_row, sec, sbc, grid_steps, x
    iny
    bne back
    rts
.endproc

; Walks the square from first_in_row.
; Out: Y = how many marks are in view, with Z set if none. They are vertices 0 to Y - 1.
.proc project_marks
    OVERLAY scratch
    VARIABLE near_x, 2
    VARIABLE near_y, 2
    VARIABLE near_z

    mark_x = mark
    mark_y = mark + 3
    mark_z = mark + 6

    ; A = the canvas pixel for a coordinate's middle byte, or goes to `outside`.
    .macro TO_CANVAS middle, top, outside
        lda top
        beq :+
        cmp #$FF
        bne outside
    :   eor middle
        tay
        sec
        lda (mark_sums),y
        sbc (mark_differences),y
        bmi outside
        eor top
        eor #$80
    .endmacro

    ; Makes vertex X of the mark if it is in view, and goes on to `outside` either way.
    ; In: Y = the middle byte of z, from 128 up.
    .macro PLACE_MARK middle_x, middle_y, outside
        lda byte_reciprocals - 128,y
        sta mark_sums
        eor #$FF
        sta mark_differences
        TO_CANVAS middle_y, mark_y+2, outside
        sta vertex_y,x
        sec
        sbc mark_top_row
        cmp mark_view_height
        bcs outside
        TO_CANVAS middle_x, mark_x+2, outside
        sta vertex_x,x
        inx
    .endmacro

    ; Copies a coordinate that is no larger than z, whose middle byte is in Y, or goes to `outside`.
    .macro COPY_IF_WITHIN coordinate, copy, outside
        lda coordinate+1
        eor coordinate+2
        sta copy
        cpy copy
        bcc outside
        lda coordinate+1
        sta copy+1
        lda coordinate
        sta copy
    .endmacro

    lda #>byte_product_sums
    sta mark_sums+1
    lda #>byte_product_differences
    sta mark_differences+1
    ldx scene_index
    ldy ground_top_rows,x
    iny
    sty mark_top_row
    lda ground_end_rows,x
    sec
    sbc mark_top_row
    sta mark_view_height
    lda #MARK_ROWS
    sta mark_rows_left
    ldx #0
    .repeat 9, index
        lda first_in_row + index
        sta mark + index
    .endrepeat
    jmp start_row

next_row:
    .repeat 9, index
        .if index .mod 3 = 0
            clc
        .endif
        lda first_in_row + index
        adc grid_steps + 9 + index
        sta first_in_row + index
        sta mark + index
    .endrepeat
start_row:
    ldy #MARK_ROWS
    sty marks_left
    tay                         ; the top byte of z
    jmp try_mark

next_mark:
    MOVE_MARK mark, clc, adc, grid_steps
try_mark:
    bne tried
    ldy mark_z+1
    bpl is_near
    PLACE_MARK mark_x+1, mark_y+1, tried
tried:
    dec marks_left
    beq row_done
    jmp next_mark
row_done:
    dec mark_rows_left
    beq done
    jmp next_row
done:
    txa
    tay
    rts

    ; All three are doubled until z fills its byte.
is_near:
    cpy #NEAREST_MARK
    bcc tried
    COPY_IF_WITHIN mark_y, near_y, tried
    COPY_IF_WITHIN mark_x, near_x, tried
    lda mark_z
    sta near_z
    tya
:   asl near_x
    rol near_x+1
    asl near_y
    rol near_y+1
    asl near_z
    rol
    bpl :-
    tay
    PLACE_MARK near_x+1, near_y+1, near_tried
near_tried:
    jmp tried
.endproc
