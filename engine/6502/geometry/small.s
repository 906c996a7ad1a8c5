; The quick way to the canvas, for an object up to about 84 pixels in radius.
;
; With (u, v) = the centre's x / z and y / z, and k = radius / z, a vertex p of the unit mesh lies
;
;     128 k (VIEWED.x - u VIEWED.z) . p / (1 + k VIEWED.z . p)
;
; pixels right of the centre, exactly, and likewise below it. So the scale and the shear go into
; the matrix, which is then small enough for bytes, and the divisor is near enough to 1 for a table.

.zeropage
row_constants:         .res 3   ; for each row, its part of a byte dot product
row_constant_quarters: .res 2
centre_offsets:        .res 2   ; what is added to each vertex's x and y

.bss
centre_low:      .res 2         ; signed pixels from the middle of the canvas, x then y
centre_high:     .res 2
centre_fraction: .res 2

IN_BANK GEOMETRY_BANK

; Sets `projection` and `screen_radius`. For a small object, also SPARE = (u, v, k) / 2.
.proc measure_size
    depth = scratch
    slant = scratch + 2

    lda vector_high + RADIUS
    cmp vector_high + CENTRE + 2
    bcc :+
large:
    lda #MAY_CLIP | IS_LARGE
    sta projection
    sta screen_radius
    rts

:   .repeat 2, axis
        FROM_DIGITS vector_low + CENTRE + axis, vector_high + CENTRE + axis, vector_low + SPARE + axis, vector_high + SPARE + axis
    .endrepeat
    FROM_DIGITS vector_low + RADIUS, vector_high + RADIUS, vector_low + SPARE + 2, vector_high + SPARE + 2
    FROM_DIGITS vector_low + CENTRE + 2, vector_high + CENTRE + 2, depth, depth+1

    ; The table of reciprocals runs from ONE / 2 to ONE.
    cmp #>ONE
    bcc test_depth
    lsr depth+1
    ror depth
    ldx #2
:   lda vector_high + SPARE,x
    asl
    ror vector_high + SPARE,x
    ror vector_low + SPARE,x
    dex
    bpl :-
    bmi divide
double:
    ldx #2
:   lda vector_high + SPARE,x
    clc
    adc #$3E
    cmp #2 * $3E
    bcs large
    asl vector_low + SPARE,x
    rol vector_high + SPARE,x
    dex
    bpl :-
    asl depth
    rol depth+1
    lda depth+1
test_depth:
    cmp #>(ONE / 2)
    bcc double

divide:
    .repeat 3, index
        TO_DIGITS vector_low + SPARE + index, vector_high + SPARE + index, vector_low + SPARE + index, vector_high + SPARE + index
    .endrepeat
    lda depth+1
    .repeat 4
        asl depth
        rol
    .endrepeat
    tax
    bcs :+
    lda reciprocals_high,x
    ldy reciprocals_low,x
    bcc :++
:   lda reciprocals_high + 256,x
    ldy reciprocals_low + 256,x
:   ldx #SPARE
    jsr add_scaled
    jsr store_sum

    ; Shear lengthens the matrix's rows, so the farther from the middle, the smaller it must be.
    DIGIT_MAGNITUDE vector_high + SPARE
    sta slant
    DIGIT_MAGNITUDE vector_high + SPARE + 1
    cmp slant
    bcs :+
    lda slant
:   lsr
    lsr
    tax
    cpx #SLANT_STEPS
    bcs too_large
    FROM_DIGITS vector_low + SPARE + 2, vector_high + SPARE + 2, scratch, scratch+1
    bmi dot
    cmp #32
    bcs too_large
    .repeat 3
        asl scratch
        rol
    .endrepeat
    cmp largest_small_size,x
    bcs too_large

    lda lens_zoom+1
    ldy lens_zoom
    ldx #SPARE + 2
    jsr multiply
    sty scratch
    sta scratch+1
    FROM_DIGITS scratch, scratch+1, scratch, scratch+1
    bmi dot
    .repeat 2
        asl scratch
        rol
    .endrepeat
    bcc sized
dot:
    lda #0
sized:
    sta screen_radius
    lda #0
    sta projection

    ; A pixel is 64 of SPARE's units.
    ldx #1
next_axis:
    FROM_DIGITS {vector_low + SPARE,x}, {vector_high + SPARE,x}, scratch, scratch+1
    ldy #0
    asl scratch
    rol
    bcc :+
    ldy #$FF
:   asl scratch
    rol
    sta centre_low,x
    tya
    rol
    sta centre_high,x
    lda scratch
    sta centre_fraction,x
    dex
    bpl next_axis
    rts

too_large:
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

; Builds the byte matrix, and finds whether any vertex could leave the canvas.
.proc prepare_small
    scale = scratch + 4         ; 6 * k / 2, as Digits
    shear = scratch + 6

    FROM_DIGITS vector_low + SPARE + 2, vector_high + SPARE + 2, scratch, scratch+1
    lda scratch
    asl
    tax
    lda scratch+1
    rol
    tay
    txa
    adc scratch
    sta scratch
    tya
    adc scratch+1
    asl scratch
    rol
    sta scratch+1
    TO_DIGITS scratch, scratch+1, scale, scale+1

    .repeat 2, row
        ; shear = -2 * scale * (u / 2)
        lda scale+1
        ldy scale
        ldx #SPARE + row
        jsr multiply
        sty shear
        asl shear
        rol
        sta shear+1
        sec
        lda #<(3 * DIGITS_BIAS)
        sbc shear
        tay
        lda #>(3 * DIGITS_BIAS)
        sbc shear+1
        ldx #VIEWED + 6
        jsr add_scaled
        lda scale+1
        ldy scale
        ldx #VIEWED + row * 3
        jsr add_scaled
        .repeat 3, index
            lda sum_high + index
            .repeat 2
                asl sum_low + index
                rol
            .endrepeat
            sta row_squares + (row * 3 + index) * 2
            sta row_quarters + (row * 3 + index) * 2
        .endrepeat
        jsr clear_sum

        ; The centre's fraction of a pixel rides in the quarters, so that motion is smooth.
        SUM_SQUARES row_squares + row * 6, 3
        sta scratch+1
        eor #$FF
        sec
        adc #62
        sta row_constants + row
        lda centre_fraction + row
        .repeat 5
            lsr
        .endrepeat
        tax
        lda fraction_quarters,x
        sec
        sbc scratch
        sta row_constant_quarters + row
        ldx #row
        jsr test_canvas_edge
    .endrepeat

    ; The depth row is twice as long, for a bit more accuracy.
    lda scale+1
    ldy scale
    ldx #VIEWED + 6
    jsr add_scaled
    .repeat 3, index
        lda sum_low + index
        sec
        sbc #<(EMPTY_SUM / 2)
        sta scratch
        lda sum_high + index
        sbc #>(EMPTY_SUM / 2)
        .repeat 3
            asl scratch
            rol
        .endrepeat
        sta row_squares + (6 + index) * 2
    .endrepeat
    jsr clear_sum
    SUM_SQUARES row_squares + 12, 3
    lsr scratch
    lsr scratch
    adc scratch
    eor #$FF
    sec
    adc #67
    sta row_constants + 2

    ; Vertices that may need clipping are first placed about the middle of the canvas.
    ldx #0
    ldy #0
    bit projection
    bmi :+
    ldx centre_low
    ldy centre_low+1
:   inx
    iny
    stx centre_offsets
    sty centre_offsets+1
    rts

; 12, to stay positive; half a pixel less than the fraction; and what rounds the sum.
fraction_quarters: .byte 11, 12, 12, 13, 14, 15, 15, 16
.endproc

; Sets MAY_CLIP unless the object fits on the canvas along axis X.
; In: scratch+1 = the whole part of |row|^2 / 256.
.proc test_canvas_edge
    lda centre_low,x
    ldy centre_high,x
    beq :+
    eor #$FF
    iny
    bne may_clip
:   ldy scratch+1
    clc
    adc row_lengths,y
    bcs may_clip
    cmp #126
    bcc done
may_clip:
    lda #MAY_CLIP
    sta projection
done:
    rts
.endproc

.code

; Moves small vertex X, placed about the middle of the canvas, to where it belongs, and gives it
; clip coordinates at a depth of 128 pixels. Keeps X.
.proc move_small_vertex
    CLIP_PIXEL = 16
    outside = scratch
    offset  = scratch + 1

    .macro MOVE_COORDINATE axis, pixel, low, high, before, after
        clc
        lda pixel,x
        adc centre_low + axis
        sta pixel,x
        tay
        lda centre_high + axis
        adc #0
        sta offset
        beq :+++
        bmi :+
        lda #after
        bne :++
    :   lda #before
    :   ora outside
        sta outside
    :   tya
        eor #$80
        bpl :+
        dec offset
    :   .repeat 4
            asl
            rol offset
        .endrepeat
        ora #CLIP_PIXEL / 2
        sta low,x
        lda offset
        sta high,x
    .endmacro

    lda #0
    sta outside
    sta clip_z_low,x
    lda #>(128 * CLIP_PIXEL)
    sta clip_z_high,x
    MOVE_COORDINATE 0, vertex_x, clip_x_low, clip_x_high, OUTSIDE_LEFT, OUTSIDE_RIGHT
    MOVE_COORDINATE 1, vertex_y, clip_y_low, clip_y_high, OUTSIDE_TOP, OUTSIDE_BOTTOM
    lda outside
    sta vertex_outside,x
    rts
.endproc
