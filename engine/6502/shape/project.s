; From a vertex of the mesh to a pixel of the canvas. Included once for each shape.

.if !.definedmacro(PROJECT_ROW)
    ; Adds the squares for one row of the matrix. Y holds component `first` at the start, and the
    ; opposite one at the end, so that runs in alternate directions save a load.
    .macro ADD_SQUARES pointers, first
        adc (pointers + first * 2),y
        ldy vertices::high + vertices::COUNT,x
        adc (pointers + 2),y
        ldy vertices::high + (2 - first) * vertices::COUNT,x
        adc (pointers + (2 - first) * 2),y
    .endmacro

    ; result = 128 + row . vertex / 128. Y holds component 2, and carry is clear, before and after.
    .macro PROJECT_ROW row, result
        lda row_constant_quarters + row
        adc vertices::square_quarters,x
        ADD_SQUARES row_quarters + row * 6, 2
        lsr
        alr #%11111110
        adc row_constants + row
        adc vertices::square,x
        ADD_SQUARES row_squares + row * 6, 0
        sta result
    .endmacro

    ; pixel = centre + offset * (1 + the digit / 256)
    .macro FORESHORTEN offset, axis, pixel
        ldy offset
        lda (by_high_sum_low),y
        adc (by_high_difference_low),y
        lda (by_high_sum_high),y
        adc (by_high_difference_high),y
        clc
        adc offset
        clc
        adc centre_offsets + axis
        sta pixel,x
    .endmacro
.endif

; Places vertex X. See small.s and large.s for the maths. About 280 cycles if it needs no clipping.
.proc project_vertex
    across = scratch
    down   = scratch + 1

    bit projection
    bpl small
    jmp may_clip
small:
    clc
    ldy vertices::high + 2 * vertices::COUNT,x
    PROJECT_ROW 0, across
    PROJECT_ROW 1, down
    lda row_constants + 2
    adc vertices::square,x
    ADD_SQUARES row_squares + 12, 2
    tay
    lda foreshortening,y
    SET_HIGH_DIGIT
    FORESHORTEN across, 0, vertex_x
    clc
    FORESHORTEN down, 1, vertex_y
    rts

may_clip:
    bvs large
    jsr small
    jmp move_small_vertex

large:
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
