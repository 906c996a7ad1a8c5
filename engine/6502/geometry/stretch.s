; Objects whose scale differs by axis.
;
; With S the scales as fractions of the largest, vertices go through AXES * S, and a face shows
; when n . (EYE / S - radius * q) > 0. That test is multiplied through by the least of S, so that
; every factor stays a fraction.

.code

; Calls stretch_object from the geometry bank.
.proc far_stretch_object
    FAR_CALL TILES_BANK, stretch_object
    rts
.endproc

IN_BANK TILES_BANK

; Applies the stretch of `object` to AXES and EYE, and sets SHRINK = least / S.
; Clobbers A, X, Y, scratch and the variables of division. About 2,700 cycles.
.proc stretch_object
    least = scratch
    scale = scratch + 2
    axis  = scratch + 4
    field = scratch + 5

    lda #$FF
    sta least
    sta least+1
    ldx object
find_least:
    lda object_stretch,x
    cmp least
    lda object_stretch + SLOTS,x
    sbc least+1
    bcs :+
    lda object_stretch,x
    sta least
    lda object_stretch + SLOTS,x
    sta least+1
:   txa
    axs #<-(2 * SLOTS)
    cpx #6 * SLOTS
    bcc find_least

    lda #0
    sta axis
    ldx object
next_axis:
    stx field
    lda object_stretch,x
    sta divisor
    lda object_stretch + SLOTS,x
    sta divisor+1
    TO_DIGITS divisor, divisor+1, scale, scale+1
    jsr shrink_eye

    ; The largest scale is 1, and leaves its axis as it is.
    lda divisor
    cmp #<(ONE - 1)
    lda divisor+1
    sbc #>(ONE - 1)
    bcs stretched
    lda axis
    clc
    adc #AXES
    tax
:   lda scale+1
    ldy scale
    jsr scale_element
    txa
    axs #<-3
    cpx #AXES + 9
    bcc :-

stretched:
    inc axis
    lax field
    axs #<-(2 * SLOTS)
    cpx #6 * SLOTS
    bcc next_axis

    TO_DIGITS least, least+1, scale, scale+1
    ldy scale
    ldx #EYE + 3
    jmp scale_element

; Sets this axis's element of SHRINK, and multiplies that of EYE by it. Only a scale between the least
; and the largest needs a division.
shrink_eye:
    ldx axis
    lda least
    sta remainder
    ldy least+1
    sty remainder+1
    cmp divisor
    bne is_larger
    cpy divisor+1
    bne is_larger
    lda #>(DIGITS_BIAS + ONE)
    ldy #<(DIGITS_BIAS + ONE)
    sta vector_high + SHRINK,x
    sty vector_low + SHRINK,x
    rts
is_larger:
    sta quotient
    sty quotient+1
    lda divisor
    cmp #<(ONE - 1)
    lda divisor+1
    sbc #>(ONE - 1)
    bcs divided
    jsr divide_to_word
    .repeat 2
        lsr quotient+1
        ror quotient
    .endrepeat
    ldx axis
divided:
    TO_DIGITS quotient, quotient+1, {vector_low + SHRINK,x}, {vector_high + SHRINK,x}
    ldy vector_low + SHRINK,x
    pha
    txa
    axs #<-EYE
    pla
    FALLS_INTO scale_element
.endproc

; Multiplies element X by the fraction in A, Y. Keeps X.
.proc scale_element
    jsr multiply
    sta vector_high,x
    sty vector_low,x
    rts
.endproc
