; Cutting an edge of a large object by one plane, in clip space.
;
; If its ends P and Q are p inside the plane and q outside it, the cut is at (q P + p Q) / (p + q).
; Only the ratios of a point's coordinates matter to where it shows, so we need not divide. The
; plane fixes one coordinate, which leaves two products for each end.

IN_BANK TILES_BANK

; Makes the vertex where `plane` cuts the edge from vertex X, inside, to vertex Y, outside.
; It always works outward, so two faces that share an edge get the same vertex.
; Out: X = the new vertex, whose outcode has only the planes after this one.
; Keeps scratch+4 to scratch+7. Clobbers SPARE and the variables of division. About 1,100 cycles.
.proc cut_line
    OVERLAY scratch
    VARIABLE digit_high
    VARIABLE outcode
    VARIABLE inner
    VARIABLE outer
    shared_sides = quotient     ; the planes that both ends lie on, as OUTSIDE bits
    inner_weight = remainder
    outer_weight = divisor
    ; Of the new vertex, as plain words: its coordinate along the plane, and its depth.
    ALONG = SPARE
    DEPTH = SPARE + 1

    ; The word in A (high) and Y (low) becomes Digits, in digit_high and Y.
    .macro MAKE_DIGITS
        cpy #$80
        adc #>DIGITS_BIAS
        sta digit_high
        tya
        eor #<DIGITS_BIAS
        tay
    .endmacro

    ; Each end's weight is how far the other is from the plane, which is at z + or - a coordinate.
    .macro FIND_WEIGHTS start, operation, axis
        .local negated
        start
        lda clip_z_low,x
        operation clip_x_low + axis * 256,x
        sta outer_weight
        lda clip_z_high,x
        operation clip_x_high + axis * 256,x
        sta outer_weight+1
        .if .xmatch(start, clc)
            clc
            lda clip_z_low,y
            adc clip_x_low + axis * 256,y
            eor #$FF
            sta inner_weight
            lda clip_z_high,y
            adc clip_x_high + axis * 256,y
            eor #$FF
            sta inner_weight+1
            inc inner_weight
            bne negated
            inc inner_weight+1
        negated:
        .else
            sec
            lda clip_x_low + axis * 256,y
            sbc clip_z_low,y
            sta inner_weight
            lda clip_x_high + axis * 256,y
            sbc clip_z_high,y
            sta inner_weight+1
        .endif
    .endmacro

    ; Gives `product` vertex X times a weight, for ALONG and DEPTH.
    .macro WEIGH_VERTEX weight, product
        ldy weight
        lda weight+1
        cpy #$80
        adc #>DIGITS_BIAS
        SET_HIGH_DIGIT
        sta by_high_coarse
        tya
        eor #<DIGITS_BIAS
        sta by_low_sum_high
        eor #$FF
        sta by_low_coarse
        lda clip_z_high,x
        ldy clip_z_low,x
        MAKE_DIGITS
        product , digit_high, vector_low + DEPTH, vector_high + DEPTH
        lda plane
        cmp #OUTSIDE_RIGHT
        lda clip_x_high,x
        ldy clip_x_low,x
        bcc :+
        lda clip_y_high,x
        ldy clip_y_low,x
    :   MAKE_DIGITS
        product , digit_high, vector_low + ALONG, vector_high + ALONG
    .endmacro

    bit projection
    bvs :+
    jmp cut_flat_line
:   stx inner
    sty outer
    lda plane
    cmp #OUTSIDE_RIGHT
    bcc weigh_down
    bne :+
    FIND_WEIGHTS sec, sbc, 0
    jmp has_weights
:   FIND_WEIGHTS clc, adc, 0
    jmp has_weights
weigh_down:
    lsr
    bcs :+
    FIND_WEIGHTS clc, adc, 1
    jmp has_weights
:   FIND_WEIGHTS sec, sbc, 1

    ; The weights are made as large as factors may be.
has_weights:
    lda inner_weight+1
    ora outer_weight+1
    cmp #>ONE - 1
    bcs weighed
double_weights:
    asl inner_weight
    rol inner_weight+1
    asl outer_weight
    rol outer_weight+1
    sec
    rol
    cmp #>(ONE / 2) - 1
    bcc double_weights
    bcs has_weights
weighed:
    WEIGH_VERTEX inner_weight, PRODUCT
    ldx outer
    WEIGH_VERTEX outer_weight, ADD_PRODUCT

    ; An edge that runs along the left or right plane stays exactly on it, however it was rounded.
    lda #0
    sta shared_sides
    cpx #MAX_VERTICES
    bcc make
    lda inner
    cmp #MAX_VERTICES
    bcc make
    jsr find_shared_sides
make:
    MAKE_VERTEX
    lda plane
    cmp #OUTSIDE_RIGHT
    bcs across
    jmp down

across:
    php
    lda shared_sides            ; where those two planes meet, the depth is 0
    beq :+
    lda #0
    sta vector_low + DEPTH
    sta vector_high + DEPTH
:   jsr enlarge
    lda vector_low + ALONG
    sta clip_y_low,x
    lda vector_high + ALONG
    sta clip_y_high,x
    lda vector_low + DEPTH
    sta clip_z_low,x
    ldy vector_high + DEPTH
    plp
    bne left
    sta clip_x_low,x
    tya
    sta clip_z_high,x
    sta clip_x_high,x
    lda #255
    sta vertex_x,x
    lda #0
    beq test_height
left:
    eor #$FF
    adc #0
    sta clip_x_low,x
    tya
    sta clip_z_high,x
    eor #$FF
    adc #0
    sta clip_x_high,x
    lda #0
    sta vertex_x,x
    cpy #$80                    ; behind the camera, this plane is outside the right one
    rol
test_height:
    sta outcode
    TEST_SIDES 1, outcode
    lda outcode
    sta vertex_outside,x
    bne done
    jsr to_pixel
    cmp #LAST_ROW
    bcc :+
    lda #LAST_ROW
:   sta vertex_y,x
done:
    rts

    ; The bottom is the last plane, so a cut by it needs no more than its pixel.
down:
    lda shared_sides
    beq placed_along
    cmp #OUTSIDE_LEFT
    lda vector_low + DEPTH
    ldy vector_high + DEPTH
    bcc :+
    lda #0
    sbc vector_low + DEPTH
    pha
    lda #0
    sbc vector_high + DEPTH
    tay
    pla
:   sta vector_low + ALONG
    sty vector_high + ALONG
placed_along:
    lda plane
    lsr
    lda vector_low + ALONG
    sta clip_x_low,x
    lda vector_high + ALONG
    sta clip_x_high,x
    lda vector_low + DEPTH
    sta clip_z_low,x
    ldy vector_high + DEPTH
    bcc top
    lda #LAST_ROW
    bne place
top:
    eor #$FF
    adc #1
    sta clip_y_low,x
    tya
    sta clip_z_high,x
    eor #$FF
    adc #0
    sta clip_y_high,x
    lda #0
place:
    sta vertex_y,x
    lda #0
    sta vertex_outside,x
    ldy shared_sides
    beq :+
    cpy #OUTSIDE_LEFT
    adc #$FF                    ; 0 on the left, and 255 on the right
    jmp :++
:   jsr to_pixel
:   sta vertex_x,x
    rts

; A weighted sum can be far smaller than its terms, and a later cut would lose its last bits. So it
; is doubled, to at most ONE / 2, which leaves its distance from any plane small enough for a weight.
; Keeps X.
enlarge:
    lda vector_high + ALONG
    bpl :+
    eor #$FF
:   sta digit_high
    lda vector_high + DEPTH
    bpl :+
    eor #$FF
:   ora digit_high
    ora #1
    bne test_size
double:
    .repeat 2, index
        asl vector_low + ALONG + index
        rol vector_high + ALONG + index
    .endrepeat
    asl
test_size:
    cmp #>(ONE / 4)
    bcc double
    rts

find_shared_sides:
    .macro TEST_BOTH_ENDS start, operation, side
        .local off_it
        .repeat 2, end
            ldx inner + end
            DISTANCE_FROM_SIDE start, operation, 0
            bne off_it
            tya
            bne off_it
        .endrepeat
        lda #side
        sta shared_sides
        rts
    off_it:
    .endmacro

    TEST_BOTH_ENDS clc, adc, OUTSIDE_LEFT
    TEST_BOTH_ENDS sec, sbc, OUTSIDE_RIGHT
    rts

; A = 128 + 128 * ALONG / DEPTH, kept within a byte, since rounding can leave a cut just outside an
; earlier plane. Keeps X.
to_pixel:
    lda vector_high + ALONG
    asl
    php                         ; carry is its sign, and its magnitude is divided
    lda vector_low + ALONG
    ldy vector_high + ALONG
    bcc :+
    eor #$FF
    pha
    tya
    eor #$FF
    tay
    pla
:   sta remainder
    cmp vector_low + DEPTH
    tya
    sta remainder+1
    sbc vector_high + DEPTH
    bpl at_border
    lda vector_low + DEPTH
    sta divisor
    lda vector_high + DEPTH
    bmi at_border
    ; The divisor is doubled until its high byte alone is exact enough.
:   asl remainder
    rol remainder+1
    asl divisor
    rol
    bpl :-
    asl divisor
    adc #0
    bcc :+
    lda #255
:   sta divisor
    lda remainder+1
    asl remainder
    .repeat 7
        rol
        bcs :+
        cmp divisor
        bcc :++
    :   sbc divisor
        sec
    :   rol remainder
    .endrepeat
    lda remainder
    ora #$80
    bmi signed
at_border:
    lda #255
signed:
    plp
    bcc :+
    eor #$FF
:   rts
.endproc
