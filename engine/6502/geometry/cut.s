; Cutting a line of a large object by one plane, in clip space.

IN_BANK TILES_BANK

; A, Y = how far inside `plane` vertex X lies. Keeps X.
.proc distance_from_plane
    lda plane
    lsr
    bcs bottom
    lsr
    bcs top
    lsr
    bcs right
    lsr
    bcs left
    DISTANCE_FROM_NEAR
    rts
bottom:
    DISTANCE_FROM_SIDE sec, sbc, clip_y_low, clip_y_high
    rts
top:
    DISTANCE_FROM_SIDE clc, adc, clip_y_low, clip_y_high
    rts
right:
    DISTANCE_FROM_SIDE sec, sbc, clip_x_low, clip_x_high
    rts
left:
    DISTANCE_FROM_SIDE clc, adc, clip_x_low, clip_x_high
    rts
.endproc

; Makes the vertex where `plane` cuts the line from vertex X, inside, to vertex Y, outside.
; It always works outward, so two faces that share a side get the same vertex.
; Out: X = the new vertex. Keeps scratch+4 to scratch+7.
.proc cut_line
    inner = scratch + 2
    outer = scratch + 3

    bit projection
    bvs :+
    jmp cut_flat_line
:   stx inner
    sty outer
    jsr distance_from_plane
    sty remainder
    sta remainder+1
    ldx outer
    jsr distance_from_plane
    sty divisor
    sta divisor+1
    sec
    lda remainder
    sbc divisor
    sta divisor
    lda remainder+1
    sbc divisor+1
    sta divisor+1
    jsr divide_to_word

    ; point = middle + (t - 1/2) * difference, which keeps the factor small. The sum gathers half
    ; of that, so it starts from a quarter of the difference.
    ldx inner
    ldy outer
    .repeat 3, axis
        sec
        lda clip_x_low + axis * 256,y
        sbc clip_x_low + axis * 256,x
        sta sum_low + axis
        lda clip_x_high + axis * 256,y
        sbc clip_x_high + axis * 256,x
        sta sum_high + axis
    .endrepeat
    ldx #2
:   TO_DIGITS {sum_low,x}, {sum_high,x}, {vector_low + SPARE,x}, {vector_high + SPARE,x}
    lda sum_high,x
    .repeat 2
        cmp #$80
        ror
        ror sum_low,x
    .endrepeat
    sta sum_high,x
    dex
    bpl :-
    lsr quotient+1
    ror quotient
    ADD_CONSTANT DIGITS_BIAS - $4000, quotient, quotient+1, quotient, quotient+1
    ldy quotient
    ldx #SPARE
    jsr add_scaled

    jsr make_vertex
    ldy inner
    .repeat 3, axis
        lda sum_low + axis
        sec
        rol
        rol sum_high + axis
        clc
        adc clip_x_low + axis * 256,y
        sta clip_x_low + axis * 256,x
        lda sum_high + axis
        adc clip_x_high + axis * 256,y
        sta clip_x_high + axis * 256,x
    .endrepeat
    jsr clear_sum
    jsr put_on_plane

    ; Only the planes still to come are tested.
    lda #128
    sta vertex_x,x
    ldy plane
    dey
    tya
    jsr place_vertex

    ; A cut by a side lies on the canvas's edge, however it was rounded. So does any later cut
    ; between two of those.
    ldy outer
    cpy #MAX_VERTICES
    bcc pin
    lda vertex_x,y
    ldy inner
    cmp vertex_x,y
    bne pin
    tay
    iny
    cpy #2
    bcs pin
    sta vertex_x,x
pin:
    lda plane
    lsr
    bcs bottom
    lsr
    bcs top
    lsr
    bcs right
    lsr
    bcc done
    sta vertex_x,x
done:
    rts
right:
    lda #255
    sta vertex_x,x
    rts
top:
    sta vertex_y,x
    rts
bottom:
    lda #LAST_ROW
    sta vertex_y,x
    rts
.endproc

; Takes the rounding out of vertex X's distance from `plane`, and keeps it in front of the camera.
; Near the camera, that rounding would be many pixels.
.proc put_on_plane
    lda plane
    cmp #OUTSIDE_NEAR
    beq nearest
    DISTANCE_FROM_NEAR
    bpl :+
nearest:
    lda #NEAR
    sta clip_z_low,x
    lda #0
    sta clip_z_high,x
:   lda plane
    cmp #OUTSIDE_RIGHT
    beq right
    cmp #OUTSIDE_LEFT
    bne done
    lda #0
    sbc clip_z_low,x
    sta clip_x_low,x
    lda #0
    sbc clip_z_high,x
    sta clip_x_high,x
done:
    rts
right:
    lda clip_z_low,x
    sta clip_x_low,x
    lda clip_z_high,x
    sta clip_x_high,x
    rts
.endproc

; X = a place for a new vertex.
.proc make_vertex
    ldx made_vertex
    cpx #LAST_VERTEX
    bcs :+
    inx
    stx made_vertex
:   rts
.endproc
