; Parting two objects by a side of one's bounding box: the separating axis test.
;
; A shape's record has how far its box reaches from its centre on each side, as Digits. Side 2n is
; toward axis n, and side 2n + 1 is away from it. See generate/overlap.rs.

OTHER_RADIUS = SPARE            ; at the scale of OFFSET
DIRECTION    = CENTRE
REACH        = SPARE + 1

; What rounding can add to box_overlap.
BOX_TOLERANCE = 16

; update_axes, from this bank. Keeps X.
.proc update_own_axes
    CALL_IN_BANK GEOMETRY_BANK, update_axes
    rts
.endproc

; Sets EYE as refine_eye does, but with object Y in the camera's place, and OTHER_RADIUS to its radius.
; The magnitudes of OFFSET's high digits and that one's add up to between 60 and 120.
; Clobbers A, X, Y, scratch, `pointer` and LOCAL. About 650 cycles, and 1,000 more if `object` is rotated.
.proc look_from
    OVERLAY scratch
    VARIABLE fractions, 5       ; the bytes below vector_low
    VARIABLE total
    MOST = 119

    ; The five elements are OFFSET, and the first of LOCAL for now.
    .assert LOCAL = OFFSET + 4, error, "they are not in a row"

    ldx object
    .repeat 3, axis
        sec
        lda object_position + (axis * 3) * SLOTS,y
        sbc object_position + (axis * 3) * SLOTS,x
        sta fractions + axis
        lda object_position + (axis * 3 + 1) * SLOTS,y
        sbc object_position + (axis * 3 + 1) * SLOTS,x
        sta vector_low + OFFSET + axis
        lda object_position + (axis * 3 + 2) * SLOTS,y
        sbc object_position + (axis * 3 + 2) * SLOTS,x
        sta vector_high + OFFSET + axis
    .endrepeat
    TAKE_RADIUS 3, x, fractions
    TAKE_RADIUS 4, y, fractions

    ; Y and `total` = the sum of the magnitudes' top two bytes, and a little more.
measure:
    lda #5
    sta total
    ldy #0
    ldx #4
    clc
add_element:
    lda vector_high + OFFSET,x
    bmi :+
    lda total
    adc vector_low + OFFSET,x
    sta total
    tya
    adc vector_high + OFFSET,x
    bcc added
    bcs halve
:   lda vector_low + OFFSET,x
    eor #$FF
    adc total
    sta total
    tya
    sbc vector_high + OFFSET,x
    bcs halve
added:
    tay
    dex
    bpl add_element
    cmp #MOST + 1
    bcc test

halve:
    HALVE_OFFSET 5
    bmi measure

double:
    .repeat 5, index
        asl fractions + index
        rol vector_low + OFFSET + index
        rol vector_high + OFFSET + index
    .endrepeat
    asl total
    rol
test:
    cmp #(MOST + 1) / 2
    bcc double

    .repeat 4, index
        TO_DIGITS vector_low + OFFSET + index, vector_high + OFFSET + index, vector_low + OFFSET + index, vector_high + OFFSET + index
    .endrepeat
    TO_DIGITS vector_low + LOCAL, vector_high + LOCAL, vector_low + OTHER_RADIUS, vector_high + OTHER_RADIUS
    lsr eye_state
    jmp refine_eye
.endproc

; Looks for sides of object X's box that all of object Y's box is beyond, or all but an eighth of its
; reach, so that the two may touch. The axes of both are up to date.
;
; Each such side sets `verdict` to A if the camera is behind it, and otherwise to A with GOES_FIRST
; flipped. Two sides that disagree mean that the objects do not overlap on screen, so it stops, with
; carry set, at one that agrees with verdict_by_nearness.
; Clobbers A, X, Y, scratch, `pointer`, `object` and every working vector. From 1,500 cycles to 10,000.
.proc try_sides
    sta verdict_from_behind
    stx object
    sty other
    lda #2 * 3
    sta box_side
look:
    ldy other
    jsr look_from
    lda #>(DIGITS_BIAS + ONE * 7 / 8)
    ldy #<(DIGITS_BIAS + ONE * 7 / 8)
    ldx #OTHER_RADIUS
    jsr multiply
    STORE_FACTOR OTHER_RADIUS

    ; On each axis, only the side that the other's centre is toward can do.
next_axis:
    lda box_side
    lsr
    tax
    dex
    clc
    bmi done
    lda vector_high + EYE,x
    eor #$80
    asl
    txa
    rol
    sta box_side
    jsr measure_side
    jsr is_beyond
    bcc next_axis
    jsr add_other_box
    jsr is_beyond
    bcc next_axis

    ldy #CAMERA_SLOT
    jsr look_from
    jsr measure_side
    lda box_overlap+1
    and #GOES_FIRST
    eor verdict_from_behind
    sta verdict
    cmp verdict_by_nearness
    bne look
done:
    rts

is_beyond:
    lda box_overlap
    cmp #BOX_TOLERANCE
    lda box_overlap+1
    sbc #0
    asl
    rts
.endproc

; box_overlap = a quarter of how far EYE is within box_side of `object`.
.proc measure_side
    lda #0
    sta box_overlap
    sta box_overlap+1
    ldx object
    lda box_side
    jsr load_reach
    ldx #EYE + 3
    jsr add_product
    lda box_side
    lsr
    php
    clc
    adc #EYE
    tax
    lda #>(DIGITS_BIAS - ONE)
    plp
    bcc :+
    lda #>(DIGITS_BIAS + ONE)
:   ldy #<DIGITS_BIAS
    FALLS_INTO add_overlap
.endproc

; Adds to box_overlap the sum that add_product gives with A, Y and X.
.proc add_overlap
    jsr add_product
    jsr take_plain_sum
    tax
    tya
    clc
    adc box_overlap
    sta box_overlap
    txa
    adc box_overlap+1
    sta box_overlap+1
    rts
.endproc

; Adds to box_overlap how far the box of `other` reaches from its centre toward box_side.
.proc add_other_box
    OVERLAY scratch + 4, 4
    VARIABLE axis

    ; DIRECTION = the side's axis, along the other's axes.
    ldx object
    lda box_side
    lsr
    tay
:   dey
    bmi :+
    txa
    axs #<-SLOTS
    bne :-
:   .repeat 3, row
        lda object_axes_low + row * 3 * SLOTS,x
        sta vector_low + DIRECTION + row
        lda object_axes_high + row * 3 * SLOTS,x
        sta vector_high + DIRECTION + row
    .endrepeat
    ldx other
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    ldy #DIRECTION
    jsr to_own_axes
    ldx #DIRECTION
    jsr store_local

:   ldx #2
next_axis:
    stx axis
    lda vector_high + DIRECTION,x
    cmp #>DIGITS_BIAS
    beq passed
    ; The other's side that counts is the one that points against box_side.
    php
    bcs :+
    NEGATE_DIGITS {vector_low + DIRECTION,x}, {vector_high + DIRECTION,x}, {vector_low + DIRECTION,x}, {vector_high + DIRECTION,x}
:   plp
    txa
    rol
    eor box_side
    and #1
    lsr
    txa
    rol
    ldx other
    jsr load_reach
    pha
    lax axis
    axs #<-DIRECTION
    pla
    jsr multiply
    ldx #OTHER_RADIUS
    jsr add_overlap
passed:
    ldx axis
    dex
    bpl next_axis
    rts
.endproc

; A, Y = how far the box of object X reaches on side A, as a fraction of its radius.
; Clobbers X, `pointer`, the first byte of scratch, and REACH.
.proc load_reach
    OVERLAY scratch
    VARIABLE side

    sta side
    lda object_model,x
    clc
    adc first_model
    tay
    lda model_shapes,y
    jsr point_at_record
    lda side
    asl
    tay
    lda (pointer),y
    sta vector_low + REACH
    iny
    lda (pointer),y
    sta vector_high + REACH
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    bne :+
    LOAD_FACTOR REACH
    rts

:   lda side
    lsr
    tay
:   dey
    bmi :+
    txa
    axs #<-(2 * SLOTS)
    bne :-
:   clc
    lda object_stretch,x
    adc #<DIGITS_BIAS
    tay
    lda object_stretch + SLOTS,x
    adc #>DIGITS_BIAS
    ldx #REACH
    jmp multiply
.endproc

; Points `pointer` at the record of shape A. Keeps X.
.proc point_at_record
    tay
    lda shape_records_low,y
    sta pointer
    lda shape_records_high,y
    sta pointer+1
    rts
.endproc
