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
; Clobbers all that drawing does.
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

measure:
    jsr measure_face
    ldx doubted_face
    .if REFLEX_FACES
        sta face_length
        .repeat 2, pair
            ldy flanking_faces + (2 * pair) * face_planes::COUNT,x
            lda face_state,y
            ldy flanking_faces + (2 * pair + 1) * face_planes::COUNT,x
            and face_state,y
            bmi is_flanked
        .endrepeat
        lda face_length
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
    beq :+
    jmp settle_doubts
:   rts

.if REFLEX_FACES
    ; Each end of a face may be a pixel wider or narrower than its middle, so this allows it two.
is_flanked:
    php
    .repeat 2
        lsr face_area+1
        ror face_area
    .endrepeat
    lda face_area+1
    bne is_wide
    lda face_length
    cmp face_area
    bcc is_wide
    plp
    jsr fill_face_alone
    ldy faces_in_doubt
    ldx doubted_faces,y
    jmp leave_out
is_wide:
    plp
    bcc next
    bcs leave_out
.endif
.endproc

.if REFLEX_FACES
; Fills face X as a layer of its own, from face_corners.
.proc fill_face_alone
    OVERLAY next_polygon, POLYGON_ROOM
    VARIABLE layer, LAYER_RECORDS + 3 + 2 * 4 + 1

    ldy #TEMPLATE_BYTES
:   lda template - 1,y
    sta layer - 1,y
    dey
    bne :-
    stx layer + LAYER_RECORDS + RECORD_FACE
    .repeat 5, index
        lda face_corners + index .mod 4
        sta layer + LAYER_RECORDS + RECORD_CORNERS + 2 * index
    .endrepeat
    lda #<layer
    ldx #>layer
    jmp fill_layer

template:
    .word 0
    .byte 3 + 2 * 4
    .res 2 + 2 * 4, MAX_FACES   ; which never shows
    .byte 0
    TEMPLATE_BYTES = * - template
.endproc
.endif

.endif
