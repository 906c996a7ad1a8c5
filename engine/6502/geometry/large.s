; The slow way to the canvas, for an object that is large, near, or partly behind the camera:
; 16-bit clip coordinates, and a true division for each vertex.

IN_BANK GEOMETRY_BANK

; AXES = the transpose of VIEWED, times the radius. CENTRE becomes plain signed words.
;
; A mesh's unit is 126 * 256, so a vertex times a row comes out at 126 / 256 of the row's scale.
; The radius is stretched by a 64th to make that a half, and CENTRE is halved to match.
.proc prepare_large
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
    sta radius
    lda vector_high + RADIUS
    adc #0
    sta radius+1

    .repeat 3, row
        lda radius+1
        ldy radius
        ldx #VIEWED + row * 3
        jsr add_scaled
        jsr store_sum
        .repeat 3, axis
            LOAD_FACTOR VIEWED + row * 3 + axis
            STORE_FACTOR AXES + axis * 3 + row
        .endrepeat
    .endrepeat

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
