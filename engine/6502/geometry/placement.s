; Placing an object: where it is from the camera, whether it is in view, and how large.
;
; In a cart with no game, only the camera can change any of that, and the game's RAM is spare. So
; each object's placement is kept there until the camera moves.

IN_BANK GEOMETRY_BANK

; Sets VIEWED, CENTRE and the measures, and OFFSET as long as a byte vector may be.
; In: X = `object`. Out: carry set if it is in view.
.proc place_object
    jsr measure_offset
    TRANSFORM OFFSET, 1, CAMERA, CENTRE
    jsr test_view
    bcc :+
    jsr measure_size
    jsr scale_camera
    jsr lengthen_offset
    sec
:   rts
.endproc

; Sets VIEWED, in the way that suits the object's size.
.proc scale_camera
    bit projection
    bvc :+
    jmp view_large
:   lda screen_radius
    bne :+
    rts
:   lda projection
    lsr
    bcc :+
    jmp view_tiny
:   jmp view_small
.endproc

; VIEWED = each of CAMERA's vectors times the matrix in AXES.
.proc transform_camera
    .repeat 3, axis
        TRANSFORM CAMERA + axis * 3, 1, AXES, VIEWED + axis * 3
    .endrepeat
    rts
.endproc

; AXES = the factor in A, Y times the identity.
.proc set_diagonal
    pha
    lda #<DIGITS_BIAS
    .repeat 9, element
        .if element .mod 4
            sta vector_low + AXES + element
            sta vector_high + AXES + element
        .endif
    .endrepeat
    pla
    .repeat 3, axis
        STORE_FACTOR AXES + axis * 4
    .endrepeat
    rts
.endproc

.if HAS_GAME

recall_placement = place_object

.else

PLACED_ELEMENTS = CENTRE + 3 - VIEWED

.bss
is_in_view:    .res MAX_OBJECTS
kept_low:      .res MAX_OBJECTS * PLACED_ELEMENTS
kept_high:     .res MAX_OBJECTS * PLACED_ELEMENTS
kept_measures: .res MAX_OBJECTS * MEASURES
kept_projection: .res MAX_OBJECTS

.macro COPY_DIGITS copy, half, kept, first, count
    .repeat count, index
        copy half + first + index, kept + (first - VIEWED + index) * MAX_OBJECTS
    .endrepeat
.endmacro

; Copies as much as an object of its size needs.
.macro COPY_PLACEMENT copy
    .local done
    .repeat MEASURES, index
        copy measures + index, kept_measures + index * MAX_OBJECTS
    .endrepeat
    COPY_DIGITS copy, vector_high, kept_high, VIEWED, 9 + 4
    COPY_DIGITS copy, vector_low, kept_low, OFFSET, 4
    copy projection, kept_projection
    lsr
    bcs done
    COPY_DIGITS copy, vector_low, kept_low, VIEWED, 9
    bit projection
    bvc done
    COPY_DIGITS copy, vector_high, kept_high, CENTRE, 3
    COPY_DIGITS copy, vector_low, kept_low, CENTRE, 3
done:
.endmacro

.macro KEEP value, kept
    lda value
    sta kept,x
.endmacro

.macro RECALL value, kept
    lda kept,x
    sta value
.endmacro

IN_BANK GEOMETRY_BANK

; As place_object, but only what an object of its size goes on to use is sure to be set.
.proc recall_placement
    lda view_is_new
    bne keep_placement
    lda is_in_view,x
    bmi :+
    clc
    rts
:   jmp recall

keep_placement:
    jsr place_object
    ldx object
    ror is_in_view,x
    bmi :+
    clc
    rts
:   COPY_PLACEMENT KEEP
    sec
    rts

recall:
    COPY_PLACEMENT RECALL
    sec
    rts
.endproc

.endif
