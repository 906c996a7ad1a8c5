; Where an object is on the canvas and how large, which decides how its vertices get there:
;
;     tiny    up to about 27 pixels in radius: bytes throughout
;     small   up to about 82: a 16-bit matrix, rounded to bytes
;     large   anything else: 16 bits throughout

.zeropage
centre_offsets: .res 2          ; what is added to each vertex's x and y

.bss
measures:
centre_low:      .res 2         ; signed pixels from the middle of the canvas, x then y
centre_high:     .res 2
centre_fraction: .res 2         ; in eighths
object_size:     .res 1         ; 256 * radius / z, in clip space
screen_radius:   .res 1         ; pixels
MEASURES = * - measures

IN_BANK GEOMETRY_BANK

; Sets `projection` and `screen_radius`, and the variables above unless the object is large.
; For a small one, SPARE = (radius, x, y) / 2z.
.proc measure_size
    depth = scratch
    slant = scratch + 2

    lda vector_high + CENTRE + 2
    cmp vector_high + RADIUS
    beq large
    bcs test_depth
large:
    lda #MAY_CLIP | IS_LARGE
    sta projection
    sta screen_radius
    rts

halve:
    ldx #3
:   lsr vector_high + RADIUS,x
    ror vector_low + RADIUS,x
    ADD_CONSTANT DIGITS_BIAS / 2, {vector_low + RADIUS,x}, {vector_high + RADIUS,x}, {vector_low + RADIUS,x}, {vector_high + RADIUS,x}
    dex
    bpl :-
    bmi in_range
double:
    ldx #3
:   DOUBLE_DIGITS {vector_low + RADIUS,x}, {vector_high + RADIUS,x}
    dex
    bpl :-
    lda vector_high + CENTRE + 2
test_depth:
    cmp #128 + >(ONE / 4) + 1
    bcc double
    cmp #128 + >ONE
    bcs halve
in_range:

    ; There is a table of reciprocals for each of two octaves of depth: two pages of low digits,
    ; then two of high ones.
    FROM_DIGITS vector_low + CENTRE + 2, vector_high + CENTRE + 2, depth, depth+1
    ldy #>reciprocals
    .repeat 3
        asl depth
        rol
    .endrepeat
    bcs :+
    ldy #>reciprocals + 4
    asl depth
    rol
:   asl depth
    rol
    tax
    bcc :+
    iny
:   stx pointer
    sty pointer+1
    ldx #0
    lda (pointer,x)
    iny
    iny
    sty pointer+1
    tay
    lda (pointer,x)
    ldx #RADIUS
    jsr add_scaled

    ; In the sum, a pixel is 16.
    .repeat 2, axis
        lda sum_high + 1 + axis
        sta scratch
        lda sum_low + 1 + axis
        alr #%1111
        sta centre_fraction + axis
        lda sum_low + 1 + axis
        .repeat 4
            lsr scratch
            ror
        .endrepeat
        sec
        sbc #<(EMPTY_SUM / 16)
        sta centre_low + axis
        tay
        lda scratch
        sbc #>(EMPTY_SUM / 16)
        sta centre_high + axis
        beq :++
        cmp #$FF
        beq :+
        jmp too_large
    :   tya
        eor #$FF
        tay
    :   sty slant + axis
    .endrepeat

    ; Shear lengthens the matrix's rows, so the farther from the middle, the smaller it must be.
    cpy slant
    bcs :+
    ldy slant
:   lda cell_columns,y
    lsr
    sta slant

    sec
    lda sum_low
    sbc #<(EMPTY_SUM - 4)       ; to round
    sta scratch
    lda sum_high
    sbc #>EMPTY_SUM
    bcs :+
    lda #0
    sta scratch
:   cmp #8
    bcs too_large
    .repeat 3
        lsr
        ror scratch
    .endrepeat
    lda scratch
    sta object_size
    ldx slant
    cmp largest_small_size,x
    bcs too_large

    lsr
    ora #$80
    tay
    lda lens_zoom
    SET_BYTE_FACTOR eye_squares
    lda #0
    ADD_BYTE_PRODUCT eye_squares
    sta screen_radius

    ; A tiny object's matrix is three times as long.
    ldx slant
    lda object_size
    cmp #256 / 3
    bcs small
    asl
    adc object_size
    cmp largest_small_size,x
    bcs small
    ldx object
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    bne small
    lda #IS_TINY
    sta projection
    jmp clear_sum
small:
    lda #0
    sta projection
    ldx #SPARE
    jmp store_sum
too_large:
    jsr clear_sum
    jmp large
.endproc

; Puts vertex 0 at the object's centre. Out: carry set if that is on the canvas.
.proc place_dot
    ldx #1
next_axis:
    lda centre_low,x
    clc
    adc #128
    sta scratch,x
    lda centre_high,x
    adc #0
    bne outside
    dex
    bpl next_axis
    lda scratch
    sta vertex_x
    lda scratch+1
    sta vertex_y
    sec
    rts
outside:
    clc
    rts
.endproc

; Sets MAY_CLIP unless A pixels to each side of the centre, along axis X, are on the canvas.
.proc test_canvas_edge
    ldy centre_high,x
    bmi before
    clc
    adc centre_low,x
    bcs may_clip
    bcc test
before:
    clc
    sbc centre_low,x
    bcs may_clip
test:
    cmp #125
    bcc done
may_clip:
    lda projection
    ora #MAY_CLIP
    sta projection
done:
    rts
.endproc

; Sets centre_offsets to A more than the centre. Vertices that may need clipping are first placed
; about the middle of the canvas instead. Out: carry set.
.proc set_centre_offsets
    bit projection
    bmi :+
    tax
    clc
    adc centre_low
    sta centre_offsets
    txa
    clc
    adc centre_low+1
    sta centre_offsets+1
    sec
    rts
:   sta centre_offsets
    sta centre_offsets+1
    sec
    rts
.endproc
