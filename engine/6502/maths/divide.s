; Long division, for quotients of at most 1.

.zeropage
remainder: .res 2
divisor:   .res 2
quotient:  .res 2

.code

; quotient = 65536 * remainder / divisor, unsigned, or $FFFF if the two are equal.
; The remainder must not be the greater. Clobbers A, X and Y. About 600 cycles.
.proc divide_to_word
    jsr divide_to_byte
    sta quotient+1
    FALLS_INTO divide_to_byte
.endproc

; A = quotient = 256 * remainder / divisor, or $FF. A second call gives the next eight bits.
.proc divide_to_byte
    ldy #8
    lda remainder+1
next_bit:
    asl remainder
    rol
    bcs subtract
    cmp divisor+1
    bcc record
    bne subtract
    ldx remainder
    cpx divisor
    bcc record
subtract:
    tax
    lda remainder
    sbc divisor
    sta remainder
    txa
    sbc divisor+1
    sec
record:
    rol quotient
    dey
    bne next_bit
    sta remainder+1
    lda quotient
    rts
.endproc

; A = Y / X in 255ths, rounded. Y must not be the greater. Keeps X and Y, and leaves carry clear.
; `remainder` = what is left of 255 Y + X / 2.
.proc divide_bytes
    OVERLAY divisor
    VARIABLE major
    OVERLAY quotient
    VARIABLE bits

    ; The dividend is Y * 256 - Y + X / 2.
    stx major
    sty bits
    txa
    lsr
    sec
    sbc bits
    sta bits
    tya
    sbc #0
    asl bits
    .repeat 8
        rol
        bcs :+
        cmp major
        bcc :++
    :   sbc major
        sec
    :   rol bits
    .endrepeat
    sta remainder
    lda bits
    clc
    rts
.endproc
