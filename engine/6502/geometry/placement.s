; Placing an object: where it is from the camera, whether it is in view, and how large.
;
; In a cart with no game, only the camera can change any of that, and the game's RAM is spare. So
; each object's placement is kept there until the camera moves.

IN_BANK GEOMETRY_BANK

; Sets OFFSET, CENTRE and what measure_size does. In: X = `object`. Out: carry set if it is in view.
.proc place_object
    jsr measure_offset
    TRANSFORM OFFSET, 1, CAMERA, CENTRE
    jsr test_view
    bcc :+
    jsr measure_size
    sec
:   rts
.endproc

.if HAS_GAME

recall_placement = place_object

.else

PLACED_ELEMENTS = SPARE + 3 - OFFSET

.bss
is_in_view:    .res MAX_OBJECTS
kept_low:      .res MAX_OBJECTS * PLACED_ELEMENTS
kept_high:     .res MAX_OBJECTS * PLACED_ELEMENTS
kept_measures: .res MAX_OBJECTS * MEASURES
kept_projection: .res MAX_OBJECTS

.macro COPY_PLACEMENT copy
    .repeat PLACED_ELEMENTS, index
        copy vector_low + OFFSET + index, kept_low + index * MAX_OBJECTS
        copy vector_high + OFFSET + index, kept_high + index * MAX_OBJECTS
    .endrepeat
    .repeat MEASURES, index
        copy measures + index, kept_measures + index * MAX_OBJECTS
    .endrepeat
    copy projection, kept_projection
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

; As place_object.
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
