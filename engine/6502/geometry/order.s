; The order in which to draw objects: nearest first, and backdrops last.
;
; Nearness is distance^2 - radius^2. For two spheres that are apart, that is equal on a plane
; between them, so the lower value is always on the camera's side.

.bss
objects_in_order: .res 1

; No vertex is in use yet, so keys borrow their arrays.
key_exponent = vertex_x
key_mantissa = vertex_y

IN_BANK GEOMETRY_BANK

; Lists the scene's objects in object_order. Clobbers A, X, Y, scratch, OFFSET and the first vertices.
.proc order_objects
    ldx #0
    stx objects_in_order
.if KEEPS_OFFSETS
    stx offsets_are_kept
.endif
next_object:
    lda object_flags,x
    bpl skip
.if HAS_GAME
    lda object_model,x
    cmp #MODEL_COUNT
    bcs skip
.endif
.if USES_LOOKS
    jsr is_left_out
    bcs skip
.endif
    stx object
    ldy objects_in_order
    inc objects_in_order
    ; Nothing hides anything in `wire`, but the farthest must be drawn first if tiles run out.
    lda style
    ora picture_was_full
    beq insert
    lda object_count
    cmp #2
    bcc insert
    jsr measure_nearness
    jsr insert_in_order
insert:
    lda object
    sta object_order,y
    tax
skip:
    inx
    cpx object_count
    bcc next_object
    rts
.endproc

; Sets the key of object X, which is `object`: its nearness in floating point.
; Out: Y = `object`; A = its key_exponent.
; Clobbers X, scratch and OFFSET. About 850 cycles.
.proc measure_nearness
    OVERLAY scratch
    VARIABLE mantissa           ; with total_high, a signed word
    VARIABLE total_high
    VARIABLE cross_terms

    ; A quarter of (256 h + l)^2 / 65536 is h^2 / 4 + h l / 512, near enough.
    .macro GATHER_SQUARE element, operation
        ldy vector_high + element
        txa
        operation quarter_sums_low + 128,y
        tax
        lda total_high
        operation quarter_sums_high + 128,y
        sta total_high
    .endmacro

    jsr measure_long_offset
    bcs :+
    inc offset_shifts
:
.if KEEPS_OFFSETS
    ldx object
    KEEP_VECTOR OFFSET, kept_offsets
    sta offsets_are_kept        ; the radius is not negative, so its high digit has bit 7 set
.endif
    ldx #0
    stx total_high
    ; The high digits give distances to a part in 100 or so, which only a long lens would show.
    lda lens_shifts
    cmp #<-3
    beq add_squares
    jsr add_cross_terms
    lsr
    sec
    sbc #64
    tax
    bcs add_squares
    dec total_high
add_squares:
    clc
    .repeat 3, axis
        GATHER_SQUARE OFFSET + axis, adc
    .endrepeat
    sec
    GATHER_SQUARE OFFSET + 3, sbc
    stx mantissa

    lda #50
    sec
    sbc offset_shifts
    asl
    tax
    lda total_high
    bmi inside
    bne :+
    ldy mantissa
    beq inside
    ; The top four bits are never set.
:   .repeat 4
        asl mantissa
        rol
    .endrepeat
normalise:
    dex
    asl mantissa
    rol
    bcc normalise
    bcs store
inside:
    ldx #0
store:
    ldy object
    sta key_mantissa,y
    lda object_flags,y
    and #OBJECT_IS_BACKDROP
    cmp #1
    txa
    bcc :+
    ora #$80
:   sta key_exponent,y
    rts

; A = 127 + the sum of h l / 256 for the offset, less that for the radius. Each comes with 64 added.
add_cross_terms:
    ldx #3
    lda #0
next_element:
    sta cross_terms
    lda vector_high + OFFSET,x
    sta by_high_sum_high
    eor #$FF
    sta by_high_coarse
    ldy vector_low + OFFSET,x
    clc
    lda (by_high_sum_high),y
    adc (by_high_coarse),y
    cpx #3
    bcc :+
    eor #$FF
    clc
:   adc cross_terms
    dex
    bpl next_element
    rts
.endproc

; Moves up the objects that are farther than object Y, whose key_exponent is A.
; Out: Y = the index that is left free.
.proc insert_in_order
    OVERLAY scratch
    VARIABLE mantissa
    VARIABLE exponent

    sta exponent
    lda key_mantissa,y
    sta mantissa
    ldy objects_in_order
    dey
    beq found
next_index:
    ldx object_order - 1,y
    lda mantissa
    cmp key_mantissa,x
    lda exponent
    sbc key_exponent,x
    bcs found
    txa
    sta object_order,y
    dey
    bne next_index
found:
    rts
.endproc
