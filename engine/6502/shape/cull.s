; Back-face culling, in the object's own space. Included once for each shape.
;
; A plane is four numbers, scaled so that it faces the camera when plane . EYE > 0. A byte dot
; product settles them. It can misjudge a plane that is within a degree or so of edge on, so for an
; object that is large on screen, those that are too close to call get 16 bits.

.if !.definedmacro(TEST_PLANE)
    ; A = 128 + plane X . a point / 128, given the point's constant and its pointers to squares.
    ; Carry must be clear.
    .macro TEST_PLANE planes, point_constant, point_squares
        lda point_constant
        adc planes::square,x
        .repeat 4, index
            ldy planes::high + index * planes::COUNT,x
            adc (point_squares + index * 2),y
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

; Ends cull_faces, with a second look at each result that was too close to 128, if the object needs it.
; Clobbers A, X, Y and scratch, and as refine_eye does.
.proc settle_faces
    bit eye_state
    bvs :+
    rts
:   ldx #face_planes::COUNT
next_face:
    lda face_state - 1,x
    cmp #128 + CLOSE_CALL
    bcs passed
    cmp #128 - CLOSE_CALL
    bcs settle
passed:
    dex
    bne next_face
    rts

settle:
    dex
    TEST_PLANE_EXACTLY face_planes
    sta face_state,x
    inx
    bne passed
.endproc

.if !IS_UNROLLED

; Sets bit 7 of face_state for the faces that face the camera. About 60 cycles a face.
.proc cull_faces
    STAGE cull
    ldx #face_planes::COUNT - 1
next_face:
    clc
    TEST_PLANE face_planes, eye_constant, eye_squares
    sta face_state,x
    dex
    cpx #$FF
    bne next_face
    jmp settle_faces
.endproc

.endif
.endif

.if split_planes::COUNT

; N is set if the camera is in front of the BSP tree's plane X.
; Clobbers A, X, Y and scratch, and as refine_eye does.
.proc test_split
    STAGE cull
    clc
    TEST_PLANE split_planes, eye_constant, eye_squares
    tay
    TEST_MARGIN
    bcc close_call
decided:
    tya
    rts
close_call:
    bit eye_state
    bvc decided
    TEST_PLANE_EXACTLY split_planes
    tay
    rts
.endproc

.endif
