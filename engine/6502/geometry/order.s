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
next_object:
    lda object_flags,x
    bpl skip
.if HAS_GAME
    lda object_model,x
    cmp #MODEL_COUNT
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
; Clobbers A, X, Y, scratch and OFFSET. About 750 cycles.
.proc measure_nearness
    OVERLAY scratch
    VARIABLE mantissa           ; with total_high, a signed word
    VARIABLE total_high

    ; Each square brings 128 with it, and three are added and one taken away.
    SUM_OF_NO_SQUARES = -2 * 128

    ; (256 h + l)^2 / 65536 is h^2 + 2 h l / 256, near enough.
    .macro GATHER_SQUARE element, start, operation
        lda vector_high + element
        sta by_high_sum_low
        sta by_high_sum_high
        eor #$FF
        sta by_high_coarse
        ldy vector_low + element
        clc
        lda (by_high_sum_high),y
        adc (by_high_coarse),y
        asl
        ldy by_high_sum_low
        adc (by_high_sum_low),y
        tax
        lda (by_high_sum_high),y
        adc #0
        tay
        start
        lda mantissa
        stx mantissa
        operation mantissa
        sta mantissa
        lda total_high
        sty total_high
        operation total_high
        sta total_high
    .endmacro

    jsr measure_offset
    lda #<SUM_OF_NO_SQUARES
    sta mantissa
    lda #>SUM_OF_NO_SQUARES
    sta total_high
    .repeat 3, axis
        GATHER_SQUARE OFFSET + axis, clc, adc
    .endrepeat
    GATHER_SQUARE OFFSET + 3, sec, sbc

    lda #50
    sec
    sbc offset_shifts
    asl
    tax
    lda total_high
    bmi inside
    bne normalise
    ldy mantissa
    beq inside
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
.endproc

; Moves up the objects that are farther than `object`. Out: Y = the index that is left free.
.proc insert_in_order
    index = scratch

    ldy objects_in_order
    dey
    beq found
next_index:
    sty index
    ldx object_order - 1,y
    ldy object
    lda key_mantissa,y
    cmp key_mantissa,x
    lda key_exponent,y
    sbc key_exponent,x
    ldy index
    bcs found
    txa
    sta object_order,y
    dey
    bne next_index
found:
    rts
.endproc
