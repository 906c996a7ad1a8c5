; Clipping for objects that are not large. They lie well in front of the camera and are less than
; 256 pixels across, so a cut needs only bytes. A vertex is a signed 16-bit pixel: its high bytes
; are in clip_x_high and clip_y_high.

.code

; Moves vertex X, placed about the middle of the canvas, to where it belongs. Keeps X.
.proc move_flat_vertex
    .repeat 2, axis
        clc
        lda vertex_x + axis * 256,x
        adc centre_low + axis
        sta vertex_x + axis * 256,x
        lda centre_high + axis
        adc #0
        sta clip_x_high + axis * 256,x
    .endrepeat
    FALLS_INTO place_flat_vertex
.endproc

; Notes which sides of the canvas vertex X lies outside. Keeps X.
.proc place_flat_vertex
    lda clip_x_high,x
    beq down
    asl
    lda #OUTSIDE_RIGHT
    bcc down
    lda #OUTSIDE_LEFT
down:
    ldy clip_y_high,x
    beq inside
    bmi above
    ora #OUTSIDE_BOTTOM
    bne done
above:
    ora #OUTSIDE_TOP
done:
    sta vertex_outside,x
    rts
inside:
    ldy vertex_y,x
    cpy #LAST_ROW + 1
    bcc done
    dec vertex_y,x
    bcs done
.endproc

IN_BANK TILES_BANK

; As cut_line.
.proc cut_flat_line
    edge     = scratch          ; 0 or 255
    negative = scratch + 1
    inner    = scratch + 2
    outer    = scratch + 3

    ; `along` is the axis that meets the edge, and `across` the other.
    .macro CUT_FLAT along, across
        ; fraction = the distance to the edge over that to the outer vertex
        lda vertex_x + along * 256,x
        eor edge
        sta negative
        lda vertex_x + along * 256,y
        eor edge
        eor #$FF
        sec
        adc negative
        tax
        ldy negative
        jsr divide_bytes
        pha

        ldx inner
        ldy outer
        sec
        lda vertex_x + across * 256,y
        sbc vertex_x + across * 256,x
        sta outer
        lda clip_x_high + across * 256,y
        sbc clip_x_high + across * 256,x
        sta negative
        cmp #$80
        eor outer
        adc #0
        tay
        pla
        jsr scale_by_255ths
        eor negative

        pha
        jsr make_vertex
        ldy inner
        lda negative
        asl
        pla
        adc vertex_x + across * 256,y
        sta vertex_x + across * 256,x
        lda negative
        adc clip_x_high + across * 256,y
        sta clip_x_high + across * 256,x
        lda edge
        sta vertex_x + along * 256,x
        lda #0
        sta clip_x_high + along * 256,x
        jmp place_flat_vertex
    .endmacro

    stx inner
    sty outer
    lda plane
    and #OUTSIDE_RIGHT | OUTSIDE_BOTTOM
    beq :+
    lda #255
:   sta edge
    lda plane
    and #OUTSIDE_LEFT | OUTSIDE_RIGHT
    beq top_or_bottom
    CUT_FLAT 0, 1
top_or_bottom:
    CUT_FLAT 1, 0

; A = A * Y / 255, rounded.
scale_by_255ths:
    jsr multiply_unsigned
    sta outer
    tya
    clc
    adc outer
    bcc :+
    inc outer
:   asl
    lda outer
    adc #0
    rts
.endproc
