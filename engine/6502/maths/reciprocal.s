; Dividing by depth, as a multiplication by its reciprocal.

; Doubles a positive word until its top bit is set, and looks up the reciprocal of the nine bits
; after that one. The table has a page of low digits for even steps and one for odd steps, and
; then the same of high digits.
; In: A = the word's high byte, and `low` = its low byte, which is lost.
; Out: A, Y = 2^30 / the doubled word, as Digits; X has gone up by the number of doublings.
.macro FIND_RECIPROCAL low
    .local double, odd, found
double:
    inx
    asl low
    rol
    bpl double
    asl low
    rol
    tay
    bit low
    bmi odd
    lda reciprocals,y
    sta low
    lda reciprocals + 2 * 256,y
    bmi found
odd:
    lda reciprocals + 256,y
    sta low
    lda reciprocals + 3 * 256,y
found:
    ldy low
.endmacro
