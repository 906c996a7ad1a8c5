; The quick way to the canvas, for an object up to about 82 pixels in radius.
;
; With (u, v) = the centre's x / z and y / z, k = radius / z, and M = CAMERA * AXES, a vertex p of
; the unit mesh lies
;
;     128 k (M.x - u M.z) . p / (1 + k M.z . p)
;
; pixels right of the centre, exactly, and likewise below it. So the scale and the shear go into
; the matrix, which is then small enough for bytes, and the divisor is near enough to 1 for a table.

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

; Sets VIEWED from SPARE = (k, u, v) / 2. The scale that makes a unit PIXELS_PER_UNIT is 3k.
.proc view_small
    FROM_DIGITS vector_low + SPARE, vector_high + SPARE, scratch, scratch+1
    lda scratch
    asl
    tax
    lda scratch+1
    rol
    tay
    txa
    adc scratch
    sta scratch
    tya
    adc scratch+1
    asl scratch
    rol
    sta scratch+1
    TO_DIGITS scratch, scratch+1, scratch, scratch+1
    ldy scratch
    jsr set_diagonal

    ; shear = -2 * scale * (u / 2)
    .repeat 2, axis
        LOAD_FACTOR SPARE + 1 + axis
        ldx #AXES
        jsr multiply
        sty scratch
        asl scratch
        rol
        sta scratch+1
        sec
        lda #<(3 * DIGITS_BIAS)
        sbc scratch
        sta vector_low + AXES + 6 + axis
        lda #>(3 * DIGITS_BIAS)
        sbc scratch+1
        sta vector_high + AXES + 6 + axis
    .endrepeat
    jmp transform_camera
.endproc

; The sum = `start` + a row of VIEWED times AXES.
.macro SUM_ROW row, start
    lda #<(start)
    ldx #>(start)
    .repeat 3, index
        sta sum_low + index
        stx sum_high + index
    .endrepeat
    .repeat 3, axis
        LOAD_FACTOR VIEWED + axis * 3 + row
        ldx #AXES + axis * 3
        jsr add_scaled
    .endrepeat
.endmacro

; Builds the byte matrix, and finds whether any vertex could leave the canvas. Out: carry set.
.proc prepare_small
    .repeat 2, row
        ; These rows are rounded to half a unit, which a second table of quarters allows for.
        SUM_ROW row, EMPTY_SUM - 64 / 4
        .repeat 3, index
            lda sum_high + index
            .repeat 2
                asl sum_low + index
                rol
            .endrepeat
            sta row_squares + (row * 3 + index) * 2
            sta row_quarters + (row * 3 + index) * 2
            lda #>square_quarters
            bit sum_low + index
            bpl :+
            lda #>half_step_quarters
        :   sta row_quarters + (row * 3 + index) * 2 + 1
        .endrepeat

        ; The constant is 65 less the row's square. The centre's fraction of a pixel rides in its
        ; quarters, so that motion is smooth.
        ADD_WHOLE_SQUARES row_squares + row * 6, 3
        tax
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
        ldy centre_fraction + row
        adc fraction_quarters,y
        sta row_constant_quarters + row
        lda row_lengths,x
        ldx #row
        jsr test_canvas_edge
    .endrepeat

    ; The depth row is twice as long, for a bit more accuracy.
    SUM_ROW 2, EMPTY_SUM / 2
    .repeat 3, index
        lda sum_high + index
        .repeat 3
            asl sum_low + index
            rol
        .endrepeat
        sta row_squares + (6 + index) * 2
    .endrepeat
    jsr clear_sum
    SUM_SQUARES row_squares + 12, 3
    lsr scratch
    lsr scratch
    adc scratch
    eor #$FF
    sec
    adc #66
    sta row_constants + 2

    ; A vertex comes out 192 over the centre, and a pixel more, and should be 128.
    lda #<-(64 + 1)
    jmp set_centre_offsets

; The 5 that are left of 65 * 4, and half a pixel less than the fraction. Then a pixel more, which
; centre_offsets takes back: that evens out the rounding down, which depth would otherwise scale.
fraction_quarters: .byte 8, 9, 10, 10, 11, 12, 12, 13
.endproc
