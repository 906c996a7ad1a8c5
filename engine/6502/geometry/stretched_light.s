; Lighting a face of an object whose scale differs by axis. Its normal goes through the inverse of
; the stretch, and so is no longer of a known length.

IN_BANK TILES_BANK

; In: SPARE = the face's normal, of any length. Out: Y = its shade.
; Keeps scratch+5 up.
.proc shade_stretched_face
    top_bits = scratch
    tries    = scratch + 1
    dot      = scratch + 2

    .repeat 3, axis
        LOAD_FACTOR SHRINK + axis
        ldx #SPARE + axis
        jsr add_product
        jsr take_plain_sum
        STORE_FACTOR SPARE + axis
    .endrepeat

    lda #12
    sta tries
measure:
    lda #0
    ldx #2
:   sta top_bits
    lda vector_high + SPARE,x
    bpl :+
    eor #$FF
:   ora top_bits
    dex
    bpl :--
    ldx #2
    cmp #>(ONE / 4)
    bcs to_digits
:   asl vector_low + SPARE,x
    rol vector_high + SPARE,x
    dex
    bpl :-
    dec tries
    bne measure
    ldx #2
to_digits:
    TO_DIGITS {vector_low + SPARE,x}, {vector_high + SPARE,x}, {vector_low + SPARE,x}, {vector_high + SPARE,x}
    dex
    bpl to_digits

    .repeat 3, axis
        lda light_squares + axis * 2
        ldy #<DIGITS_BIAS
        ldx #SPARE + axis
        jsr add_product
    .endrepeat
    jsr take_plain_sum
    bpl :+
    ldy #0
    rts
:   sty dot
    asl dot
    rol
    sta dot+1

    ; cosine^2 = dot^2 / |normal|^2, which needs no square root.
    .repeat 3, axis
        LOAD_FACTOR SPARE + axis
        ldx #SPARE + axis
        jsr add_product
    .endrepeat
    jsr take_plain_sum
    sty divisor
    sta divisor+1
    TO_DIGITS dot, dot+1, vector_low + SPARE, vector_high + SPARE
    ldy vector_low + SPARE
    ldx #SPARE
    jsr add_product
    jsr take_plain_sum
    bmi grazing
    sty remainder
    sta remainder+1
    cpy divisor
    sbc divisor+1
    ldy #4
    bcs done
    jsr divide_to_byte
    ldy #1
    .repeat 3, step
        cmp #LIGHT_LENGTH * LIGHT_LENGTH / 64 * (step + 1) * (step + 1) / 16
        bcc done
        iny
    .endrepeat
done:
    rts
grazing:
    ldy #1
    rts
.endproc

.code

; Calls shade_stretched_face from a shape.
.proc far_shade_stretched_face
    FAR_CALL TILES_BANK, shade_stretched_face
    rts
.endproc
