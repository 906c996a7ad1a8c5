; Clipping for objects that are not large. They lie well in front of the camera and are less than
; 256 pixels across, so a cut needs only bytes. A vertex is a signed 16-bit pixel: its high bytes
; are in clip_x_high and clip_y_high.

.code

; The layer's bounds, while the object's vertices have their own.
OVERLAY_VECTORS vector_low, CENTRE, CENTRE
VARIABLE kept_left
VARIABLE kept_right
VARIABLE any_outside            ; the outcodes, ORed together

; Gets ready to place X vertices about the middle of the canvas. Those that are not needed stay
; there, and so end up at the object's centre. Clobbers A and X.
.proc start_flat_vertices
    lda layer_left
    sta kept_left
    lda layer_right
    sta kept_right
    lda #128
    sta layer_left
    sta layer_right
:   sta vertex_x - 1,x
    sta vertex_y - 1,x
    dex
    bne :-
    stx any_outside
    rts
.endproc

; Moves those X vertices to where they belong. A sphere that crosses the canvas's edge often holds a
; mesh that does not, and then it needs no clipping after all.
; Clobbers A, X and Y. About 55 cycles a vertex, and 60 more for one that is outside.
.proc finish_flat_vertices
next_vertex:
    .repeat 2, axis
        clc
        lda vertex_x - 1 + axis * 256,x
        adc centre_low + axis
        sta vertex_x - 1 + axis * 256,x
        .if axis = 1
            tay
        .endif
        lda centre_high + axis
        adc #0
        sta clip_x_high - 1 + axis * 256,x
    .endrepeat
    dex
    ora clip_x_high,x
    bne may_be_outside
    cpy #LAST_ROW + 1
    bcs may_be_outside
    sta vertex_outside,x
placed:
    txa
    bne next_vertex

    ldx layer_left
    ldy layer_right
    lda kept_left
    sta layer_left
    lda kept_right
    sta layer_right
    lda any_outside
    bne done
    lda projection
    and #<~MAY_CLIP
    sta projection
    ; In `wire`, placing the vertices has found their bounds.
    lda style
    bne done
    txa
    clc
    adc centre_low
    WIDEN layer_left, layer_right
    tya
    clc
    adc centre_low
    WIDEN layer_left, layer_right
done:
    rts

may_be_outside:
    jsr place_flat_vertex
    ora any_outside
    sta any_outside
    jmp placed
.endproc

; Notes which sides of the canvas vertex X lies outside, and gives that in A. Keeps X.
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
        MAKE_VERTEX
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
