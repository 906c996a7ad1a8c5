; Sums of 16-bit products.
;
; Values are Digits: v = high * 256 + low with both digits signed, and each stored with 128 added.
; As a word, that is v + $8080. A fraction is a multiple of ONE.
;
; Digits multiply by quarter squares: a * b = (a + b)^2 / 4 - (a - b)^2 / 4. One digit is the low
; byte of a pointer into each table and the other is in Y, so the CPU's indexing does the sums.
; Of f * v / 65536 we take high * high exactly, the two cross terms' high bytes, and no more. The
; two high digits' magnitudes may add up to 250.

EMPTY_SUM   = DIGITS_BIAS / 4   ; since a sum is multiplied by 4 as it is stored

.zeropage
sum_low:  .res 3
sum_high: .res 3

; Into the tables, at the factor's high digit and at its low one.
by_high_sum_low:         .res 2
by_high_sum_high:        .res 2
by_high_difference_low:  .res 2
by_high_difference_high: .res 2
by_high_coarse:          .res 2
by_low_sum_high:         .res 2
by_low_coarse:           .res 2

; Makes A the digit that the exact tables multiply by. Clobbers A.
.macro SET_HIGH_DIGIT
    sta by_high_sum_low
    sta by_high_sum_high
    eor #$FF
    sta by_high_difference_low
    sta by_high_difference_high
.endmacro

; Makes A (high) and Y (low) the factor, or returns if it is zero.
.macro SET_FACTOR
    cmp #>DIGITS_BIAS
    bne :+
    cpy #<DIGITS_BIAS
    bne :+
    rts
:   SET_HIGH_DIGIT
    sta by_high_coarse
    tya
    sta by_low_sum_high
    eor #$FF
    sta by_low_coarse
.endmacro

.macro ADD_TERM index
    .local multiply, done
    ; Cameras and objects are so often level or unturned that zeros are worth looking for.
    ldy vector_low + index,x
    cpy #<DIGITS_BIAS
    bne multiply
    lda vector_high + index,x
    cmp #>DIGITS_BIAS
    beq done
multiply:
    clc
    lda (by_high_sum_high),y
    adc (by_high_coarse),y
    ldy vector_high + index,x
    adc (by_low_sum_high),y
    adc (by_low_coarse),y
    adc sum_low + index
    bcc :+
    inc sum_high + index
    clc
:   adc (by_high_sum_low),y
    bcc :+
    inc sum_high + index
    clc
:   adc (by_high_difference_low),y
    sta sum_low + index
    lda (by_high_sum_high),y
    adc sum_high + index
    clc
    adc (by_high_difference_high),y
    sta sum_high + index
done:
.endmacro

; Loads the factor from a working vector's element.
.macro LOAD_FACTOR element
    lda vector_high + element
    ldy vector_low + element
.endmacro

.macro STORE_FACTOR element
    sta vector_high + element
    sty vector_low + element
.endmacro

; result = the sum of three factors, `stride` elements apart, times the three rows of a matrix.
.macro TRANSFORM factors, stride, matrix, result
    .repeat 3, row
        LOAD_FACTOR factors + row * stride
        ldx #matrix + row * 3
        jsr add_scaled
    .endrepeat
    ldx #result
    jsr store_sum
.endmacro

; Between Digits and a plain signed word. Each is a sum that clobbers A.
.macro ADD_CONSTANT constant, low, high, result_low, result_high
    clc
    lda low
    adc #<(constant)
    sta result_low
    lda high
    adc #>(constant)
    sta result_high
.endmacro

.macro TO_DIGITS low, high, result_low, result_high
    ADD_CONSTANT DIGITS_BIAS, {low}, {high}, {result_low}, {result_high}
.endmacro

.macro FROM_DIGITS low, high, result_low, result_high
    ADD_CONSTANT $10000 - DIGITS_BIAS, {low}, {high}, {result_low}, {result_high}
.endmacro

.macro DOUBLE_DIGITS low, high
    sec
    lda low
    sbc #<(DIGITS_BIAS / 2)
    sta low
    lda high
    sbc #>(DIGITS_BIAS / 2)
    asl low
    rol
    sta high
.endmacro

.code

; Points at the tables, once.
.proc start_multiplier
    lda #>quarter_sums_low
    sta by_high_sum_low+1
    lda #>quarter_sums_high
    sta by_high_sum_high+1
    sta by_low_sum_high+1
    lda #>quarter_differences_low
    sta by_high_difference_low+1
    lda #>quarter_differences_high
    sta by_high_difference_high+1
    lda #>coarse_differences
    sta by_high_coarse+1
    sta by_low_coarse+1
    FALLS_INTO clear_sum
.endproc

; Clobbers A.
.proc clear_sum
    lda #<EMPTY_SUM
    .repeat 3, index
        sta sum_low + index
        sta sum_high + index
    .endrepeat
    rts
.endproc

; sum += factor * vector / 65536, to within 2.5.
; In: A, Y = the factor's high and low digits; X = the vector. Keeps X. About 290 cycles.
.proc add_scaled
    SET_FACTOR
    ADD_TERM 0
    ADD_TERM 1
    ADD_TERM 2
    rts
.endproc

; As add_scaled, for element X and the sum's first element alone. About 125 cycles.
.proc add_product
    SET_FACTOR
    ADD_TERM 0
    rts
.endproc

; Vector X = 4 * sum, so that a factor of ONE leaves a vector as it was. Clears the sum. Keeps X.
.proc store_sum
    ldy #<EMPTY_SUM
    .repeat 3, index
        lda sum_high + index
        .repeat 2
            asl sum_low + index
            rol
        .endrepeat
        sta vector_high + index,x
        lda sum_low + index
        sta vector_low + index,x
        sty sum_low + index
        sty sum_high + index
    .endrepeat
    rts
.endproc

; A, Y = factor * element X / ONE, to within 10. In: A, Y = the factor. Keeps X.
.proc multiply
    jsr add_product
    lda sum_high
    .repeat 2
        asl sum_low
        rol
    .endrepeat
    pha
    ldy sum_low
    lda #<EMPTY_SUM
    sta sum_low
    sta sum_high
    pla
    rts
.endproc

; A, Y = the sum's first element as a plain signed word, not multiplied by 4. The element is
; cleared, and N is its sign. Keeps X.
.proc take_plain_sum
    sec
    lda sum_low
    sbc #<EMPTY_SUM
    tay
    lda sum_high
    sbc #>EMPTY_SUM
    pha
    lda #<EMPTY_SUM
    sta sum_low
    sta sum_high
    pla
    rts
.endproc

; A, Y (high, low) = A * Y, both unsigned. Keeps X. Clobbers `remainder`.
.proc multiply_unsigned
    OVERLAY remainder
    VARIABLE low
    VARIABLE factor

    sty factor
    lsr
    sta low
    lda #0
    .repeat 8
        bcc :+
        clc
        adc factor
    :   ror
        ror low
    .endrepeat
    ldy low
    rts
.endproc
