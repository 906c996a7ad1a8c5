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

; Lists the scene's objects in object_order.
.proc order_objects
.if !HAS_GAME
    lda view_is_new
    bne :+
    rts
:
.endif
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
.if USES_FACES
    ; Nothing hides anything in `wire`, nor in a scene of one object.
    lda style
    beq place
    lda object_count
    cmp #2
    bcc place
    jsr measure_nearness
    jsr find_place
.endif
place:
    lda object
    sta object_order,y
    tax
skip:
    inx
    cpx object_count
    bcc next_object
    rts
.endproc

.if USES_FACES

; Sets the key of object X: its nearness in floating point.
.proc measure_nearness
    mantissa = scratch

    jsr measure_offset
    .repeat 3, axis
        LOAD_FACTOR OFFSET + axis
        ldx #OFFSET + axis
        jsr add_product
    .endrepeat
    ; Complementing both digits negates a value, near enough.
    lda vector_low + RADIUS
    eor #$FF
    tay
    lda vector_high + RADIUS
    eor #$FF
    clc
    adc #1
    ldx #RADIUS
    jsr add_product

    lda #50
    sec
    sbc offset_shifts
    asl
    tax
    jsr take_plain_sum
    bmi inside
    sty mantissa
    bne normalise
    cpy #0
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

; Moves up the objects that are farther than `object`. Out: Y = the place that is left.
.proc find_place
    place = scratch

    ldy objects_in_order
    dey
    beq found
next_place:
    sty place
    ldx object_order - 1,y
    ldy object
    lda key_mantissa,y
    cmp key_mantissa,x
    lda key_exponent,y
    sbc key_exponent,x
    ldy place
    bcs found
    txa
    sta object_order,y
    dey
    bne next_place
found:
    rts
.endproc

.endif
