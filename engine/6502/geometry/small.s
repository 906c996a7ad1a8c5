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

; Two pointers into `squares`, at a vertex's factor and its negative. Faces are lit by then.
foreshortening = light_squares

.code

; Places vertex X, by whichever of the shape's routines suits the object.
.proc project_vertex
    jmp (projector)
.endproc

IN_BANK GEOMETRY_BANK

; Builds the byte matrix, the eye and the light. Out: carry set.
; About 4,200 cycles for an object that spins, and 1,700 for one that is unrotated.
.proc prepare_small
    OVERLAY_VECTORS vector_low, VIEWED, VIEWED
    VARIABLE scale, 2

    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr update_axes
:   lda small_depth_factor
    ldy small_depth_factor+1
    jsr make_depth_row
    ; scale = -19 / 16 * the radius, as Digits. The camera's axes point the other way from the view's.
    lda fine_size+1
    sta scratch
    lda fine_size
    .repeat 3
        lsr scratch
        ror
    .endrepeat
    tax
    adc fine_size
    sta scale
    lda scratch
    adc fine_size+1
    sta scale+1
    lsr scratch
    txa
    ror
    adc scale
    sta scale
    lda scratch
    adc scale+1
    sta scale+1
    sec
    lda #<DIGITS_BIAS
    sbc scale
    sta scale
    lda #>DIGITS_BIAS
    sbc scale+1
    sta scale+1
    .repeat 2, row
        lda scale+1
        ldy scale
        ldx #CAMERA_SLOT + (VIEW_X + row * (VIEW_Y - VIEW_X)) * SLOTS
        jsr scale_axis
        ldy lean + row
        ldx #AXES + row * 3
        jsr shear_row
    .endrepeat

    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    beq rotate
    jsr copy_eye
    jmp rotated

rotate:
    jsr round_axes
    bit is_in_words
    bmi in_words
    jsr rotate_rows_in_bytes
    jmp rotate_the_rest
in_words:
    jsr lengthen_depth_row
    ldy #AXES
    jsr rotate_row
    ldy #AXES + 3
    jsr rotate_row
rotate_the_rest:
    jsr rotate_depth_row
    jsr rotate_eye

rotated:
    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq :+
    jsr stretch_small
:   .repeat 2, row
        ldy centre_fraction + row
        lda small_row_bases,y
        sta row_constant_quarters + row
    .endrepeat
    jsr round_rows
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

; Adds back to the row for depth the 64th that is_in_words took off, since it still goes by bytes.
; Clobbers A and X.
.proc lengthen_depth_row
    ldx #2 * 2
next:
    lda row_squares + 12,x
    cmp #128 + 48
    bcc :+
    inc row_squares + 12,x
:   cmp #128 - 48
    bcs :+
    dec row_squares + 12,x
:   dex
    dex
    bpl next
    rts
.endproc

; Row X of AXES = 4 * LOCAL + the shear. In: Y = the row's `lean`, and the factor that
; make_depth_row left. Clobbers A, Y and LOCAL.
.proc shear_row
    lda #128
    ADD_BYTE_PRODUCT eye_squares
    SET_HIGH_DIGIT
    .repeat 3, axis
        ldy camera_bytes + axis * 3 + VIEW_Z
        lda vector_low + LOCAL + axis
        .repeat 2
            asl
            rol vector_high + LOCAL + axis
        .endrepeat
        clc
        adc (by_high_sum_low),y
        sta vector_low + LOCAL + axis
        lda vector_high + LOCAL + axis
        adc (by_high_sum_high),y
        clc
        adc #>(DIGITS_BIAS + 128)   ; an exact product is 128 short
        sta vector_high + LOCAL + axis
        clc
        lda vector_low + LOCAL + axis
        adc (by_high_difference_low),y
        sta vector_low + axis,x
        lda vector_high + LOCAL + axis
        adc (by_high_difference_high),y
        sta vector_high + axis,x
    .endrepeat
    rts
.endproc

; Rounds the x and y rows of AXES to half a unit, and puts them in row_squares and row_quarters. A
; second table of quarters allows for the half. Sets row_constants and row_constant_quarters to
; (255 - 4 * the row's square) / 4, on top of the quarters that the latter holds already.
; Clobbers A, X and Y. About 330 cycles.
.proc round_rows
    .repeat 2, row
        .repeat 3, index
            element .set row * 3 + index
            ldx #>square_quarters
            sec
            lda vector_low + AXES + element
            sbc #256 / 4
            bpl :+
            ldx #>half_step_quarters
        :   stx row_quarters + element * 2 + 1
            lda vector_high + AXES + element
            sbc #0
            sta row_squares + element * 2
            sta row_quarters + element * 2
        .endrepeat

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

; Takes the x and y rows of AXES from the world's axes to those in axis_bytes. Each dot product is
; good to a quarter of a unit, as a vertex's is. Clobbers A, X, Y and scratch. About 1,000 cycles.
.proc rotate_rows_in_bytes
    axis_quarters = scratch     ; 255 - 4 * the axis's square

    ; With the two 255s, that makes 128 and a half, as Digits have.
    lda #4
    sta row_constant_quarters
    sta row_constant_quarters + 1
    jsr round_rows
    ldx #2
next_axis:
    clc
    ldy axis_bytes,x
    lda byte_squares,y
    .repeat 2, index
        ldy axis_bytes + 3 + index * 3,x
        adc byte_squares,y
    .endrepeat
    eor #$FF
    sta axis_quarters
    .repeat 2, row
        .if row > 0
            lda axis_quarters
        .endif
        adc row_constant_quarters + row
        .repeat 3, index
            ldy axis_bytes + index * 3,x
            adc (row_quarters + (row * 3 + index) * 2),y
        .endrepeat
        lsr
        ror vector_low + AXES + row * 3,x
        lsr
        ror vector_low + AXES + row * 3,x
        clc
        adc row_constants + row
        .repeat 3, index
            .if index > 0
                ldy axis_bytes + (2 - index) * 3,x
            .endif
            adc (row_squares + (row * 3 + 2 - index) * 2),y
        .endrepeat
        sta vector_high + AXES + row * 3,x
    .endrepeat
    dex
    bpl next_axis
    rts
.endproc

; Applies the object's stretch to the three rows, and to the eye.
.proc stretch_small
    .repeat 3, axis
        lda row_squares + (6 + axis) * 2
        ldy #<DIGITS_BIAS
        STORE_FACTOR AXES + 6 + axis
    .endrepeat
    jsr refine_eye
    jsr far_stretch_object
    .repeat 3, axis
        lda vector_high + AXES + 6 + axis
        sta row_squares + (6 + axis) * 2
    .endrepeat
    jmp take_refined_eye
.endproc
