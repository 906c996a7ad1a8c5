; Back-face culling, in the object's own space. Included once for each shape.
;
; A plane is four numbers, scaled so that it faces the camera when plane . EYE > 0. A byte dot
; product settles nearly all of them, and those that are too close to call get 16 bits.

.if !.definedmacro(TEST_PLANE)
    ; A = 128 + plane X . EYE / 128. Carry must be clear.
    .macro TEST_PLANE planes
        lda eye_constant
        adc planes::square,x
        .repeat 4, index
            ldy planes::high + index * planes::COUNT,x
            adc (eye_squares + index * 2),y
        .endrepeat
    .endmacro

    ; Carry is clear if the result in A, which is lost, is too close to 128. Carry must be clear.
    .macro TEST_MARGIN
        sbc #128 - CLOSE_CALL - 1
        cmp #2 * CLOSE_CALL
    .endmacro

    ; A = 128 if plane X faces the camera, else 127. Keeps X.
    .macro TEST_PLANE_EXACTLY planes
        stx scratch
        jsr refine_eye
        ldx scratch
        .repeat 4, index
            lda planes::high + index * planes::COUNT,x
            ldy planes::low + index * planes::COUNT,x
            ldx #EYE + index
            jsr add_product
            ldx scratch
        .endrepeat
        jsr take_plain_sum
        asl
        lda #128
        bcc :+
        lda #127
    :
    .endmacro
.endif

.if face_planes::COUNT

; Looks again at face X, whose result was too close to 128. Keeps X, and sets carry.
.proc settle_face
    lda projection
    lsr
    bcs done                    ; a tiny object's EYE has no more bits
    TEST_PLANE_EXACTLY face_planes
    sta face_state,x
    sec
done:
    rts
.endproc

.if !IS_UNROLLED

; Sets bit 7 of face_state for the faces that face the camera. About 65 cycles a face.
.proc cull_faces
    STAGE cull
    ldx #face_planes::COUNT - 1
next_face:
    clc
    TEST_PLANE face_planes
    sta face_state,x
    TEST_MARGIN
    bcs :+
    jsr settle_face
:   dex
    cpx #$FF
    bne next_face
    rts
.endproc

.endif
.endif

.if split_planes::COUNT

; N is set if the camera is in front of splitting plane X.
.proc test_split
    STAGE cull
    clc
    TEST_PLANE split_planes
    tay
    TEST_MARGIN
    bcc close_call
decided:
    tya
    rts
close_call:
    lda projection
    lsr
    bcs decided
    TEST_PLANE_EXACTLY split_planes
    tay
    rts
.endproc

.endif
