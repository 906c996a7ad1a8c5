; The quick way to the canvas, for an object up to about 84 pixels in radius.
;
; With (u, v) = the centre's x / z and y / z, and k = radius / z, a vertex p of the unit mesh lies
;
;     128 k (VIEWED.x - u VIEWED.z) . p / (1 + k VIEWED.z . p)
;
; pixels right of the centre, exactly, and likewise below it. So the scale and the shear go into
; the matrix, which is then small enough for bytes, and the divisor is near enough to 1 for a table.

.zeropage
row_constants:         .res 3   ; for each row, its part of a byte dot product
row_constant_quarters: .res 2
projector:             .res 2

.code

; Places vertex X, by whichever of the shape's routines suits the object.
.proc project_vertex
    jmp (projector)
.endproc

IN_BANK GEOMETRY_BANK

; Builds the byte matrix, and finds whether any vertex could leave the canvas. Out: carry set.
.proc prepare_small
    scale = scratch + 4         ; 6 * k / 2, as Digits
    shear = scratch + 6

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
    TO_DIGITS scratch, scratch+1, scale, scale+1

    .repeat 2, row
        ; shear = -2 * scale * (u / 2)
        lda scale+1
        ldy scale
        ldx #SPARE + 1 + row
        jsr multiply
        sty shear
        asl shear
        rol
        sta shear+1
        sec
        lda #<(3 * DIGITS_BIAS)
        sbc shear
        tay
        lda #>(3 * DIGITS_BIAS)
        sbc shear+1
        ldx #VIEWED + 6
        jsr add_scaled
        lda scale+1
        ldy scale
        ldx #VIEWED + row * 3
        jsr add_scaled
        .repeat 3, index
            lda sum_high + index
            .repeat 2
                asl sum_low + index
                rol
            .endrepeat
            sta row_squares + (row * 3 + index) * 2
            sta row_quarters + (row * 3 + index) * 2
        .endrepeat
        jsr clear_sum

        ; The centre's fraction of a pixel rides in the quarters, so that motion is smooth.
        SUM_SQUARES row_squares + row * 6, 3
        sta scratch+1
        eor #$FF
        sec
        adc #62
        sta row_constants + row
        ldx centre_fraction + row
        lda fraction_quarters,x
        sec
        sbc scratch
        sta row_constant_quarters + row
        ldx scratch+1
        lda row_lengths,x
        ldx #row
        jsr test_canvas_edge
    .endrepeat

    ; The depth row is twice as long, for a bit more accuracy.
    lda scale+1
    ldy scale
    ldx #VIEWED + 6
    jsr add_scaled
    .repeat 3, index
        lda sum_low + index
        sec
        sbc #<(EMPTY_SUM / 2)
        sta scratch
        lda sum_high + index
        sbc #>(EMPTY_SUM / 2)
        .repeat 3
            asl scratch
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
    adc #67
    sta row_constants + 2

    lda #1
    jmp set_centre_offsets

; 12, to stay positive; half a pixel less than the fraction; and what rounds the sum.
fraction_quarters: .byte 11, 12, 12, 13, 14, 15, 15, 16
.endproc
