; Comparing two objects' bounding spheres.

; No line is queued while objects are put in order, or before a host is drawn.
OVERLAY queue_from, ARRAY_BYTES
VARIABLE other                  ; the slot that `object` is compared with
VARIABLE distances_low, 4       ; along each axis, and then the sum of the radii
VARIABLE distances_high, 4
VARIABLE box_side               ; this and the next four are for boxes.s
VARIABLE box_overlap, 2
VARIABLE verdict
VARIABLE verdict_from_behind
VARIABLE verdict_by_nearness
PAIR_BYTES = 112
VARIABLE pair_variables, PAIR_BYTES

reach_low  = distances_low + 3
reach_high = distances_high + 3

; The top two bytes of 24-bit numbers are enough here.
.define COARSE_POSITION(axis) object_position + ((axis) * 3 + 1) * SLOTS
COARSE_RADIUS = object_radius + SLOTS

; Out: carry set if object Y is smaller than object X, or as large and in a later slot.
; Keeps both. Clobbers A and scratch.
.proc is_guest
    stx scratch
    cpy scratch
    .repeat 3, index
        lda object_radius + index * SLOTS,x
        sbc object_radius + index * SLOTS,y
    .endrepeat
    rts
.endproc

; The reach = the sum of the radii of objects X and Y, and 1 for what their lowest bytes may add.
.macro SUM_RADII low, high
    sec
    lda low,x
    adc low,y
    sta reach_low
    lda high,x
    adc high,y
    sta reach_high
.endmacro

; Out: carry set if objects X and Y are within the sum of their radii along every axis, and then
; distances_low and distances_high. Keeps both. Clobbers A.
.proc are_near
    SUM_RADII COARSE_RADIUS, COARSE_RADIUS + SLOTS
    FALLS_INTO are_within_reach
.endproc

; The same, with the reach already set.
.proc are_within_reach
    .repeat 3, index
        axis .set index * 2 .mod 3      ; find_pairs has tried Y already
        sec
        lda COARSE_POSITION {axis},x
        sbc COARSE_POSITION {axis},y
        sta distances_low + axis
        lda COARSE_POSITION {axis} + SLOTS,x
        sbc COARSE_POSITION {axis} + SLOTS,y
        bpl :+
        sec
        lda COARSE_POSITION {axis},y
        sbc COARSE_POSITION {axis},x
        sta distances_low + axis
        lda COARSE_POSITION {axis} + SLOTS,y
        sbc COARSE_POSITION {axis} + SLOTS,x
    :   sta distances_high + axis
        lda reach_low
        cmp distances_low + axis
        lda reach_high
        sbc distances_high + axis
        bcs :+
        rts
    :
    .endrepeat
    rts
.endproc

; Out: carry set if the spheres that are_near has passed overlap, or very nearly.
; Keeps X and Y. Clobbers A and scratch.
.proc spheres_overlap
    OVERLAY scratch
    VARIABLE left, 2            ; of the square of the sum of the radii, over 4
    VARIABLE kept_y
    QUARTERS_LOW  = quarter_sums_low + 256
    QUARTERS_HIGH = quarter_sums_high + 256

    lda distances_high
    .repeat 3, index
        ora distances_high + 1 + index
    .endrepeat
    beq in_bytes
halve:
    .repeat 4, index
        lsr distances_high + index
        ror distances_low + index
    .endrepeat
    lsr
    bne halve
in_bytes:
    sty kept_y
    ldy reach_low
    lda QUARTERS_LOW,y
    sta left
    lda QUARTERS_HIGH,y
    sta left+1
    sec
    .repeat 3, axis
        ldy distances_low + axis
        lda left
        sbc QUARTERS_LOW,y
        sta left
        lda left+1
        sbc QUARTERS_HIGH,y
        sta left+1
        bcc done
    .endrepeat
done:
    ldy kept_y
    rts
.endproc

; Out: carry set if object X is under about 32 pixels in radius, as its kept offset shows.
; Keeps X and Y. Clobbers A and scratch.
.proc is_small
.if KEEPS_OFFSETS
    OVERLAY scratch
    VARIABLE least_distance

    lda small_shifts
    sta least_distance
    lda kept_offsets + 7 * 256,x
    and #$7F
:   asl
    bmi large
    dec least_distance
    bne :-
    sta least_distance
    .repeat 3, axis
        lda kept_offsets + (4 + axis) * 256,x
        bmi :+
        eor #$FF
    :   and #$7F
        cmp least_distance
        bcs done
    .endrepeat
.endif
large:
    clc
done:
    rts
.endproc
