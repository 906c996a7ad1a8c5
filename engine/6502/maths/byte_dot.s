; Dot products of vectors whose components are bytes, at one lookup for each component:
;
;     a . b / 128 = (|a + b|^2 - |a|^2 - |b|^2) / 256
;
; Components are signed and stored with 128 added, like Digits' high digit. Those of `a` are the
; low bytes of pointers into `squares`, and those of `b` pass through Y. `a` is the same for a whole
; object and `b` is in ROM, so both their squares are known beforehand. Neither is longer than 127,
; so the sum never carries.
;
; `square_quarters` holds the next two bits of each square, for when the result must be accurate.

.zeropage
byte_dot_pointers:
eye_squares:   .res 4 * 2
light_squares: .res 3 * 2
row_squares:   .res 9 * 2       ; the matrix that takes vertices to the canvas
row_quarters:  .res 6 * 2       ; its x and y rows again
byte_dot_pointers_end:

; A = about |v|^2 / 256, rounded down, where v's components are in `count` pointers.
; Clobbers Y, and leaves carry clear.
.macro ADD_WHOLE_SQUARES pointers, count
    clc
    ldy #128
    lda (pointers),y
    .repeat count - 1, index
        adc (pointers + 2 + index * 2),y
    .endrepeat
.endmacro

; A = 64 + `base` - |v|^2 / 256, rounded, for a byte vector in three pointers. This is its part of a dot
; product. The geometry bank is mapped. Clobbers Y, and leaves carry clear.
.macro DOT_CONSTANT pointers, base
    ldy pointers
    lda byte_squares,y
    clc
    .repeat 2, index
        ldy pointers + 2 + index * 2
        adc byte_squares,y
    .endrepeat
    eor #$FF
    lsr
    lsr
    adc base
.endmacro

; Makes the byte in A the factor for ADD_BYTE_PRODUCT, in two pointers. Clobbers A and X.
.macro SET_BYTE_FACTOR pointers
    sta pointers
    eor #$FF
    tax
    inx
    stx pointers + 2
.endmacro

; A += factor * Y / 64, which is ((Y + factor)^2 - (Y - factor)^2) / 256.
.macro ADD_BYTE_PRODUCT pointers
    clc
    adc (pointers),y
    sec
    sbc (pointers + 2),y
.endmacro

; A = 128 + factor * Y / 128, rounded down. With the two pointers exchanged, it is 128 less that.
.macro HALF_BYTE_PRODUCT sums, differences
    lda (sums),y
    sec
    sbc (differences),y
    ror
.endmacro

.code

; Points at the tables, once.
.proc start_byte_dots
    ldx #byte_dot_pointers_end - byte_dot_pointers
next_pointer:
    lda #>squares
    cpx #row_quarters - byte_dot_pointers + 1
    bcc :+
    lda #>square_quarters
:   sta byte_dot_pointers - 1,x
    dex
    dex
    bne next_pointer
    rts
.endproc
