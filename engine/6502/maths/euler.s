; A rotation matrix from three angles, with no multiplication.
;
; Turning by a about X, b about Y and c about Z gives (s for sine, c for cosine):
;
;     cb cc    sa sb cc - ca sc    ca sb cc + sa sc
;     cb sc    sa sb sc + ca cc    ca sb sc - sa cc
;     -sb      sa cb               ca cb
;
; Each product is a sum of sines of sums of angles: 2 cb sc = sin(c + b) + sin(c - b), and so on.
; The table holds half sines, so that the sum of two entries is a fraction. It runs on for a quarter
; of a circle, and a cosine is read that much farther on.

HALF_CIRCLE  = SINE_STEPS       ; angles here are offsets into the table, of 2 bytes a step
HALF_STEP    = 1
STEP_BITS    = %11111110
COSINE_PAGES = >(HALF_CIRCLE / 2)

IN_BANK GEOMETRY_BANK

; Sets the axes of object X to the rotation by its angles, each element to within 0.004.
; Keeps X, and clobbers scratch, SPARE, EYE and SHRINK. About 1,000 cycles.
.proc euler_axes
    OVERLAY_VECTORS vector_low, SPARE, SHRINK
    VARIABLE angle_a, 2
    VARIABLE b_ahead, 2         ; b, and half a step more to round a sum
    VARIABLE b_behind, 2        ; b, and half a step less to round a difference
    VARIABLE angle_c, 2
    VARIABLE mixed, 2
    OVERLAY_VECTORS vector_high, SPARE, SHRINK
    VARIABLE p_sines, 2
    VARIABLE p_cosines, 2
    VARIABLE q_sines, 2
    VARIABLE q_cosines, 2
    OVERLAY scratch
    VARIABLE ahead, 2           ; pointers to table entries, at an angle + b and - b
    VARIABLE behind, 2
    VARIABLE pair, 2 * 2

    ; A bit is kept below a step, and only sums of angles are rounded.
    .macro TO_TABLE_OFFSET axis, result
        lda object_angles + (axis * 3 + 2) * SLOTS,x
        sta result+1
        lda object_angles + (axis * 3 + 1) * SLOTS,x
        .repeat 4
            lsr result+1
            ror
        .endrepeat
        sta result
    .endmacro

    .macro POINT_INTO_TABLE entry
        and #>(SINE_STEPS * 2 - 1)
        ora #>half_sines
        sta entry+1
    .endmacro

    ; `ahead` is at angle + b, and `behind` at angle - b + turn.
    .macro STRADDLE angle, turn
        clc
        lda angle
        adc b_ahead
        and #STEP_BITS
        sta ahead
        lda angle+1
        adc b_ahead+1
        POINT_INTO_TABLE ahead
        sec
        lda angle
        sbc b_behind
        and #STEP_BITS
        sta behind
        lda angle+1
        sbc b_behind+1
        .if turn
            eor #>turn
        .endif
        POINT_INTO_TABLE behind
    .endmacro

    ; Moves a pointer on from a sine to the cosine. Carry must be clear.
    .macro TO_COSINE entry
        lda entry+1
        adc #COSINE_PAGES
        sta entry+1
    .endmacro

    .macro ADD_ENTRIES low, high
        ldy #0
        clc
        lda (ahead),y
        adc (behind),y
        sta low
        iny
        lda (ahead),y
        adc (behind),y
        sta high
    .endmacro

    .macro ELEMENT_FROM_ENTRIES element
        ADD_ENTRIES {object_axes_low + element * SLOTS,x}, {object_axes_high + element * SLOTS,x}
    .endmacro

    ; The sum of the two sines, and that of the two cosines.
    .macro ELEMENTS_FROM_ENTRIES sines, cosines
        ELEMENT_FROM_ENTRIES sines
        TO_COSINE ahead
        TO_COSINE behind
        ELEMENT_FROM_ENTRIES cosines
    .endmacro

    ; With m = mixed: pair = sb cos(m) / 2 and -sb sin(m) / 2, and `ahead` is at m itself.
    .macro HALF_PAIR
        STRADDLE mixed, HALF_CIRCLE
        ADD_ENTRIES pair, pair+1
        TO_COSINE ahead
        TO_COSINE behind
        lsr pair+1
        ror pair
        ADD_ENTRIES pair+2, pair+3
        lsr pair+3
        ror pair+2
        clc
        lda mixed
        adc #HALF_STEP
        and #STEP_BITS
        sta ahead
        lda mixed+1
        adc #0
        POINT_INTO_TABLE ahead
    .endmacro

    ; result = the entry at `ahead`, plus or minus a word.
    .macro WITH_ENTRY start, operation, word, result
        ldy #0
        start
        lda (ahead),y
        operation word
        sta result
        iny
        lda (ahead),y
        operation word+1
        sta result+1
    .endmacro

    .macro ELEMENT_FROM_WORDS first, start, operation, second, element
        start
        lda first
        operation second
        sta object_axes_low + element * SLOTS,x
        lda first+1
        operation second+1
        sta object_axes_high + element * SLOTS,x
    .endmacro

    TO_TABLE_OFFSET 0, angle_a
    TO_TABLE_OFFSET 1, b_ahead
    ADD_CONSTANT $10000 - HALF_STEP, b_ahead, b_ahead+1, b_behind, b_behind+1
    ADD_CONSTANT HALF_STEP, b_ahead, b_ahead+1, b_ahead, b_ahead+1
    TO_TABLE_OFFSET 2, angle_c

    STRADDLE angle_c, 0
    ELEMENTS_FROM_ENTRIES 3, 0
    STRADDLE angle_a, 0
    ELEMENTS_FROM_ENTRIES 7, 8

    lda b_ahead
    and #STEP_BITS
    sta ahead
    sta behind
    lda b_ahead+1
    eor #>HALF_CIRCLE
    POINT_INTO_TABLE ahead
    sta behind+1
    ELEMENT_FROM_ENTRIES 6

    ; The other four are sums and differences of four terms, in p = a + c and q = a - c.
    clc
    lda angle_a
    adc angle_c
    sta mixed
    lda angle_a+1
    adc angle_c+1
    eor #>HALF_CIRCLE
    sta mixed+1
    HALF_PAIR
    WITH_ENTRY clc, adc, pair+2, p_sines                ; (sb - 1) sin p / 2
    clc
    TO_COSINE ahead
    WITH_ENTRY sec, sbc, pair, p_cosines                ; (sb - 1) cos p / 2

    sec
    lda angle_a
    sbc angle_c
    sta mixed
    lda angle_a+1
    sbc angle_c+1
    sta mixed+1
    HALF_PAIR
    WITH_ENTRY sec, sbc, pair+2, q_sines                ; (sb + 1) sin q / 2
    clc
    TO_COSINE ahead
    WITH_ENTRY clc, adc, pair, q_cosines                ; (sb + 1) cos q / 2

    ELEMENT_FROM_WORDS p_sines, clc, adc, q_sines, 1
    ELEMENT_FROM_WORDS p_sines, sec, sbc, q_sines, 5
    ELEMENT_FROM_WORDS q_cosines, sec, sbc, p_cosines, 4
    ELEMENT_FROM_WORDS q_cosines, clc, adc, p_cosines, 2
    rts
.endproc

; Makes the axes of object X those of its angles, if these are newer. An object that does not spin
; needs this only once, and so can afford to be exact. Keeps X. Clobbers as exact_euler_axes does.
.proc update_axes
    lda object_flags,x
    and #OBJECT_HAS_NEW_ANGLES | OBJECT_SPINS
    bne :+
    rts
:   cmp #OBJECT_HAS_NEW_ANGLES
    beq :+
    jmp euler_axes
:   eor object_flags,x
    sta object_flags,x
    jmp exact_euler_axes
.endproc
