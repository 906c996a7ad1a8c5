; A rotation matrix from three angles, with no multiplication.
;
; Turning by a about X, b about Y and c about Z gives (s for sine, c for cosine):
;
;     cb cc    sa sb cc - ca sc    ca sb cc + sa sc
;     cb sc    sa sb sc + ca cc    ca sb sc - sa cc
;     -sb      sa cb               ca cb
;
; Each product is a sum of sines of sums of angles: 2 cb sc = sin(c + b) + sin(c - b), and so on.
; The table holds half sines and half cosines, so that the sum of two entries is a fraction.

HALF_TURN = SINE_STEPS * 2      ; angles here are offsets into the table, of 4 bytes a step
HALF_STEP = 2
STEP_BITS = %11111100
SINE      = 0
COSINE    = 2

IN_BANK GEOMETRY_BANK

; AXES = the rotation by the angles of object X. Keeps X, and clobbers SPARE, EYE and SHRINK.
; About 950 cycles.
.proc turn_axes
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

    ; Two bits are kept below a step, and only sums of angles are rounded.
    .macro TO_TABLE_OFFSET axis, result
        lda object_angles + (axis * 3 + 2) * SLOTS,x
        sta result+1
        lda object_angles + (axis * 3 + 1) * SLOTS,x
        .repeat 3
            lsr result+1
            ror
        .endrepeat
        sta result
    .endmacro

    .macro POINT_INTO_TABLE entry
        and #>(SINE_STEPS * 4 - 1)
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

    .macro ADD_ENTRIES function, low, high
        ldy #function
        clc
        lda (ahead),y
        adc (behind),y
        sta low
        iny
        lda (ahead),y
        adc (behind),y
        sta high
    .endmacro

    .macro ELEMENT_FROM_ENTRIES function, element
        ADD_ENTRIES function, vector_low + AXES + element, vector_high + AXES + element
    .endmacro

    ; With m = mixed: pair = sb cos(m) / 2 and -sb sin(m) / 2, and `ahead` is at m itself.
    .macro HALF_PAIR
        STRADDLE mixed, HALF_TURN
        ADD_ENTRIES SINE, pair, pair+1
        lsr pair+1
        ror pair
        ADD_ENTRIES COSINE, pair+2, pair+3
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
    .macro WITH_ENTRY function, start, operation, word, result
        ldy #function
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
        sta vector_low + AXES + element
        lda first+1
        operation second+1
        sta vector_high + AXES + element
    .endmacro

    TO_TABLE_OFFSET 0, angle_a
    TO_TABLE_OFFSET 1, b_ahead
    ADD_CONSTANT $10000 - HALF_STEP, b_ahead, b_ahead+1, b_behind, b_behind+1
    ADD_CONSTANT HALF_STEP, b_ahead, b_ahead+1, b_ahead, b_ahead+1
    TO_TABLE_OFFSET 2, angle_c

    STRADDLE angle_c, 0
    ELEMENT_FROM_ENTRIES COSINE, 0
    ELEMENT_FROM_ENTRIES SINE, 3
    STRADDLE angle_a, 0
    ELEMENT_FROM_ENTRIES SINE, 7
    ELEMENT_FROM_ENTRIES COSINE, 8

    lda b_ahead
    and #STEP_BITS
    sta ahead
    sta behind
    lda b_ahead+1
    eor #>HALF_TURN
    POINT_INTO_TABLE ahead
    sta behind+1
    ELEMENT_FROM_ENTRIES SINE, 6

    ; The other four are sums and differences of four terms, in p = a + c and q = a - c.
    clc
    lda angle_a
    adc angle_c
    sta mixed
    lda angle_a+1
    adc angle_c+1
    eor #>HALF_TURN
    sta mixed+1
    HALF_PAIR
    WITH_ENTRY SINE, clc, adc, pair+2, p_sines          ; (sb - 1) sin p / 2
    WITH_ENTRY COSINE, sec, sbc, pair, p_cosines        ; (sb - 1) cos p / 2

    sec
    lda angle_a
    sbc angle_c
    sta mixed
    lda angle_a+1
    sbc angle_c+1
    sta mixed+1
    HALF_PAIR
    WITH_ENTRY SINE, sec, sbc, pair+2, q_sines          ; (sb + 1) sin q / 2
    WITH_ENTRY COSINE, clc, adc, pair, q_cosines        ; (sb + 1) cos q / 2

    ELEMENT_FROM_WORDS p_sines, clc, adc, q_sines, 1
    ELEMENT_FROM_WORDS p_sines, sec, sbc, q_sines, 5
    ELEMENT_FROM_WORDS q_cosines, sec, sbc, p_cosines, 4
    ELEMENT_FROM_WORDS q_cosines, clc, adc, p_cosines, 2
    rts
.endproc

; AXES = the rows of object X, worked out afresh if its angles have changed. Keeps X.
.proc load_axes
    lda object_flags,x
    and #OBJECT_TURNED
    beq load
    lda object_flags,x
    and #OBJECT_SPINS
    bne :+
    jmp settle_turned_axes
:   jmp turn_axes               ; not stored, since they would be out of date by the next picture
load:
    .repeat 9, element
        lda object_axes_low + element * SLOTS,x
        sta vector_low + AXES + element
        lda object_axes_high + element * SLOTS,x
        sta vector_high + AXES + element
    .endrepeat
    rts
.endproc

; Works out and stores the rows of object X, and leaves them in AXES. Keeps X.
.proc settle_turned_axes
    lda object_flags,x
    and #OBJECT_SPINS
    bne :+
    lda object_flags,x
    and #<~OBJECT_TURNED
    sta object_flags,x
:   jsr turn_axes
    FALLS_INTO store_axes
.endproc

; The rows of object X = AXES. Keeps X.
.proc store_axes
    .repeat 9, element
        lda vector_low + AXES + element
        sta object_axes_low + element * SLOTS,x
        lda vector_high + AXES + element
        sta object_axes_high + element * SLOTS,x
    .endrepeat
    rts
.endproc
