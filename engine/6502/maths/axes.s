; Products with an object's axes, which are the columns of its rotation matrix. The camera has axes
; too, so these also take vectors into view space.
;
; Results go to LOCAL as plain signed words. An axis is ONE long and a product is over 65536, so they
; are a quarter of the size that went in.

.code

; LOCAL = vector Y of the world, along the three axes of object X, over 4.
; Keeps X, and leaves Y in `pointer`. About 800 cycles.
.proc to_own_axes
    sty pointer
    .repeat 3, row
        .if row > 0
            ldy pointer
        .endif
        lda vector_high + row,y
        SET_HIGH_DIGIT
        sta by_high_coarse
        lda vector_low + row,y
        sta by_low_sum_high
        eor #$FF
        sta by_low_coarse
        .repeat 3, axis
            element .set (row * 3 + axis) * SLOTS
            .if row = 0
                PRODUCT {object_axes_low + element,x}, {object_axes_high + element,x}, vector_low + LOCAL + axis, vector_high + LOCAL + axis
            .elseif row = 2 && axis = 0
                ; The X axis is level in a camera with no roll, and in anything that is upright.
                ldy object_axes_low + element,x
                cpy #<DIGITS_BIAS
                bne sloping
                lda object_axes_high + element,x
                cmp #>DIGITS_BIAS
                beq level
            sloping:
                ADD_PRODUCT , {object_axes_high + element,x}, vector_low + LOCAL + axis, vector_high + LOCAL + axis
            level:
            .else
                ADD_PRODUCT {object_axes_low + element,x}, {object_axes_high + element,x}, vector_low + LOCAL + axis, vector_high + LOCAL + axis
            .endif
        .endrepeat
    .endrepeat
    rts
.endproc

; LOCAL = one axis of an object, in the world, times a factor, over 4.
; In: A, Y = the factor's high and low digits; X = the slot + SLOTS * the axis. Keeps X. About 270 cycles.
.proc scale_axis
    SET_FACTOR
    .repeat 3, row
        PRODUCT {object_axes_low + row * 3 * SLOTS,x}, {object_axes_high + row * 3 * SLOTS,x}, vector_low + LOCAL + row, vector_high + LOCAL + row
    .endrepeat
    rts
.endproc

; Vector X = 4 * LOCAL, as Digits. Keeps X and Y, and clobbers LOCAL. About 110 cycles.
.proc store_local
    .repeat 3, index
        lda vector_low + LOCAL + index
        .repeat 2
            asl
            rol vector_high + LOCAL + index
        .endrepeat
        clc
        adc #<DIGITS_BIAS
        sta vector_low + index,x
        lda vector_high + LOCAL + index
        adc #>DIGITS_BIAS
        sta vector_high + index,x
    .endrepeat
    rts
.endproc
