; Random numbers and arithmetic.

.export random, random_seed, sine, cosine, multiply_bytes, multiply_fraction, divide_words
.export times_ticks

.pushseg
.bss
random_seed: .res 2
.popseg

; Out: A = a random byte. Keeps X and Y. Marsaglia's xorshift, by 7, 9 and 8, which has every
; 16-bit state but 0.
.proc random
    lda random_seed
    ora random_seed+1
    bne :+
    lda #$A5
    sta random_seed
:   lda random_seed+1
    lsr
    lda random_seed
    ror
    eor random_seed+1
    sta random_seed+1
    ror
    eor random_seed
    sta random_seed
    eor random_seed+1
    sta random_seed+1
    rts
.endproc

; In: A = an angle, 256 to the turn. Out: A = its cosine, with 127 for 1. Keeps X.
.proc cosine
    clc
    adc #64
    FALLS_INTO sine
.endproc

.proc sine
    tay
    lda byte_sines,y
    rts
.endproc

; A, Y = A, Y * elapsed_ticks, signed, and held within the 32,256 that a move may be. Keeps X.
.proc times_ticks
    MOST = 126 * 256
    OVERLAY scratch
    VARIABLE rate, 2
    VARIABLE total, 2
    VARIABLE ticks

    cpy #$80
    php
    bcc :+
    jsr negate
:   sta rate
    sty rate+1
    lda elapsed_ticks
    sta ticks
    lda #0
    sta total
    tay
next_bit:
    lsr ticks
    bcc :+
    clc
    lda total
    adc rate
    sta total
    tya
    adc rate+1
    tay
    bcs too_large
:   lda ticks
    beq summed
    asl rate
    rol rate+1
    bcc next_bit
    bcs too_large
summed:
    lda total
    cpy #>MOST
    bcc give_sign
too_large:
    lda #<MOST
    ldy #>MOST
give_sign:
    plp
    bcs negate
    rts

negate:
    eor #$FF
    clc
    adc #1
    pha
    tya
    eor #$FF
    adc #0
    tay
    pla
    rts
.endproc

; A, Y = A * Y, unsigned. Keeps X.
.proc multiply_bytes
    jsr multiply_unsigned
    sta scratch
    tya
    ldy scratch
    rts
.endproc

; A, Y = A, Y * point_x / 16384, signed, where point_x is from -1 to 1. Keeps X.
.proc multiply_fraction
    stx slot
    sta scratch
    sty scratch+1
    TO_DIGITS scratch, scratch+1, vector_low + SPARE, vector_high + SPARE
    TO_DIGITS point_x, point_x+1, scratch, scratch+1
    ldy scratch
    ldx #SPARE
    jsr multiply
    sty scratch
    sta scratch+1
    FROM_DIGITS scratch, scratch+1, scratch, scratch+1
    tay
    lda scratch
    ldx slot
    rts
.endproc

; A, Y = A, Y / point_x, unsigned, and point_y = the remainder. By 0 gives 65535. Keeps X.
.proc divide_words
    sta quotient
    sty quotient+1
    stx slot
    lda #0
    sta point_y
    sta point_y+1
    ldx #16
next_bit:
    asl quotient
    rol quotient+1
    rol point_y
    rol point_y+1
    lda point_y
    sec
    sbc point_x
    tay
    lda point_y+1
    sbc point_x+1
    bcc :+
    sty point_y
    sta point_y+1
    inc quotient
:   dex
    bne next_bit
    ldx slot
    lda quotient
    ldy quotient+1
    rts
.endproc
