; Giving each face that shows its ink. Included once for each shape.

.if SHAPE_STYLE = STYLE_IS_OUTLINE && face_planes::COUNT

; In `outline` a face only hides things, so all have one ink.
.proc shade_faces
    STAGE cull
    ldx #face_planes::COUNT
next_face:
    lda face_state - 1,x
    and #$80
    beq :+
    lda #COVER_STATE
:   sta face_state - 1,x
    dex
    bne next_face
    rts
.endproc

.elseif SHAPE_STYLE = STYLE_IS_SOLID && face_planes::COUNT

; Turns face_state from the culling test's results into each face's shade, or 0 if it is hidden.
; Clobbers A, X, Y and scratch. About 70 cycles for a face that shows, and 15 for one that does not.
.proc shade_faces
    STAGE cull
    face       = scratch + 6
    stretched  = scratch + 7    ; the paint of the faces whose normals the stretch changes, or 0

    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    bne :+
.if UNROLLS_SHADING
    jmp shade_unstretched_faces
.else
    beq :++
.endif
:   lda #LIT_AND_SLOPING
:   sta stretched
    ldx #face_planes::COUNT
next_face:
    lda face_state - 1,x
    bmi shows
    lda #0
store:
    sta face_state - 1,x
    dex
    bne next_face
    rts

shows:
.if SETTLES_DOUBTS
    cmp #128 + EDGE_ON
    bcs :+
    dex
    jsr doubt_face
    inx
:
.endif
    ldy face_paint - 1,x
    bpl shaded
    cpy stretched
    beq light_stretched
    ; The normal and the light are both byte vectors, so A is about 125 + 120 * the cosine.
    clc
    lda light_constant
    .repeat 3, axis
        ldy face_normals - 1 + axis * face_planes::COUNT,x
        adc (light_squares + axis * 2),y
    .endrepeat
    tay
    lda lit_states,y
    bmi store
shaded:
    lda shade_states,y
    bmi store

light_stretched:
    stx face
    .repeat 3, axis
        lda face_planes::low - 1 + axis * face_planes::COUNT,x
        sta vector_low + SPARE + axis
        lda face_planes::high - 1 + axis * face_planes::COUNT,x
        sta vector_high + SPARE + axis
    .endrepeat
    jsr far_shade_stretched_face
    ldx face
    jmp shaded
.endproc

.endif

.if SETTLES_DOUBTS

; Puts the faces at reflex edges that only just fail the culling test in doubt, and makes them show for
; now: see fill/thin_faces.s. Clobbers A, X, Y and scratch.
.if REFLEX_FACES
.proc doubt_reflex_faces
    STAGE cull
    OVERLAY scratch
    VARIABLE least
    VARIABLE index

    ldx #128 - TINY_DOUBT
    lda projection
    and #IS_TINY
    bne :+
    ldx #128 - SMALL_DOUBT
    lda screen_radius
    cmp #LARGE_RADIUS
    bcc :+
    ldx #128 - LARGE_DOUBT
:   stx least
    ldy #REFLEX_FACES
next_face:
    ldx reflex_faces - 1,y
    lda face_state,x
    bmi passed
    cmp least
    bcc passed
    sty index
    jsr doubt_face
    bcs done
    lda #$FF
    sta face_state,x
    ldy index
passed:
    dey
    bne next_face
done:
    lda faces_in_doubt
    sta turned_away
    rts
.endproc
.endif

; Leaves out those of the Y faces in doubt that are too thin. The vertices have been projected.
; Clobbers as measure_face does.
.proc settle_doubts
    STAGE cull
    dec faces_in_doubt
    ldx doubted_faces - 1,y
    stx doubted_face
    .repeat 4, index
        lda measured_corners + index * face_planes::COUNT,x
        sta face_corners + index
    .endrepeat
    bit projection
    bpl measure
    lda #0
    .repeat 4, index
        ldy face_corners + index
        ora vertex_outside,y
    .endrepeat
    beq measure
    ; One that is cut cannot be measured, and goes by the culling test.
    .if REFLEX_FACES
        ldy faces_in_doubt
        cpy turned_away
        bcc leave_out
    .endif
    jmp next

    ; A reflex face stays down to a width of -1/2 pixel, since its edges may still part as they are
    ; drawn. Any other goes below 1/2.
measure:
    jsr measure_face
    ldx doubted_face
    .if REFLEX_FACES
        ldy face_is_reflex,x
        beq is_convex
        bcc next
        ldy face_area+1
        bne leave_out
        cmp face_area
        bcs next
        bcc leave_out
    is_convex:
    .endif
    bcs leave_out
    ldy face_area+1
    bne next
    cmp face_area
    bcc next
leave_out:
    lda #0
    sta face_state,x
next:
    ldy faces_in_doubt
    bne settle_doubts
    rts
.endproc

.endif
