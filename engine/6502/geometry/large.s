; The slow way to the canvas, for an object that is large, near, or partly behind the camera:
; 16-bit clip coordinates, and a true division for each vertex.

IN_BANK GEOMETRY_BANK

; VIEWED = CAMERA times the radius. CENTRE becomes what place_large_vertex adds to a sum.
;
; A mesh's unit is 126 * 256, so a vertex times a row comes out at 126 / 256 of the row's scale.
; The radius is stretched by a 64th to make that a half, and CENTRE is halved to match.
.proc view_large
    radius = scratch

    FROM_DIGITS vector_low + RADIUS, vector_high + RADIUS, radius, radius+1
    ldx radius
    stx scratch+2
    .repeat 2
        asl scratch+2
        rol
    .endrepeat
    asl scratch+2
    adc vector_low + RADIUS
    tay
    lda vector_high + RADIUS
    adc #0
    jsr set_diagonal
    jsr transform_camera

    ldx #2
:   FROM_DIGITS {vector_low + CENTRE,x}, {vector_high + CENTRE,x}, {vector_low + CENTRE,x}, {vector_high + CENTRE,x}
    asl
    ror vector_high + CENTRE,x
    ror vector_low + CENTRE,x
    ADD_CONSTANT $10000 - EMPTY_SUM, {vector_low + CENTRE,x}, {vector_high + CENTRE,x}, {vector_low + CENTRE,x}, {vector_high + CENTRE,x}
    dex
    bpl :-
    rts
.endproc

; AXES = where each of the object's axes points in clip space. Out: carry set.
.proc prepare_large
    ; Each result takes the place of the column that it came from, and then rows and columns swap.
    .repeat 3, axis
        TRANSFORM AXES + axis, 3, VIEWED, SPARE
        .repeat 3, row
            LOAD_FACTOR SPARE + row
            STORE_FACTOR AXES + row * 3 + axis
        .endrepeat
    .endrepeat
    .macro SWAP_ELEMENTS first, second
        LOAD_FACTOR AXES + first
        ldx vector_low + AXES + second
        stx vector_low + AXES + first
        ldx vector_high + AXES + second
        stx vector_high + AXES + first
        STORE_FACTOR AXES + second
    .endmacro
    SWAP_ELEMENTS 1, 3
    SWAP_ELEMENTS 2, 6
    SWAP_ELEMENTS 5, 7
    sec
    rts
.endproc

.code

; Finishes large vertex X, whose turned offset from the centre is in the sum.
.proc place_large_vertex
    .repeat 3, axis
        clc
        lda sum_low + axis
        adc vector_low + CENTRE + axis
        sta clip_x_low + axis * 256,x
        lda sum_high + axis
        adc vector_high + CENTRE + axis
        sta clip_x_high + axis * 256,x
    .endrepeat
    jsr clear_sum
    lda #OUTSIDE_ANY
    jmp place_vertex
.endproc
