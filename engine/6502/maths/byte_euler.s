; The rotation of euler.s in bytes, in half the time, for all but the largest objects on screen.
;
; Its table has whole sines, so that a sum is rounded only as it is halved, and two rows, for the first
; and second halves of each step. A pointer's low byte is the step, and Y picks the function.

OVERLAY_VECTORS vector_high, VIEWED, VIEWED
VARIABLE axis_bytes, 9          ; three rows, each a byte vector

; Into a row. Each entry has 128 added, so the mean of two has as well.
BYTE_SINE         = 0
BYTE_COSINE       = 64
BYTE_MINUS_SINE   = 128
BYTE_MINUS_COSINE = 192

IN_BANK GEOMETRY_BANK

; axis_bytes = the rotation by the angles of object X, each element to within 0.025.
; Keeps X. Clobbers scratch, SPARE, EYE and SHRINK. About 550 cycles.
;
; A mean does not clear carry first. What is left in it is as often set as not, which rounds fairly.
.proc euler_axis_bytes
    OVERLAY_VECTORS vector_low, SPARE, SHRINK
    VARIABLE angle_b, 2
    VARIABLE mixed, 2
    VARIABLE p_sines
    VARIABLE p_cosines
    VARIABLE q_term
    OVERLAY scratch
    VARIABLE ahead, 2           ; pointers to the table, at an angle + b and - b
    VARIABLE behind, 2
    VARIABLE at_mixed, 2

    ANGLE_A = object_angles + SLOTS
    ANGLE_B = object_angles + 4 * SLOTS
    ANGLE_C = object_angles + 7 * SLOTS

    ; Chooses a pointer's row by the N flag, which is that of an angle's low byte.
    .macro CHOOSE_ROW entry
        bpl :+
        ldy #>byte_sines_late
    :   sty entry+1
    .endmacro

    .macro STRADDLE_STEPS low, high
        ldy #>byte_sines_early
        lda low
        adc angle_b
        CHOOSE_ROW ahead
        lda high
        adc angle_b+1
        sta ahead
        ldy #>byte_sines_early
        lda low
        cmp angle_b
        CHOOSE_ROW behind
        lda high
        sbc angle_b+1
        sta behind
    .endmacro

    ; A = the mean of a function ahead and another behind.
    .macro MEAN_OF_ENTRIES function, other_function
        ldy #function
        lda (ahead),y
        .if other_function <> function
            ldy #other_function
        .endif
        adc (behind),y
        ror
    .endmacro

    ; A = the mean of that and a function at `mixed`, as a signed byte. Carry = the half that is left.
    .macro TERM function, other_function, own_function
        MEAN_OF_ENTRIES function, other_function
        ldy #own_function
        clc
        adc (at_mixed),y
        ror
        eor #$80
    .endmacro

    .macro MIX_ANGLES start, operation
        ldy #>byte_sines_early
        start
        lda ANGLE_A,x
        operation ANGLE_C,x
        sta mixed
        CHOOSE_ROW at_mixed
        lda ANGLE_A + SLOTS,x
        operation ANGLE_C + SLOTS,x
        sta at_mixed
        STRADDLE_STEPS mixed, at_mixed
    .endmacro

    ; Stores the signed sum in A. Rounding can take an element that is nearly 1 past the end of a byte.
    .macro STORE_ELEMENT element
        bvc :+
        lda #126
        bcc :+
        lda #<-126
    :   eor #$80
        sta axis_bytes + element
    .endmacro

    lda ANGLE_B + SLOTS,x
    sta angle_b+1
    sta ahead
    ldy #>byte_sines_early
    lda ANGLE_B,x
    sta angle_b
    CHOOSE_ROW ahead
    ldy #BYTE_MINUS_SINE
    lda (ahead),y
    sta axis_bytes + 6

    STRADDLE_STEPS {ANGLE_C,x}, {ANGLE_C + SLOTS,x}
    MEAN_OF_ENTRIES BYTE_COSINE, BYTE_COSINE
    sta axis_bytes
    MEAN_OF_ENTRIES BYTE_SINE, BYTE_SINE
    sta axis_bytes + 3
    STRADDLE_STEPS {ANGLE_A,x}, {ANGLE_A + SLOTS,x}
    MEAN_OF_ENTRIES BYTE_SINE, BYTE_SINE
    sta axis_bytes + 7
    MEAN_OF_ENTRIES BYTE_COSINE, BYTE_COSINE
    sta axis_bytes + 8

    MIX_ANGLES clc, adc
    TERM BYTE_MINUS_COSINE, BYTE_COSINE, BYTE_MINUS_SINE    ; (sb - 1) sin p / 2
    sta p_sines
    TERM BYTE_MINUS_SINE, BYTE_SINE, BYTE_COSINE            ; (1 - sb) cos p / 2
    sta p_cosines
    MIX_ANGLES sec, sbc
    TERM BYTE_MINUS_COSINE, BYTE_COSINE, BYTE_SINE          ; (sb + 1) sin q / 2
    sta q_term
    adc p_sines
    STORE_ELEMENT 1
    sec
    lda p_sines
    sbc q_term
    STORE_ELEMENT 5
    TERM BYTE_SINE, BYTE_MINUS_SINE, BYTE_COSINE            ; (sb + 1) cos q / 2
    tay
    adc p_cosines
    STORE_ELEMENT 4
    sec
    tya
    sbc p_cosines
    STORE_ELEMENT 2
    rts
.endproc
