; The quickest way to the canvas, for an object up to about 35 pixels in radius.
;
; The maths is that of small.s. But at this size the matrix can be three times as long, so that a unit
; is under a third of a pixel, and then plain byte dot products are accurate enough for every step.

IN_BANK GEOMETRY_BANK

; Builds the byte matrix, the eye and the light. Out: carry set.
; About 1,900 cycles for an object that spins, and 900 for one that is unrotated.
.proc prepare_tiny
    scale = eye_squares + 4
    shear = light_squares

    lda tiny_depth_factor
    ldy tiny_depth_factor+1
    jsr make_depth_row
    ; scale = 3.5 * the radius
    lda fine_size+1
    asl fine_size
    rol
    asl fine_size
    rol
    sta scratch
    lsr
    lsr
    lsr
    eor #$7F
    sec
    adc scratch
    SET_BYTE_FACTOR scale

    .repeat 2, row
        ldy lean + row
        HALF_BYTE_PRODUCT eye_squares, eye_squares + 2
        ; The half that is left in carry goes into one pointer, which makes it a half in the factor.
        tax
        adc #0
        sta shear
        dex
        txa
        eor #$FF
        sta shear + 2
        .repeat 3, axis
            ldy camera_bytes + axis * 3 + VIEW_X + row * (VIEW_Y - VIEW_X)
            HALF_BYTE_PRODUCT scale + 2, scale
            ldy camera_bytes + axis * 3 + VIEW_Z
            adc (shear),y
            sec
            sbc (shear + 2),y
            sta row_squares + (row * 3 + axis) * 2
        .endrepeat
    .endrepeat

    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED | OBJECT_SPINS
    beq is_still
    cmp #OBJECT_SPINS
    beq spins
    jsr copy_eye
    jmp rows_known
is_still:
    jsr update_axes
    jsr round_axes
    jmp rotate
spins:
    jsr euler_axis_bytes
rotate:
    .repeat 2, row
        ROTATE_BYTES row_squares + row * 6
    .endrepeat
    jsr rotate_depth_row
    jsr rotate_eye

rows_known:
    .repeat 2, row
        ldx centre_fraction + row
        DOT_CONSTANT row_squares + row * 6, {tiny_row_bases,x}
        sta row_constants + row
    .endrepeat
    ; A vertex comes out 64 over the centre, less a pixel for the product's borrow, and should be 128.
    lda #65
    jmp finish_byte_matrix
.endproc
