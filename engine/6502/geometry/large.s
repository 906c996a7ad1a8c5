; The matrix for an object that is large, near, or partly behind the camera. It has 16 bits
; throughout, and gives vertices in clip space.
;
; Clip space is view space with each axis scaled by the lens, so that a point is 128 * x / z pixels
; from the middle of the canvas.

NO_VERTEX = $FF

.bss
last_waiting: .res 1            ; the head of a list of vertices; see large_vertices.s

IN_BANK GEOMETRY_BANK

; Sets CENTRE, the eye, the light, and AXES = where the object's axes point in clip space.
; In: LOCAL = its centre in view space. Out: carry set.
; About 2,100 cycles for an object that is unrotated, and 8,500 for one that spins.
.proc prepare_large
    ; Element `result` = the factor times the Digits at `low` and `high`, over 65536, as a plain word.
    .macro SCALE_ELEMENT low, high, result
        ldy low
        lda high
        ldx #result
        jsr store_product
    .endmacro

    lda #NO_VERTEX
    sta last_waiting
    ldx #SPARE
    jsr store_local
    lda centre_scales+1
    ldy centre_scales
    SET_FACTOR
    SCALE_ELEMENT vector_low + SPARE + VIEW_X, vector_high + SPARE + VIEW_X, CENTRE
    SCALE_ELEMENT vector_low + SPARE + VIEW_Y, vector_high + SPARE + VIEW_Y, CENTRE + 1
    lda centre_scales+3
    ldy centre_scales+2
    SET_FACTOR
    SCALE_ELEMENT vector_low + SPARE + VIEW_Z, vector_high + SPARE + VIEW_Z, CENTRE + 2
    lda view_scroll
    beq :+
    TO_DIGITS vector_low + CENTRE + 2, vector_high + CENTRE + 2, vector_low + SPARE, vector_high + SPARE
    ldx #CENTRE + 1
    ldy #SPARE
    jsr lower_view

:   ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne axes_known
    lda object_flags,x
    and #OBJECT_SPINS
    bne :+
    jsr update_axes
    jmp :++
:   jsr exact_euler_axes
:
.if USES_LIGHT
    jsr round_axes
.endif
axes_known:
    AIM_LIGHT
    jsr refine_eye

    LOAD_FACTOR OFFSET + 3
    SET_FACTOR
    .repeat 2, index
        SCALE_ELEMENT radius_scales + index * 2, radius_scales + index * 2 + 1, SPARE + index
        asl vector_low + SPARE + index
        rol vector_high + SPARE + index
        TO_DIGITS vector_low + SPARE + index, vector_high + SPARE + index, vector_low + SPARE + index, vector_high + SPARE + index
    .endrepeat
    jsr scale_view

    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne :+
    jsr rotate_rows
:   ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    beq :+
    jsr far_stretch_object
:   jsr take_refined_eye
    sec
    rts

store_product:
    sta scratch
    PRODUCT , scratch, {vector_low,x}, {vector_high,x}
    rts
.endproc

; AXES = the rows of the matrix from the world to clip space, at any scale.
; In: SPARE = minus that scale times the lens's, for x and y; and then the same for depth.
; Clobbers A, X, Y, scratch and LOCAL. About 1,200 cycles.
.proc scale_view
    .macro SCALE_ROW scale, axis, row
        LOAD_FACTOR scale
        ldx #CAMERA_SLOT + axis * SLOTS
        jsr scale_axis
        ldx #AXES + row * 3
        jsr store_local
    .endmacro

.if HAS_MARKS
    ; The marks ask for a scale of 1, with all but the shortest lenses.
    lda vector_high + SPARE
    cmp #>(DIGITS_BIAS - ONE)
    bne scale
    lda vector_low + SPARE
    cmp #<(DIGITS_BIAS - ONE)
    bne scale
    .repeat 6, element
        from .set (element .mod 3 * 3 + VIEW_X + element / 3 * (VIEW_Y - VIEW_X)) * SLOTS + CAMERA_SLOT
        NEGATE_DIGITS object_axes_low + from, object_axes_high + from, vector_low + AXES + element, vector_high + AXES + element
    .endrepeat
    jmp depth
scale:
.endif
    SCALE_ROW SPARE, VIEW_X, 0
    SCALE_ROW SPARE, VIEW_Y, 1
depth:
    SCALE_ROW SPARE + 1, VIEW_Z, 2
    lda view_scroll
    beq done
    ldx #AXES + 3
    ldy #AXES + 6
:   jsr lower_view
    inx
    iny
    cpx #AXES + 6
    bne :-
done:
    rts
.endproc

; The middle of a view with an odd number of rows is 4 pixels, or 1/32, below the canvas's. This adds
; a 32nd of element Y, a depth in Digits, to element X. Keeps X and Y. Clobbers A and scratch.
.proc lower_view
    lda vector_high,y
    sta scratch
    lda vector_low,y
    .repeat 5
        lsr scratch
        ror
    .endrepeat
    adc vector_low,x
    sta vector_low,x
    lda scratch
    adc vector_high,x
    sta vector_high,x
    ADD_CONSTANT $10000 - DIGITS_BIAS / 32, {vector_low,x}, {vector_high,x}, {vector_low,x}, {vector_high,x}
    rts
.endproc

.if HAS_MARKS

.code

; Calls scale_view from the ground's bank.
.proc far_scale_view
    FAR_CALL GEOMETRY_BANK, scale_view
    rts
.endproc

.endif
