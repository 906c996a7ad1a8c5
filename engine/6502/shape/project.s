; From a vertex of the mesh to a pixel of the canvas. Included once for each shape.
; See tiny.s, small.s and large.s for the maths.

.if !.definedmacro(ADD_SQUARES)
    ; Adds the squares for one row of the matrix. Y holds component `first` at the start, and the
    ; opposite one at the end, so that runs in alternate directions save a load.
    .macro ADD_SQUARES pointers, first
        adc (pointers + first * 2),y
        ldy vertices::high + vertices::COUNT,x
        adc (pointers + 2),y
        ldy vertices::high + (2 - first) * vertices::COUNT,x
        adc (pointers + (2 - first) * 2),y
    .endmacro

    ; A = 128 + row . vertex / 128, to within about 1. Carry is clear before and after.
    .macro ROUGH_ROW row, first
        lda row_constants + row
        adc vertices::square,x
        ADD_SQUARES row_squares + row * 6, first
    .endmacro

    ; The same, rounded rightly. Y holds component 2 before and after.
    .macro FINE_ROW row
        lda row_constant_quarters + row
        adc vertices::square_quarters,x
        ADD_SQUARES row_quarters + row * 6, 2
        lsr
        alr #%11111110
        adc row_constants + row
        adc vertices::square,x
        ADD_SQUARES row_squares + row * 6, 0
    .endmacro

    ; A = offset * the digit / 256, less a half. Carry matters little before, and is clear after.
    .macro FORESHORTEN offset
        ldy offset
        lda (by_high_sum_low),y
        adc (by_high_difference_low),y
        lda (by_high_sum_high),y
        adc (by_high_difference_high),y
        clc
    .endmacro

    ; In `wire`, nothing else finds the layer's bounds.
    .macro STORE_VERTEX_X
        sta vertex_x,x
        .if SHAPE_STYLE = 0
            WIDEN layer_left, layer_right
        .endif
        rts
    .endmacro
.endif

; Sets `projector` to the routine that places vertex X of this object.
.proc choose_projector
    lda projection
    .repeat 2
        cmp #$80
        rol
    .endrepeat
    and #%111
    tax
    lda low,x
    sta projector
    lda high,x
    sta projector+1
    rts

    ; By IS_TINY, MAY_CLIP and IS_LARGE.
    .define PROJECTORS project_small, 0, project_flat, project_large, project_tiny, 0, project_flat
low:  .lobytes PROJECTORS
high: .hibytes PROJECTORS
    .undefine PROJECTORS
.endproc

; About 200 cycles.
.proc project_tiny
    across = scratch
    down   = scratch + 1

    clc
    ldy vertices::high,x
    ROUGH_ROW 0, 0
    sta across
    ROUGH_ROW 1, 2
    sta down
    ROUGH_ROW 2, 0
    tay
    lda foreshortening,y
    lsr
    ora #$C0                    ; half of 1 + the digit / 256
    SET_HIGH_DIGIT
    FORESHORTEN down
    adc centre_offsets+1
    sta vertex_y,x
    FORESHORTEN across
    adc centre_offsets
    STORE_VERTEX_X
.endproc

; About 270 cycles.
.proc project_small
    across = scratch
    down   = scratch + 1

    clc
    ldy vertices::high + 2 * vertices::COUNT,x
    FINE_ROW 0
    sta across
    FINE_ROW 1
    sta down
    ROUGH_ROW 2, 2
    tay
    lda foreshortening,y
    SET_HIGH_DIGIT
    FORESHORTEN down
    adc down
    clc
    adc centre_offsets+1
    sta vertex_y,x
    FORESHORTEN across
    adc across
    clc
    adc centre_offsets
    STORE_VERTEX_X
.endproc

; A tiny or small object that may leave the canvas. Its lines find the bounds once they are clipped.
.proc project_flat
    lda layer_left
    pha
    lda layer_right
    pha
    lda projection
    lsr
    bcs :+
    jsr project_small
    jmp :++
:   jsr project_tiny
:   pla
    sta layer_right
    pla
    sta layer_left
    jmp move_flat_vertex
.endproc

.proc project_large
    stx scratch
    .repeat 3, axis
        lda vertices::high + axis * vertices::COUNT,x
        ldy vertices::low + axis * vertices::COUNT,x
        ldx #AXES + axis * 3
        jsr add_scaled
        ldx scratch
    .endrepeat
    jmp place_large_vertex
.endproc
