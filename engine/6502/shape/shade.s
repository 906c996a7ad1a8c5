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

.if SETTLES_DOUBTS
    CHOOSE_SURELY_FACING
.endif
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
    cmp surely_facing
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
