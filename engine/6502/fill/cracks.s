; Keeping cracks out of concave shapes.
;
; A face that is just turned away from the camera can still have some width once its corners are
; rounded. If faces show on both sides of it, as on a flight of steps, leaving it out opens a crack.
; That takes a reflex edge, so Rust lists the faces that have one. Each that only just fails the
; culling test is in doubt: it is projected after all, and its winding on screen decides.
;
; A list in ROM has, for each face, its number and the address of its record; then $FF.

.code

; Makes the faces in doubt show for now, from the list at A (low) and X (high). Comes between
; culling and shading.
.proc doubt_faces
    STAGE cull
    OVERLAY scratch
    VARIABLE least

    sta pointer
    stx pointer+1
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
    ldy #0
    beq test
next_face:
    iny
    iny
    iny
test:
    lax (pointer),y
    cpx #$FF
    beq done
    lda face_state,x
    bmi next_face
    cmp least
    bcc next_face
    lda faces_in_doubt
    cmp #DOUBT_ROOM
    bcs done
    inc faces_in_doubt
    lda #$80
    sta face_state,x
    ldx faces_in_doubt
    iny
    lda (pointer),y
    sta doubted_records_low - 1,x
    iny
    lda (pointer),y
    sta doubted_records_high - 1,x
    iny
    bne test
done:
    rts
.endproc

; Hides again each face in doubt that is plainly turned away on screen. The vertices have been projected.
.proc settle_doubts
    STAGE cull
    ldx faces_in_doubt
    beq done
    dec faces_in_doubt
    lda doubted_records_low - 1,x
    sta record
    lda doubted_records_high - 1,x
    sta record+1
    ldy #0
    lda (record),y
    tay
    jsr load_polygon
    FAR_CALL TILES_BANK, find_width
    tya
    bne settle_doubts
    ldy #RECORD_FACE
    lax (record),y
    lda #0
    sta face_state,x
    beq settle_doubts
done:
    rts
.endproc

IN_BANK TILES_BANK

; Y = 0 if every triangle of a fan over `polygon` goes clockwise on screen, by half a pixel or more.
; The edges of a thinner one may still part as they are drawn.
.proc find_width
    OVERLAY scratch
    VARIABLE product, 3         ; signed
    VARIABLE first_product, 3
    VARIABLE x_size
    VARIABLE y_corner
    OVERLAY pointer
    VARIABLE sizes, 2           ; the sum of the four factors, which is about twice its length

    ; A = how far vertex X is from the first corner along an axis. Carry is set if that is forward.
    .macro MEASURE_CORNER coordinates
        ldy polygon
        lda coordinates,x
        sec
        sbc coordinates,y
        bcs :+
        eor #$FF
        adc #1
    :   php
        tay
        clc
        adc sizes
        sta sizes
        bcc :+
        inc sizes+1
    :   tya
        plp
    .endmacro

    bit projection
    bpl next_triangle
    jsr clip_polygon
next_triangle:
    ldy corners
    cpy #3
    bcc no_width
    dec corners
    lda #0
    sta sizes
    sta sizes+1
    ldx polygon - 2,y
    lda polygon - 1,y
    jsr multiply_corners
    .repeat 3, index
        lda product + index
        sta first_product + index
    .endrepeat
    ldy corners
    ldx polygon,y
    lda polygon - 1,y
    jsr multiply_corners
    .repeat 2
        lsr sizes+1
        ror sizes
    .endrepeat
    sec
    lda product
    adc sizes
    sta product
    bcc :+
    inc product+1
    bne :+
    inc product+2
:   lda first_product
    cmp product
    lda first_product+1
    sbc product+1
    lda first_product+2
    sbc product+2
    bpl next_triangle
    ldy #1
    rts
no_width:
    ldy #0
    rts

; product = the x of vertex X times the y of vertex A, both from the first corner.
multiply_corners:
    sta y_corner
    MEASURE_CORNER vertex_x
    sta x_size
    rol product+2
    ldx y_corner
    MEASURE_CORNER vertex_y
    tay
    lda product+2
    adc #0
    lsr                         ; carry is now set if the signs differ
    php
    lda x_size
    jsr multiply_unsigned
    sty product
    sta product+1
    lda #0
    sta product+2
    plp
    bcc :+
    .repeat 3, index
        lda #0
        sbc product + index
        sta product + index
    .endrepeat
:   rts
.endproc
