; Faces that are nearly edge on, which rounding their corners can turn over.
;
; - One that is just turned away from the camera can have some width on screen after all. If faces show
;   on both sides of it, as on a flight of steps, leaving it out opens a crack. That takes a reflex
;   edge, so Rust lists the faces that have one.
; - One that just faces the camera can overlap its neighbours, and XOR then makes a colour that none of
;   them has.
;
; Both kinds are in doubt, and are projected. One that is flanked by two faces that show, and is under
; two pixels wide, is filled first as a layer of its own. Any other lies on a silhouette, and is left
; out if it is under a pixel wide. shape/doubts.s has the parts that read a shape's tables.

; The least result of the culling test that leaves a face in no doubt. In an object of under
; DOUBTFUL_RADIUS pixels, a face can turn much farther within a pixel.
SURELY_FACING       = 128 + 7
SURELY_FACING_SMALL = 128 + 28
DOUBTFUL_RADIUS     = 16

; Sets surely_facing for the object. Clobbers A and X.
.macro CHOOSE_SURELY_FACING
    ldx #SURELY_FACING
    lda screen_radius
    cmp #DOUBTFUL_RADIUS
    bcs :+
    ldx #SURELY_FACING_SMALL
:   stx surely_facing
.endmacro

; Nothing else has this byte of scratch while faces are lit.
surely_facing = scratch + 5

.code

; Puts face X in doubt, and sets carry if there is no room for it. Keeps X. Clobbers A and Y.
.proc doubt_face
    ldy faces_in_doubt
    cpy #DOUBT_ROOM
    bcs :+
    inc faces_in_doubt
    txa
    sta doubted_faces,y
:   rts
.endproc

OVERLAY scratch
VARIABLE face_corners, 4        ; in order round a face; a triangle has its first again
VARIABLE face_area, 2           ; twice it, as a magnitude
VARIABLE face_length
VARIABLE doubted_face

; Measures a face on the canvas, by the cross product of its diagonals.
; Out: face_length and face_area; carry set if it is turned over. Its width is area over length.
; Clobbers A, X, Y, `pointer` and `remainder`. About 330 cycles.
.proc measure_face
    OVERLAY pointer
    VARIABLE first_factor
    VARIABLE signs              ; of the two products, in bits 1 and 0
    OVERLAY divisor
    VARIABLE first_product, 2

    lda #0
    sta face_length
    tax
    ldy #1
    jsr multiply_diagonals
    stx first_product
    sta first_product+1
    ldx #1
    ldy #0
    jsr multiply_diagonals

    ; The area is the second product less the first.
    tay
    lda signs
    lsr
    eor signs
    lsr
    txa
    bcs add
    sec
    sbc first_product
    sta face_area
    tya
    sbc first_product+1
    bcs signed
    inc signs
    tay
    lda #1
    sbc face_area
    sta face_area
    tya
    eor #$FF
    adc #0
    bcc signed
add:
    clc
    adc first_product
    sta face_area
    tya
    adc first_product+1
    bcc signed
    lda #$FF
signed:
    sta face_area+1
    lsr signs
    rts

; A, X (high, low) = the magnitude of diagonal X's width times diagonal Y's height. Its sign is
; shifted into `signs`.
multiply_diagonals:
    sty face_area
    ldy face_corners + 2,x
    lda vertex_x,y
    ldy face_corners,x
    sec
    sbc vertex_x,y
    jsr take_magnitude
    sta first_factor
    rol signs
    ldx face_area
    ldy face_corners + 2,x
    lda vertex_y,y
    ldy face_corners,x
    sec
    sbc vertex_y,y
    jsr take_magnitude
    bcc :+
    tax
    lda signs
    eor #1
    sta signs
    txa
:   tay
    clc
    adc first_factor
    bcs is_long
    tax
    tya
    sbc first_factor
    eor #$FF
    tay
    ; Y is now first_factor less the other, and carry is set if that is negative.
    bcc :+
    eor #$FF
    adc #0
    tay
:   sec
    lda quarter_sums_low + 256,x
    sbc quarter_sums_low + 256,y
    pha
    lda quarter_sums_high + 256,x
    sbc quarter_sums_high + 256,y
    tay
    pla
    tax
    tya
    rts
is_long:
    lda first_factor
    jsr multiply_unsigned
    sty first_factor
    ldx first_factor
    rts

; In: a difference, and its carry. Out: A = its magnitude, and the same carry.
take_magnitude:
    php
    bcs :+
    eor #$FF
    adc #1
:   cmp face_length
    bcc :+
    sta face_length
:   plp
    rts
.endproc
