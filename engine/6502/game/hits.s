; Hit tests of a sphere against a model: its box, or its convex parts.
;
; The sphere's centre is taken into the model's own axes, where each part is a box with some of its
; corners cut off by planes. The sphere touches a part if it reaches the box, and is not wholly in
; front of any plane. A model's box is one such part with no planes. generate/hits.rs lists them.

; A part's record. The box is in fractions of the model's size, as Digits.
PART_BYTES  = 0                 ; or 0, to end the list
PART_BOX    = 1                 ; for each axis, its high side and then its low one
PART_PLANES = 13                ; each is a normal of three digits, and minus its offset as Digits

OVERLAY_VECTORS vector_low, VIEWED, VIEWED
VARIABLE part, 2
VARIABLE part_index
VARIABLE side_of_box, 2
VARIABLE reach, 2
VARIABLE planes_are_ready

OVERLAY_VECTORS vector_high, VIEWED, VIEWED
VARIABLE list_kind              ; BOX_LISTS or PART_LISTS
BOX_LISTS  = $00
PART_LISTS = $80

SIZE = CENTRE                   ; the model's radius along each of its axes
LEGS = SPARE                    ; three plain words for are_legs_shorter

IN_BANK GAME_BANK

; reach = the radii of objects X and Y together. Keeps both.
.macro ADD_RADII
    clc
    lda object_radius + SLOTS,x
    adc object_radius + SLOTS,y
    sta reach
    lda object_radius + 2 * SLOTS,x
    adc object_radius + 2 * SLOTS,y
    sta reach+1
.endmacro

.if USES_TEST_BOX
.export test_box

; Out: carry set if the sphere of object X touches the box of object Y. Keeps X and Y.
.proc test_box
    NEEDS_BOTH_WORLD_POSES
    ADD_RADII
    lda object_flags,y
    and #OBJECT_IS_UNROTATED
    bne test
    ; The corners of a box stick out of its sphere, by less than its radius.
    lda reach
    adc object_radius + SLOTS,y
    sta reach
    lda reach+1
    adc object_radius + 2 * SLOTS,y
    bcc :+
    lda #$FF
:   sta reach+1
test:
    lda #BOX_LISTS
    jmp test_model
.endproc
.endif

.if USES_TEST_PARTS
.export test_parts

; The same for the convex parts of object Y.
.proc test_parts
    NEEDS_BOTH_WORLD_POSES
    ADD_RADII
    lda #PART_LISTS
    FALLS_INTO test_model
.endproc
.endif

; Tests sphere X against the list of kind A of object Y, if they are within `reach` along each of the
; world's axes. Keeps X and Y.
.proc test_model
    ; An element of OFFSET = from object Y to object X, in plain units.
    .macro MEASURE axis
        .local is_near
        sec
        lda object_position + (axis * 3 + 1) * SLOTS,x
        sbc object_position + (axis * 3 + 1) * SLOTS,y
        sta vector_low + OFFSET + axis
        lda object_position + (axis * 3 + 2) * SLOTS,x
        sbc object_position + (axis * 3 + 2) * SLOTS,y
        sta vector_high + OFFSET + axis
        bpl :+
        eor #$FF
    :   cmp reach+1
        bcc is_near
        bne apart
        lda vector_low + OFFSET + axis
        bit vector_high + OFFSET + axis
        bpl :+
        eor #$FF
    :   cmp reach
        bcs apart
    is_near:
    .endmacro

    sta list_kind
    MEASURE 1                   ; first, since the world's Y is forward
    MEASURE 0
    MEASURE 2
    bcc are_near
apart:
    clc
    rts

are_near:
    cpy #CAMERA_SLOT
    beq has_no_model
    lda object_model,y
    cmp #MODEL_COUNT
    bcc has_model
has_no_model:
    jmp test_spheres

has_model:
    txa
    pha
    sty object
    lda object_flags,y
    and #OBJECT_IS_UNROTATED
    bne settled
    lda object_flags,y
    and #OBJECT_HAS_NEW_ANGLES
    beq settled
    ; Working out the axes overwrites the working vectors.
    lda list_kind
    pha
    txa
    pha
    ldx object
    jsr settle_axes
    pla
    tay
    pla
    sta list_kind
    jsr measure_between
    tya
    tax
settled:
    jsr far_test_list
    cpy #1
    pla
    tax
    ldy object
    rts
.endproc

.code

; Out: Y = 1 if test_list finds a hit, or else 0.
.proc far_test_list
    FAR_CALL HITS_BANK, test_list
    rts
.endproc

IN_BANK HITS_BANK
hits_code:

; In: X = the sphere; `object` = the target; OFFSET = from that to the sphere; list_kind.
; Out: Y = 1 for a hit, or else 0.
.proc test_list
    jsr enter_model_space
    ldx object
    lda object_model,x
    clc
    adc first_model
    tay
.if USES_TEST_BOX && USES_TEST_PARTS
    bit list_kind
    bmi take_parts
.endif
.if USES_TEST_BOX
    lda box_lists_low,y
    ldx box_lists_high,y
    bne take_list
.endif
.if USES_TEST_PARTS
take_parts:
    lda part_lists_low,y
    ldx part_lists_high,y
.endif
take_list:
    sta part
    stx part+1
    lda #0
    sta planes_are_ready

next_part:
    jsr reaches_box
.if USES_TEST_PARTS
    bcc :+
    jsr reaches_planes
:
.endif
    ldy #1
    bcs done
    ldy #PART_BYTES
    lda (part),y
    adc part
    sta part
    bcc :+
    inc part+1
:   lda (part),y
    bne next_part
done:
    rts
.endproc

; In: X = the sphere; `object`; OFFSET. All lengths are first doubled together, to be more exact.
; Out: SIZE, and EYE + 3 = the model's radius, as Digits. OFFSET + 3 = the sphere's radius, as Digits.
; LOCAL = its centre along the model's axes, and then its radius, each as a plain word over 4.
.proc enter_model_space
    MODEL_RADIUS = OFFSET_END
    top_bits = scratch

    ldy object
    lda object_radius + SLOTS,x
    sta vector_low + OFFSET + 3
    lda object_radius + SLOTS,y
    sta vector_low + MODEL_RADIUS
    lda object_radius + 2 * SLOTS,x
    sta vector_high + OFFSET + 3
    lda object_radius + 2 * SLOTS,y
    sta vector_high + MODEL_RADIUS
    ora vector_high + OFFSET + 3
    .repeat 3, axis
        sta top_bits
        lda vector_high + OFFSET + axis
        bpl :+
        eor #$FF
    :   ora top_bits
    .endrepeat
    ora #1                      ; five doublings are enough, since positions are in whole units
    cmp #>(ONE / 2)
    bcc double
    cmp #>ONE
    bcc scaled
    HALVE_OFFSET 5
    bmi scaled
double:
    .repeat 5, index
        asl vector_low + OFFSET + index
        rol vector_high + OFFSET + index
    .endrepeat
    asl
    cmp #>(ONE / 2)
    bcc double
scaled:
    TO_DIGITS vector_low + MODEL_RADIUS, vector_high + MODEL_RADIUS, vector_low + EYE + 3, vector_high + EYE + 3

    lda object_flags,y
    and #OBJECT_IS_STRETCHED
    bne stretch
    LOAD_FACTOR EYE + 3
    .repeat 3, axis
        STORE_FACTOR SIZE + axis
    .endrepeat
    jmp rotate
stretch:
    ldx #SIZE
next_size:
    sty pointer
    TO_DIGITS {object_stretch,y}, {object_stretch + SLOTS,y}, {vector_low,x}, {vector_high,x}
    LOAD_FACTOR EYE + 3
    jsr multiply
    sta vector_high,x
    sty vector_low,x
    lda pointer
    clc
    adc #2 * SLOTS
    tay
    inx
    cpx #SIZE + 3
    bne next_size

rotate:
    ldx #3
    jsr take_quarter
    TO_DIGITS vector_low + OFFSET + 3, vector_high + OFFSET + 3, vector_low + OFFSET + 3, vector_high + OFFSET + 3
    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne unrotated
    .repeat 3, axis
        TO_DIGITS vector_low + OFFSET + axis, vector_high + OFFSET + axis, vector_low + OFFSET + axis, vector_high + OFFSET + axis
    .endrepeat
    ldy #OFFSET
    jmp to_own_axes
unrotated:
    ldx #2
:   jsr take_quarter
    dex
    bpl :-
    rts

; Element X of LOCAL = that of OFFSET over 4.
take_quarter:
    lda vector_low + OFFSET,x
    sta vector_low + LOCAL,x
    lda vector_high + OFFSET,x
    .repeat 2
        cmp #$80
        ror
        ror vector_low + LOCAL,x
    .endrepeat
    sta vector_high + LOCAL,x
    rts
.endproc

; Out: carry set if the sphere touches the box of `part`. Clobbers A, X, Y, scratch, LEGS and `reach`.
; About 250 cycles for each axis that it gets to.
.proc reaches_box
    gaps = scratch              ; how many of LEGS are not 0

    ldx #0
    stx gaps
next_axis:
    lda vector_high + SIZE,x
    ldy vector_low + SIZE,x
    SET_FACTOR
    ldy box_sides,x
    jsr find_side
    sec
    lda vector_low + LOCAL,x
    sbc side_of_box
    tay
    lda vector_high + LOCAL,x
    sbc side_of_box+1
    bpl outside
    ldy box_sides,x
    iny
    iny
    jsr find_side
    sec
    lda side_of_box
    sbc vector_low + LOCAL,x
    tay
    lda side_of_box+1
    sbc vector_high + LOCAL,x
    bpl outside
    lda #0
    tay
    beq note_gap
outside:
    inc gaps
note_gap:
    sta vector_high + LEGS,x
    sty vector_low + LEGS,x
    lda vector_low + LOCAL + 3
    cmp vector_low + LEGS,x
    lda vector_high + LOCAL + 3
    sbc vector_high + LEGS,x
    bcc done
    inx
    cpx #3
    bne next_axis

    ; Beside a face that settles it. Beyond an edge or a corner, the gaps must be taken together.
    lda #1
    cmp gaps
    bcs done
    lda vector_low + LOCAL + 3
    ldy vector_high + LOCAL + 3
    jmp are_legs_shorter
done:
    rts

; side_of_box = the factor times the Digits at index Y of the record.
find_side:
    lda (part),y
    sta reach
    iny
    lda (part),y
    sta reach+1
    PRODUCT reach, reach+1, side_of_box, side_of_box+1
    rts

box_sides: .byte PART_BOX, PART_BOX + 4, PART_BOX + 8
.endproc

; Out: carry set if the vector LEGS is no longer than the word in A (low) and Y (high), to within 1%
; or so. None of them is negative. Clobbers A, X, Y, scratch and LEGS.
.proc are_legs_shorter
    OVERLAY scratch
    VARIABLE length, 2
    VARIABLE square, 2

    sta length
    sty length+1
    tya
    .repeat 3, axis
        ora vector_high + LEGS + axis
    .endrepeat
    beq are_bytes
halve:
    lsr length+1
    ror length
    .repeat 3, axis
        lsr vector_high + LEGS + axis
        ror vector_low + LEGS + axis
    .endrepeat
    lsr
    bne halve
are_bytes:
    ldy length
    lda quarter_sums_low + 256,y
    sta square
    lda quarter_sums_high + 256,y
    ldx #2
    sec
:   sta square+1
    ldy vector_low + LEGS,x
    lda square
    sbc quarter_sums_low + 256,y
    sta square
    lda square+1
    sbc quarter_sums_high + 256,y
    bcc done
    dex
    bpl :-
done:
    rts
.endproc

.if USES_TEST_PARTS

; Out: carry clear if the sphere is wholly in front of a plane of `part`.
; Clobbers as ready_planes does. About 500 cycles for each plane.
.proc reaches_planes
    OVERLAY side_of_box, 2
    VARIABLE height, 2          ; of the sphere's centre above the plane

    lda #PART_PLANES
next_plane:
    ldy #PART_BYTES
    cmp (part),y
    bcc :+
    rts
:   sta part_index
    bit planes_are_ready
    bmi :+
    jsr ready_planes
:   ldx #EYE
:   jsr add_normal_product
    inx
    cpx #EYE + 3
    bne :-
    ldy part_index
    lda (part),y
    sta height
    iny
    lda (part),y
    ldy height
    jsr add_product
    jsr take_plain_sum
    bmi reaches
    sty height
    sta height+1
    lda vector_low + OFFSET
    cmp height
    lda vector_high + OFFSET
    sbc height+1
    bcc done

    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq reaches
    ; Without the stretch the sphere is an ellipsoid. It reaches along the normal by the length of
    ; the vector of each radius times the normal's element.
    lda part_index
    sec
    sbc #3
    sta part_index
    jsr find_legs
    lda height
    ldy height+1
    jsr are_legs_shorter
    bcc reaches
    clc
done:
    rts
reaches:
    lda part_index
    clc
    adc #2
    bcc next_plane

find_legs:
    .repeat 3, axis
        ldx #SHRINK + axis
        jsr take_magnitude_of_product
        STORE_FACTOR LEGS + axis
    .endrepeat
    rts

take_magnitude_of_product:
    jsr add_normal_product
    jsr take_plain_sum
    bpl done
    pha
    tya
    eor #$FF
    tay
    pla
    eor #$FF
    rts

; sum += element X times the normal's next digit. Keeps X.
add_normal_product:
    ldy part_index
    inc part_index
    lda (part),y
    cmp #>DIGITS_BIAS
    beq done
    ; As add_product, but the factor's low digit is 0, so one cross term is just its bias.
    SET_HIGH_DIGIT
    sta by_high_coarse
    ldy vector_low,x
    clc
    lda (by_high_sum_high),y
    adc (by_high_coarse),y
    adc #64
    ldy vector_high,x
    ADD_HIGH_PRODUCT sum_low, sum_high
    rts
.endproc

; Out: EYE = the sphere's centre and the model's radius, with any stretch undone; SHRINK = the sphere's
; radius along each axis then; OFFSET = the word of its radius times a normal's length.
; Clobbers as stretch_object does.
.proc ready_planes
    dec planes_are_ready
    .repeat 3, axis
        lda vector_high + LOCAL + axis
        pha
        lda vector_low + LOCAL + axis
        pha
    .endrepeat
    ldx #EYE
    jsr store_local
    .repeat 3, axis
        pla
        sta vector_low + LOCAL + 2 - axis
        pla
        sta vector_high + LOCAL + 2 - axis
    .endrepeat

    lda #>DIGITS_BIAS + NORMAL_LENGTH
    ldy #<DIGITS_BIAS
    ldx #OFFSET + 3
    jsr add_product
    jsr take_plain_sum
    STORE_FACTOR OFFSET

    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq done
    jsr far_stretch_object
    ldx #SHRINK + 2
:   LOAD_FACTOR OFFSET + 3
    jsr multiply
    sta vector_high,x
    sty vector_low,x
    dex
    cpx #SHRINK
    bcs :-
done:
    rts
.endproc

.endif

.assert * - hits_code <= HITS_CODE_ROOM, error, "generate/hits.rs must leave more room for this file"

.if HAS_C
    IN_BANK GAME_BANK
    .scope hits_in_c
        .if USES_TEST_BOX
            ADAPT test_box, c::take_bytes, c::give_carry
        .endif
        .if USES_TEST_PARTS
            ADAPT test_parts, c::take_bytes, c::give_carry
        .endif
    .endscope
.endif
