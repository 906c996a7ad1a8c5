; The quickest way to the canvas, for an object up to about 27 pixels in radius.
;
; The maths is that of small.s. But at this size the matrix can be three times as long, so that a unit
; is under a quarter of a pixel, and then plain byte dot products are accurate enough for every step.

TINY_REACH = 44                 ; pixels from its centre, at the most

; Turns the world vector in three pointers to lie along the object's axes.
.macro TURN_BYTES pointers
    ; 128, less the square of an axis and of this vector
    ADD_WHOLE_SQUARES pointers, 3
    eor #$FF
    sec
    adc #66
    tax
    clc
    .repeat 3, axis
        .if axis > 0
            sta scratch + axis
            txa
        .endif
        .repeat 3, row
            ldy axis_bytes + row * 3 + axis
            adc (pointers + row * 2),y
        .endrepeat
    .endrepeat
    sta pointers + 4
    lda scratch + 1
    sta pointers
    lda scratch + 2
    sta pointers + 2
.endmacro

IN_BANK GEOMETRY_BANK

; Sets the high digits of VIEWED.
.proc view_tiny
    scale = eye_squares         ; the two factors borrow these pointers
    shear = eye_squares + 4

    lda object_size
    lsr
    lsr
    adc object_size
    adc object_size
    ora #$80
    SET_BYTE_FACTOR scale

    .repeat 3, row
        .if row < 2
            ; shear = -scale * x / z, where x / z is the centre over 128
            lda centre_high + row
            lsr
            lda centre_low + row
            ror
            eor #$7F
            tay
            lda #128
            ADD_BYTE_PRODUCT scale
            SET_BYTE_FACTOR shear
        .endif
        .repeat 3, axis
            lda #128
            ldy vector_high + CAMERA + axis * 3 + row
            ADD_BYTE_PRODUCT scale
            .if row < 2
                ldy vector_high + CAMERA + axis * 3 + 2
                ADD_BYTE_PRODUCT shear
            .endif
            sta vector_high + VIEWED + axis * 3 + row
        .endrepeat
    .endrepeat
    rts
.endproc

; Builds the byte matrix, EYE and the light. Out: carry set.
.proc prepare_tiny
    ldx object
    lda object_flags,x
    and #OBJECT_TURNED | OBJECT_SPINS
    cmp #OBJECT_TURNED | OBJECT_SPINS
    bne :+
    jsr turn_axis_bytes
    jmp axes_known
:   jsr load_axes
    ldx #8
:   lda vector_low + AXES,x
    asl
    ldy vector_high + AXES,x
    lda digits_as_bytes - 64,y
    adc #0
    sta axis_bytes,x
    dex
    bpl :-

axes_known:
    .repeat 3, row
        .repeat 3, axis
            lda vector_high + VIEWED + axis * 3 + row
            sta row_squares + (row * 3 + axis) * 2
        .endrepeat
        TURN_BYTES row_squares + row * 6

        ADD_WHOLE_SQUARES row_squares + row * 6, 3
        .if row < 2
            ldy centre_fraction + row
            eor #$FF
            sec
            adc row_bases,y
            sta row_constants + row
            lda #TINY_REACH
            ldx #row
            jsr test_canvas_edge
        .else
            eor #$FF
            adc #66
            sta row_constants + row
        .endif
    .endrepeat

    POINT_AT_VECTOR OFFSET
    TURN_BYTES eye_squares
    jsr measure_eye

.if USES_LIGHT
    bit style
    bpl :+
    .repeat 3, axis
        lda light_high + axis
        sta light_squares + axis * 2
    .endrepeat
    TURN_BYTES light_squares
    jsr measure_light
:
.endif
    ; A vertex comes out 64 over the centre, less a pixel for the product's borrow, and should be 128.
    lda #65
    jmp set_centre_offsets

; 65, less a unit that rounding a product adds, and one more for each that the centre's fraction
; is over half a pixel.
row_bases: .byte 62, 63, 63, 64, 64, 65, 65, 66
.endproc
