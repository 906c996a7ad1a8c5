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
sum_low:  .res 1                ; EMPTY_SUM, unless add_product is gathering a sum in it
sum_high: .res 1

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

; Makes A (high) and Y (low) the factor. Clobbers A.
.macro SET_FACTOR
    SET_HIGH_DIGIT
    sta by_high_coarse
    sty by_low_sum_high
    tya
    eor #$FF
    sta by_low_coarse
.endmacro

; A = the two cross terms of the factor times a value, and Y = the value's high digit.
; Without `low`, that digit is in Y already. Leaves carry clear.
.macro CROSS_TERMS low, high
    .ifnblank low
        ldy low
    .endif
    clc
    lda (by_high_sum_high),y
    adc (by_high_coarse),y
    ldy high
    adc (by_low_sum_high),y
    adc (by_low_coarse),y
.endmacro

; result = factor * value / 65536, as a plain signed word, to within 2.5. Its high byte is in A too.
; Clobbers Y. About 75 cycles.
.macro PRODUCT low, high, result_low, result_high
    CROSS_TERMS {low}, {high}
    adc (by_high_sum_low),y
    sta result_low
    lda (by_high_sum_high),y
    adc #0
    sta result_high
    lda result_low
    adc (by_high_difference_low),y
    sta result_low
    lda result_high
    adc (by_high_difference_high),y
    sta result_high
.endmacro

; The same, added to the word that is there. About 80 cycles.
.macro ADD_PRODUCT low, high, result_low, result_high
    CROSS_TERMS {low}, {high}
    ADD_HIGH_PRODUCT {result_low}, {result_high}
.endmacro

; The rest of that. In: what CROSS_TERMS gives.
.macro ADD_HIGH_PRODUCT result_low, result_high
    adc result_low
    bcc :+
    inc result_high
    clc
:   adc (by_high_sum_low),y
    bcc :+
    inc result_high
    clc
:   adc (by_high_difference_low),y
    sta result_low
    lda (by_high_sum_high),y
    adc result_high
    clc
    adc (by_high_difference_high),y
    sta result_high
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

; result = -value, both as Digits. Clobbers A.
.macro NEGATE_DIGITS low, high, result_low, result_high
    sec
    lda #<(2 * DIGITS_BIAS)
    sbc low
    sta result_low
    lda #>(2 * DIGITS_BIAS)
    sbc high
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
    jmp take_plain_sum
.endproc

; sum += factor * element X / 65536, to within 2.5.
; In: A, Y = the factor's high and low digits. Keeps X. About 120 cycles.
.proc add_product
    SET_FACTOR
    ADD_PRODUCT {vector_low,x}, {vector_high,x}, sum_low, sum_high
    rts
.endproc

; A, Y = factor * element X / ONE, as Digits, to within 10. In: A, Y = the factor. Keeps X.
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

; A, Y (high, low) = the sum as a plain signed word, not multiplied by 4. The sum is cleared, and
; N is the word's sign. Keeps X.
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
