; The quick way to the canvas, for an object up to about 104 pixels in radius.
;
; With (u, v) = the centre's x / z and y / z, k = radius / z, and M = the matrix from the object's
; axes to view space, a vertex p of the unit mesh lies
;
;     focal k (M.x - u M.z) . p / (1 + k M.z . p)
;
; pixels right of the centre, exactly, and likewise below it. So the scale and the shear go into
; the matrix, which is then small enough for bytes, and the divisor is near enough to 1 for a table.
;
; They are applied to the camera's axes, and the three rows are then rotated to the object's. An
; unrotated object skips that step.

.zeropage
row_constants:         .res 3   ; for each row, its part of a byte dot product
row_constant_quarters: .res 2
projector:             .res 2

; Once a host's vertices are placed: the guest whose eye is in row_squares. See shape/host.s.
aimed_guest = row_constants
NO_GUEST    = $FF

; Two pointers into `squares`, at a vertex's factor and its negative. Faces are lit by then.
foreshortening = light_squares

.code

; Places vertex X, by whichever of the shape's routines suits the object.
.proc project_vertex
    jmp (projector)
.endproc

IN_BANK GEOMETRY_BANK

; Makes an element of the row for x or y half a unit more than its byte, if carry is set. A second
; table of quarters allows for that. Clobbers X.
.macro SET_HALF_STEP element
    ldx #>square_quarters
    bcc :+
    ldx #>half_step_quarters
:   stx row_quarters + (element) * 2 + 1
.endmacro

; Makes A that byte.
.macro SET_ROW_ELEMENT element
    sta row_squares + (element) * 2
    sta row_quarters + (element) * 2
.endmacro

; Builds the byte matrix, the eye and the light. Out: carry set.
; About 3,200 cycles for an object that spins, and 1,400 for one that is unrotated.
.proc prepare_small
    lda small_depth_factor
    ldy small_depth_factor+1
    jsr make_depth_row
    jsr make_small_rows
    ldx object
    lda object_flags,x
    bit is_in_words
    bmi in_words
    and #OBJECT_SPINS
    beq :+
    jsr euler_axis_bytes
    jmp :++
:   jsr update_axes
    jsr round_axes
:   jsr rotate_rows_in_bytes
    jsr rotate_depth_row
    jsr rotate_eye
    jmp rows_known

in_words:
    and #OBJECT_IS_UNROTATED | OBJECT_IS_STRETCHED
    cmp #OBJECT_IS_UNROTATED
    bne :+
    jsr copy_eye
    jmp rows_known
:   jsr rotate_rows_in_words

rows_known:
    .repeat 2, row
        ldy centre_fraction + row
        lda small_row_bases,y
        sta row_constant_quarters + row
    .endrepeat
    jsr measure_rows
    ; A vertex comes out 192 over the centre, and a pixel more, and should be 128.
    lda #<-(64 + 1)
    FALLS_INTO finish_byte_matrix
.endproc

; What tiny and small objects both end with. In: A as for set_centre_offsets. Out: carry set.
.proc finish_byte_matrix
    jsr set_centre_offsets
    DOT_CONSTANT row_squares + 12, #66 - 64
    sta row_constants + 2
    AIM_LIGHT
    sec
    rts
.endproc

; Takes the matrix's row for depth from the world's axes to those in axis_bytes.
.proc rotate_depth_row
    ROTATE_BYTES row_squares + 12
    rts
.endproc

; Sets the rows for x and y, along the world's axes, to half a unit.
; In: the factor that make_depth_row left. Clobbers A, X, Y and scratch. About 750 cycles.
;
; A row is 19/16 of the radius long. The high digits of the camera's axis make 64 of that, exactly,
; so a byte product need give only the rest, and can give it in quarters. X counts its carries.
.proc make_small_rows
    scale = eye_squares + 4
    shear = light_squares

    ; Leaves carry set.
    .macro SUBTRACT_ENTRY entries
        sbc (entries),y
        bcs :+
        dex
        sec
    :
    .endmacro

    ; Carry is clear before and after.
    .macro ADD_ENTRY entries
        adc (entries),y
        bcc :+
        inx
        clc
    :
    .endmacro

    lda fine_size+1
    asl fine_size
    rol
    tay
    lda small_scales,y
    SET_BYTE_FACTOR scale
    .repeat 2, row
        ldy lean + row
        lda #128
        ADD_BYTE_PRODUCT eye_squares
        SET_BYTE_FACTOR shear
        .repeat 3, axis
            ; The camera's axes point the other way from the view's, so they are subtracted.
            element .set axis * 3 + VIEW_X + row * (VIEW_Y - VIEW_X)
            lda object_axes_low + element * SLOTS + CAMERA_SLOT
            asl
            rol
            rol
            and #%11
            eor #%11
            ldx #>(128 * 4)
            ldy camera_bytes + element
            clc
            ADD_ENTRY scale + 2
            ldy camera_bytes + axis * 3 + VIEW_Z
            ADD_ENTRY shear
            SUBTRACT_ENTRY shear + 2    ; the borrow centres the rounding
            ldy camera_bytes + element
            sbc (scale),y
            bcs :+
            dex
        :
            stx scratch
            .repeat 2
                lsr scratch
                ror
            .endrepeat
            SET_HALF_STEP row * 3 + axis
            eor #$80
            sec
            sbc object_axes_high + element * SLOTS + CAMERA_SLOT
            SET_ROW_ELEMENT row * 3 + axis
        .endrepeat
    .endrepeat
    rts
.endproc

; Sets row_constants and row_constant_quarters, for x and y, to (255 - 4 * the row's square) / 4, on
; top of the quarters that the latter holds already. Clobbers A and Y. About 150 cycles.
.proc measure_rows
    .repeat 2, row
        ADD_WHOLE_SQUARES row_squares + row * 6, 3
        asl
        asl
        .repeat 3, index
            adc (row_quarters + (row * 3 + index) * 2),y
        .endrepeat
        eor #$FF
        tay
        lsr
        alr #%11111110
        sta row_constants + row
        tya
        and #3
        adc row_constant_quarters + row
        sta row_constant_quarters + row
    .endrepeat
    rts
.endproc

; Takes the rows for x and y from the world's axes to those in axis_bytes. Each dot product is good
; to a quarter of a unit, as a vertex's is. Clobbers A, X, Y and scratch. About 800 cycles.
.proc rotate_rows_in_bytes
    OVERLAY scratch
    VARIABLE quarters, 2 * 3

    ; With a 255 for the row and one for the axis, 2 quarters make 128 units. A unit is moved to the
    ; quarters, so that they stay positive when rounding has left an axis too long.
    lda #2 + 4
    sta row_constant_quarters
    sta row_constant_quarters + 1
    jsr measure_rows
    dec row_constants
    dec row_constants + 1
    .repeat 3, axis
        ldy axis_bytes + axis
        lda byte_squares,y
        .repeat 2, index
            ldy axis_bytes + (index + 1) * 3 + axis
            adc byte_squares,y
        .endrepeat
        eor #$FF
        tax
        .repeat 2, row
            .if row > 0
                txa
            .endif
            adc row_constant_quarters + row
            ; Each sum starts with the component that the last one left in Y.
            .repeat 3, step
                index .set (1 - row) * (2 - step) + row * step
                .if step > 0
                    ldy axis_bytes + index * 3 + axis
                .endif
                adc (row_quarters + (row * 3 + index) * 2),y
            .endrepeat
            sta quarters + row * 3 + axis
        .endrepeat
    .endrepeat

    ; The pointers to quarters are free now, and hold the results until those to whole units are.
    .repeat 3, axis
        .repeat 2, row
            lda quarters + row * 3 + axis
            lsr
            lsr
            SET_HALF_STEP row * 3 + axis
            clc
            adc row_constants + row
            .repeat 3, step
                index .set (1 - row) * (2 - step) + row * step
                .if step > 0 || row = 0
                    ldy axis_bytes + index * 3 + axis
                .endif
                adc (row_squares + (row * 3 + index) * 2),y
            .endrepeat
            sta row_quarters + (row * 3 + axis) * 2
        .endrepeat
    .endrepeat
    .repeat 6, element
        lda row_quarters + element * 2
        sta row_squares + element * 2
    .endrepeat
    rts
.endproc

; Takes the three rows and the eye to the object's axes, and stretches them, by way of 16 bits in AXES.
; Clobbers A, X, Y, scratch, `pointer` and the working vectors. About 5,000 cycles, if it spins.
.proc rotate_rows_in_words
    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr update_axes
    jsr round_axes
    jsr rotate_eye

:   ldx #8
    ldy #8 * 2
to_digits:
    lda #<DIGITS_BIAS
    sta vector_low + AXES,x
    cpx #6
    bcs whole
    lda row_quarters + 1,y
    cmp #>half_step_quarters
    bne whole
    asl vector_low + AXES,x
    bcs :+
whole:
    clc
:   lda row_squares,y
    adc #0
    sta vector_high + AXES,x
    dey
    dey
    dex
    bpl to_digits

    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr rotate_rows
:   ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq :+
    jsr refine_eye
    jsr far_stretch_object
    jsr take_refined_eye

:   .repeat 3, axis
        lda vector_high + AXES + 6 + axis
        sta row_squares + (6 + axis) * 2
    .endrepeat
    .repeat 6, element
        sec
        lda vector_low + AXES + element
        sbc #256 / 4
        tay
        lda vector_high + AXES + element
        sbc #0
        SET_ROW_ELEMENT element
        cpy #$80
        SET_HALF_STEP element
    .endrepeat
    rts
.endproc
