; Faces that are nearly edge on: see fill/thin_faces.s. Included once for each shape.

.if !.definedmacro(FIND_LEAST_DOUBTED)
    ; X = the least result of the culling test that leaves a face in doubt. A smaller face can turn
    ; farther within a pixel. Clobbers A.
    .macro FIND_LEAST_DOUBTED
        ldx #128 - 16
        lda projection
        and #IS_TINY
        bne :+
        ldx #128 - 8
        lda screen_radius
        cmp #56
        bcc :+
        ldx #128 - 6
    :
    .endmacro

    ; Goes to `is_flanked`, if faces show on both sides of face X, with Y = the one on its longer side.
    ; Clobbers A.
    .macro TEST_FLANKS is_flanked
        .repeat 2, pair
            ldy flanking_faces + (2 * pair + 1) * face_planes::COUNT,x
            lda face_state,y
            ldy flanking_faces + (2 * pair) * face_planes::COUNT,x
            and face_state,y
            bmi is_flanked
        .endrepeat
    .endmacro
.endif

.if SETTLES_DOUBTS

; Puts the faces at reflex edges that only just fail the culling test in doubt, and makes them show for
; now. Clobbers A, X, Y and scratch.
.if REFLEX_FACES
.proc doubt_reflex_faces
    STAGE cull
    OVERLAY scratch
    VARIABLE least
    VARIABLE index

    FIND_LEAST_DOUBTED
    stx least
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
        TEST_FLANKS is_flanked
    .endif
    lda face_length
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
    lsr face_area+1
    ror face_area
    lda face_area+1
    bne is_wide
    lda face_length
    cmp face_area
    bcc is_wide
    plp
    ; One that is turned away could have any shade, and takes that of the face beside it.
    lda faces_in_doubt
    cmp turned_away
    bcs :+
    lda face_state,y
    sta face_state,x
:   jsr fill_face_alone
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

.if REFLEX_FACES && !SETTLES_DOUBTS

; shade_faces, for `blocks`, which measures no face. One that could leave a crack takes the ink of a face
; beside it, since its own could be any shade. If it is turned away on screen too, it has no spans.
; Clobbers as shade_faces does, and the queue.
.proc shade_concave_faces
    STAGE cull
    OVERLAY queue_from, ARRAY_BYTES
    VARIABLE count
    VARIABLE turned_faces, REFLEX_FACES
    OVERLAY scratch
    VARIABLE least

    FIND_LEAST_DOUBTED
    stx least
    lda #0
    sta count
    ldy #REFLEX_FACES
next_face:
    ldx reflex_faces - 1,y
    lda face_state,x
    bmi passed
    cmp least
    bcc passed
    txa
    ldx count
    inc count
    sta turned_faces,x
passed:
    dey
    bne next_face
    jsr shade_faces

next_turned:
    ldy count
    beq done
    dec count
    ldx turned_faces - 1,y
    TEST_FLANKS is_flanked
    bpl next_turned
is_flanked:
    lda face_state,y
    sta face_state,x
    bmi next_turned
done:
    rts
.endproc

.endif
