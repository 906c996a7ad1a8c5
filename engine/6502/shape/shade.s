; Giving each face that shows its pattern. Included once for each shape.

.if SHAPE_STYLE = STYLE_IS_OUTLINE && face_planes::COUNT

; In `outline` a face only hides things, which plane 1 records.
.proc shade_faces
    STAGE cull
    ldx #face_planes::COUNT
next_face:
    lda face_state - 1,x
    and #$80
    beq :+
    lda #$80 | COVER_PATTERN
:   sta face_state - 1,x
    dex
    bne next_face
    rts
.endproc

.elseif SHAPE_STYLE = STYLE_IS_SOLID && face_planes::COUNT

.proc shade_faces
    STAGE cull
    log_radius = scratch + 5
    face       = scratch + 6
    stretched  = scratch + 7

    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    sta stretched
    ; Stretching can make any face thin, and a large object's radius is not known.
    ldy screen_radius
    bit projection
    bvs :+
    cmp #0
    beq :++
:   ldy #0
    ; The culling test's result also goes with the length of EYE, which may be only half of 127.
:   lda #64
    sec
    sbc eye_constant
    tax
    lda logarithms,x
    lsr
    eor #$FF
    adc #48
    clc
    adc logarithms,y
    sta log_radius
    ldx #face_planes::COUNT
next_face:
    lda face_state - 1,x
    cmp #128 - DOUBT
    bcs shows
    lda #0
store:
    sta face_state - 1,x
stored:
    dex
    bne next_face
    rts

shows:
    ldy face_paint - 1,x
    bpl shaded
    lda stretched
    bne light_stretched
    ; The normal and the light are both byte vectors, so A is about 125 + 120 * the cosine.
    clc
    lda light_constant
    .repeat 3, axis
        ldy face_normals - 1 + axis * face_planes::COUNT,x
        adc (light_squares + axis * 2),y
    .endrepeat
    tay
    lda lit_states,y
    bmi known
shaded:
    lda shade_states,y
known:
    ldy face_state - 1,x
    bmi :+
    ora #FACE_IN_DOUBT
    bne store
    ; Its width on screen goes with its own width, the object's size, and how squarely it faces us.
:   sta face_state - 1,x
    lda logarithms - 128,y
    clc
    adc log_radius
    cmp face_thinness - 1,x
    bcs stored
    lda face_state - 1,x
    ora #FACE_IS_THIN
    bne store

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
