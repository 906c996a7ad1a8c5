; The horizon: where the edge of an endless, level ground crosses the canvas.
;
; Take x and y from -1 to 1 across and down the canvas. The ray through that point falls by
;
;     fall = a x + b y + c
;
; where a and b are the heights of the camera's own X and Z axes, and c is that of its Y axis times
; focal / 128. A camera above the ground sees it wherever the ray falls, and one below it wherever
; the ray rises. So the horizon cuts the two edges of the canvas whose corners differ in sign.

; Finds what part of the view is ground. The camera has been placed.
; Out: horizon_kind. With HORIZON_SHOWS, vertices 0 and 1 are pixels on the canvas's border, and the
; ground is on the right hand going from 0 to 1.
; Clobbers A, X, Y, scratch, the variables of division, and the first vertices. About 1,300 cycles.
.proc find_horizon
    STAGE turn
    OVERLAY scratch
    VARIABLE across, 2          ; a, b and c: signed words with 4,096 for 1
    VARIABLE down, 2
    VARIABLE middle, 2
    VARIABLE is_below           ; $FF if the camera is below the ground, or else 0
    VARIABLE corner
    ; At each corner, clockwise from the top left, and at the first again.
    OVERLAY vertex_x + 2, VERTEX_ROOM - 2
    VARIABLE fall_low, 5
    VARIABLE fall_high, 5

    ; height = the height of the camera's own X, Y or Z axis, as a signed word. Out: A = its high byte.
    .macro LOAD_HEIGHT axis, height
        FROM_DIGITS object_axes_low + (6 + axis) * SLOTS + CAMERA_SLOT, object_axes_high + (6 + axis) * SLOTS + CAMERA_SLOT, height, height+1
    .endmacro

    ; Divides a signed word by 4. In: A = its high byte.
    .macro QUARTER word
        .repeat 2
            cmp #$80
            ror
            ror word
        .endrepeat
        sta word+1
    .endmacro

    ; The fall at a corner = another's, plus or minus a word.
    .macro STEP_FALL index, low, high, start, operation, word
        start
        lda low
        operation word
        sta fall_low + index
        lda high
        operation word+1
        sta fall_high + index
    .endmacro

    lda ground_flags
    bmi :+
    lda #NO_GROUND
    sta horizon_kind
    rts

:   lda object_position + 6 * SLOTS + CAMERA_SLOT
    cmp ground_height
    lda object_position + 7 * SLOTS + CAMERA_SLOT
    sbc ground_height+1
    lda object_position + 8 * SLOTS + CAMERA_SLOT
    sbc ground_height+2
    asl
    lda #$FF
    adc #0
    eor #$FF
    sta is_below

    LOAD_HEIGHT 1, middle
    jsr scale_by_focal
    bcc :+
    jmp one_side
:   LOAD_HEIGHT 0, across
    QUARTER across
    LOAD_HEIGHT 2, down
    QUARTER down
    ldx view_scroll
    beq :+
    jsr lower_middle

:   STEP_FALL 0, middle, middle+1, sec, sbc, down
    STEP_FALL 3, middle, middle+1, clc, adc, down
    STEP_FALL 1, fall_low, fall_high, clc, adc, across
    STEP_FALL 2, fall_low + 3, fall_high + 3, clc, adc, across
    STEP_FALL 3, fall_low + 3, fall_high + 3, sec, sbc, across
    STEP_FALL 0, fall_low, fall_high, sec, sbc, across
    sta fall_high + 4
    lda fall_low
    sta fall_low + 4

    lda #0                      ; as if it were above the view, unless an edge is cut
    sta vertex_y
    sta vertex_y+1
    ldx #3
next_edge:
    lda fall_high,x
    eor fall_high+1,x
    bpl :+
    jsr cut_edge
:   dex
    bpl next_edge

    ; A horizon that is wholly above or below the view leaves all of it on its middle's side.
    ldx scene_index
    lda ground_top_rows,x
    cmp vertex_y
    bcc :+
    cmp vertex_y+1
    bcs one_side
:   lda vertex_y
    cmp ground_end_rows,x
    bcc shows
    lda vertex_y+1
    cmp ground_end_rows,x
    bcs one_side
shows:
    lda #HORIZON_SHOWS
    sta horizon_kind
    rts

one_side:
    lda middle+1
    eor is_below
    and #$80
    eor #ALL_GROUND
    sta horizon_kind
    rts

; middle = middle * focal / 512, or carry set if that is far beyond any corner, with its sign kept.
; In: A = its high byte.
scale_by_focal:
    size   = remainder
    factor = quotient

    asl
    lda #$FF
    adc #0
    eor #$FF
    sta corner                  ; the sign, as a mask: a complement is near enough to a negation
    eor middle
    sta size
    ldx scene_index
    lda focal_mantissas,x
    sta factor
    ldy focal_doublings,x
    lda corner
    eor middle+1
    dey
    bmi scale
:   asl size
    rol
    bcs done
    dey
    bpl :-
scale:
    sta size+1
    lda #0
    sta middle
    ldy #8
next_bit:
    lsr factor
    bcc :+
    tax
    clc
    lda middle
    adc size
    sta middle
    txa
    adc size+1
:   ror
    ror middle
    dey
    bne next_bit
    .repeat 2
        lsr
        ror middle
    .endrepeat
    eor corner
    sta middle+1
    lda middle
    eor corner
    sta middle
    clc
done:
    rts

; The middle of a view with an odd number of rows is 4 pixels, or 1/32, below the canvas's.
; In: A = the high byte of `down`.
lower_middle:
    ldx down
    stx corner
    ldx #5
:   cmp #$80
    ror
    ror corner
    dex
    bne :-
    sta remainder
    sec
    lda middle
    sbc corner
    sta middle
    lda middle+1
    sbc remainder
    sta middle+1
    rts

; Makes a vertex where the horizon cuts the edge from corner X to the next. Keeps X.
cut_edge:
    stx corner
    txa
    tay
    iny
    lda fall_high,x
    bpl :+
    inx
    dey
:   sec                         ; the ray falls at corner X, and rises at corner Y
    lda fall_low,x
    sta remainder
    sbc fall_low,y
    sta divisor
    lda fall_high,x
    sta remainder+1
    sbc fall_high,y
    sta divisor+1
    jsr divide_to_byte
    ldx corner
    ldy fall_high,x
    bpl :+
    eor #$FF                    ; it was measured from the edge's end
:   sta quotient
    ; Going clockwise, the ground ends at vertex 0 and starts at vertex 1.
    tya
    eor is_below
    asl
    lda #0
    rol
    tay
    lda quotient
    and along_x,x
    eor start_x,x
    sta vertex_x,y
    lda quotient
    and along_y,x
    eor start_y,x
    sta vertex_y,y
    rts

; For each edge: the corner that it starts at, and a mask for the axis that it runs along.
start_x: .byte $00, $FF, $FF, $00
start_y: .byte $00, $00, $FF, $FF
along_x: .byte $FF, $00, $FF, $00
along_y: .byte $00, $FF, $00, $FF
.endproc
