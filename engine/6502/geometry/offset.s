; From 24-bit world positions to 16-bit working values.

.bss
offset_shifts: .res 1           ; how often OFFSET was doubled; -1 if it was halved

; Sorting measures each object's offset before drawing does. If no mesh has so many vertices as to
; need them, the last entries of the vertices' arrays keep it in between.
KEEPS_OFFSETS = MOST_VERTICES <= KEPT_COLUMNS
.if KEEPS_OFFSETS
    kept_offsets = vertex_y + KEPT_COLUMNS      ; a page for each byte
    .assert vertex_y + 7 * 256 = clip_z_high, error, "kept_offsets needs eight arrays in a row"
    offsets_are_kept: .res 1    ; in bit 7
.endif

; Copies a working vector to entry X of eight arrays that are a page apart. Out: A = its last high digit.
.macro KEEP_VECTOR vector, arrays
    .repeat 4, index
        lda vector_low + vector + index
        sta arrays + index * 256,x
        lda vector_high + vector + index
        sta arrays + (4 + index) * 256,x
    .endrepeat
.endmacro

; An element of OFFSET = the radius of the object in X or Y, with its lowest byte in `fractions`.
.macro TAKE_RADIUS element, register, fractions
    lda object_radius,register
    ora #1                      ; so that the doubling ends
    sta fractions + element
    lda object_radius + SLOTS,register
    sta vector_low + OFFSET + element
    lda object_radius + 2 * SLOTS,register
    sta vector_high + OFFSET + element
.endmacro

; Halves the first elements of OFFSET, which are signed. Clobbers A and X. Out: N set.
.macro HALVE_OFFSET elements
    ldx #elements - 1
:   lda vector_high + OFFSET,x
    asl
    ror vector_high + OFFSET,x
    ror vector_low + OFFSET,x
    dex
    bpl :-
.endmacro

IN_BANK GEOMETRY_BANK

; As measure_offset, for X = `object`, but as long as a byte vector may be.
.proc find_offset
.if KEEPS_OFFSETS
    bit offsets_are_kept
    bpl measure
    .repeat 4, index
        lda kept_offsets + index * 256,x
        sta vector_low + OFFSET + index
        lda kept_offsets + (4 + index) * 256,x
        sta vector_high + OFFSET + index
    .endrepeat
    rts
.endif
measure:
    FALLS_INTO measure_long_offset
.endproc

; The same, afresh. Out: carry clear if it was doubled once more than offset_shifts says.
.proc measure_long_offset
    jsr measure_offset
    ldx #OFFSET
    jmp lengthen
.endproc

; OFFSET = from object X to the camera, and its radius. Only their ratios matter to a
; picture, so all four are doubled together until the largest is between ONE / 2 and ONE.
; Clobbers A, X, Y and scratch. About 450 cycles.
.proc measure_offset
    fractions = scratch         ; the bytes below vector_low
    top_bits  = scratch + 4

    .repeat 3, axis
        sec
        lda object_position + (axis * 3) * SLOTS + CAMERA_SLOT
        sbc object_position + (axis * 3) * SLOTS,x
        sta fractions + axis
        lda object_position + (axis * 3 + 1) * SLOTS + CAMERA_SLOT
        sbc object_position + (axis * 3 + 1) * SLOTS,x
        sta vector_low + OFFSET + axis
        lda object_position + (axis * 3 + 2) * SLOTS + CAMERA_SLOT
        sbc object_position + (axis * 3 + 2) * SLOTS,x
        sta vector_high + OFFSET + axis
    .endrepeat
    TAKE_RADIUS 3, x, fractions

    ldy #0
measure:
    lda vector_high + OFFSET + 3
    .repeat 3, axis
        sta top_bits
        lda vector_high + OFFSET + axis
        bpl :+
        eor #$FF
    :   ora top_bits
    .endrepeat
    tax
    bne :+
    lda #1                      ; five doublings are safe, and then we look again
:   cmp #>ONE
    bcs halve
    cmp #>(ONE / 2)
    bcs to_digits
double:
    .repeat 4, index
        asl fractions + index
        rol vector_low + OFFSET + index
        rol vector_high + OFFSET + index
    .endrepeat
    iny
    asl
    cmp #>(ONE / 2)
    bcc double
    txa
    beq measure
    bne to_digits

halve:
    HALVE_OFFSET 4
    dey

to_digits:
    sty offset_shifts
    .repeat 4, index
        TO_DIGITS vector_low + OFFSET + index, vector_high + OFFSET + index, vector_low + OFFSET + index, vector_high + OFFSET + index
    .endrepeat
    rts
.endproc

; Doubles vector X, of four elements, if it is then still short enough for its high digits to be a
; byte vector. Out: carry clear if it did. Keeps X.
.proc lengthen
    ; Twice this length, and the rounding, is 122.
    SHORT_SQUARE = 55

    ldy vector_high,x
    lda byte_squares,y
    clc
    .repeat 3, index
        ldy vector_high + 1 + index,x
        adc byte_squares,y
    .endrepeat
    bcs done
    cmp #SHORT_SQUARE
    bcs done
    .repeat 4, index
        DOUBLE_DIGITS {vector_low + index,x}, {vector_high + index,x}
    .endrepeat
    clc
done:
    rts
.endproc
