; Where an object is on the canvas and how large, which decides how its vertices get there:
;
;     tiny    up to about 35 pixels in radius: bytes throughout
;     small   up to about 104: bytes, with two more bits where they count
;     large   anything else: 16 bits throughout
;
; The limits are lower away from the middle of the view, and for a short focal length. See lens.rs.

.zeropage
centre_offsets: .res 2          ; what is added to each vertex's x and y

.bss
centre_low:    .res 2           ; signed pixels from the middle of the canvas, x then y
centre_high:   .res 2
screen_radius: .res 1           ; pixels

; For a tiny or small object, until its matrix is made.
OVERLAY_VECTORS vector_low, CENTRE, CENTRE
VARIABLE centre_fraction, 2     ; in eighths of a pixel
OVERLAY_VECTORS vector_high, CENTRE, CENTRE
VARIABLE lean, 2                ; stored digits: half the centre's pixels from the middle of the view
VARIABLE is_in_words            ; in bit 7: no byte vectors will shorten its rows
OVERLAY remainder
VARIABLE size, 2                ; the radius in eighths of a pixel
OVERLAY divisor
VARIABLE fine_size, 2           ; and in 256ths

; From this radius in pixels, axes that are rounded to bytes would put vertices too far out. Shear
; adds to the error, so a quarter of the centre's distance from the middle counts toward it.
LARGEST_IN_BYTES = 84

IN_BANK GEOMETRY_BANK

; Divides a point in view space and a radius by the point's depth, and scales them to pixels.
; In: LOCAL = both, as to_own_axes gives them for the camera, and less than 8,192 long.
; Out: carry clear if the point is behind the camera or far outside the view. Otherwise centre_low,
; centre_high and centre_fraction = its pixel from the middle of the view, `lean` and `size`, and
; X = the larger of its two distances from the middle.
; Clobbers A, Y, scratch and SPARE. About 550 cycles.
.proc divide_by_depth
    OVERLAY scratch
    VARIABLE low
    VARIABLE high
    VARIABLE shifts
    VARIABLE result_high
    VARIABLE slant

    ; low, result_high and A = an element of LOCAL over the depth, in eighths of a pixel.
    .macro DIVIDE_ELEMENT element
        .local ready
        ldx vector_low + element
        lda vector_high + element
        ldy shifts
        beq ready
        jsr double_element
    ready:
        cpx #$80
        adc #>DIGITS_BIAS
        sta high
        txa
        eor #<DIGITS_BIAS
        tay
        PRODUCT , high, low, result_high
    .endmacro

    ; Out: X = its distance from the middle.
    .macro PLACE_CENTRE axis, too_far
        .local positive
        clc
        adc #>(256 * 8)
        cmp #>(512 * 8)
        bcs too_far
        sta high
        lda low
        and #%111
        sta centre_fraction + axis
        lda low
        .repeat 3
            lsr high
            ror
        .endrepeat
        sta centre_low + axis
        tax
        ldy #0
        lsr high
        bcs positive
        dey
        eor #$FF
        tax
        eor #$FF
    positive:
        sty centre_high + axis
        ror
        adc #0
        sta lean + axis
    .endmacro

    lda vector_low + LOCAL + VIEW_Z
    sta low
    lda vector_high + LOCAL + VIEW_Z
    beq behind
    bpl :+
behind:
    clc
    rts
:   ldx lens_shifts
    FIND_RECIPROCAL low
    stx shifts
    ldx lens_fraction+1
    beq :+
    STORE_FACTOR SPARE
    txa
    ldy lens_fraction
    ldx #SPARE
    jsr multiply
:   SET_FACTOR

    DIVIDE_ELEMENT LOCAL + 3
    bpl :+
    lda #0                      ; rounding took it below nothing
    sta low
:   sta size+1
    lda low
    sta size
    DIVIDE_ELEMENT LOCAL + VIEW_X
    PLACE_CENTRE 0, too_wide
    stx slant
    jmp down
too_wide:
    clc
    rts
down:
    DIVIDE_ELEMENT LOCAL + VIEW_Y
    PLACE_CENTRE 1, too_far
    cpx slant
    bcs :+
    ldx slant
    sec
:   rts

; Doubles the word in A (high) and X (low) Y times. If that is too large for a factor, the routine
; that called it fails.
double_element:
    stx low
:   asl low
    rol
    dey
    beq :+
    tax
    clc
    adc #60
    cmp #2 * 60
    txa
    bcc :-
    pla
    pla
too_far:
    clc
    rts
:   ldx low
    rts
.endproc

; Sets `projection`, screen_radius and eye_state, and the variables above unless the object is large.
; In: LOCAL as for divide_by_depth. Out: carry set if the object may be in view.
; Clobbers A, X, Y, scratch, SPARE and eye_squares. About 750 cycles.
.proc measure_size
    OVERLAY scratch
    VARIABLE slant
    VARIABLE part
    VARIABLE half_pixels

    lda #0
    sta eye_state
    ; One whose radius is over half its depth is large through any lens.
    lda vector_high + LOCAL + VIEW_Z
    lsr
    cmp vector_high + LOCAL + 3
    bcc large
    jsr divide_by_depth
    bcc large
    stx slant
    lda size+1
    cmp #>(128 * 8)
    bcc measure
large:
    lda #MAY_CLIP | IS_LARGE
    sta projection
    sta screen_radius
    lda #CULLS_EXACTLY
    sta eye_state
    jmp test_view

measure:
    lda size
    .repeat 5
        asl
        rol size+1
    .endrepeat
    sta fine_size
    cmp #256 - 64               ; it is rounded up from three quarters
    lda size+1
    sta fine_size+1
    adc #0
    sta screen_radius

    ; Rotating a row by byte vectors, which are 126 long, shortens it by a 64th. The tables allow for
    ; that, so an object that goes another way loses its 64th here.
    ldx object
    lda slant
    lsr
    lsr
    lsr
    sta part
    adc part
    adc screen_radius
    cmp #LARGEST_IN_BYTES
    bcs exact
    lda object_flags,x
    and #OBJECT_IS_UNROTATED | OBJECT_IS_STRETCHED
    sta is_in_words
    beq choose
    and #OBJECT_IS_STRETCHED
    beq in_words
exact:
    lda #CULLS_EXACTLY
    sta eye_state
in_words:
    lda fine_size+1
    asl
    asl
    eor #$FF
    bcc :+
    dec fine_size+1
:   sec
    ror is_in_words
    sec
    adc fine_size
    sta fine_size
    bcs choose
    dec fine_size+1

choose:
    lda part
    lsr
    lsr
    ora lens_tables
    tay
    lda fine_size
    asl
    lda fine_size+1
    rol
    sta half_pixels
    cmp small_limits,y
    bcc :+
    jmp large
:   cmp tiny_limits,y
    lda #0
    bcs :+
    lda object_flags,x
    and #OBJECT_IS_STRETCHED
    cmp #1
    lda #0
    bcs :+
    lda #IS_TINY
:   sta projection

    lda part
    cmp #128 / 8
    bcs may_clip
    ora lens_tables
    tay
    lda half_pixels
    cmp unclipped_limits,y
    bcc :+
may_clip:
    lda projection
    ora #MAY_CLIP
    sta projection

    ; The middle of a view with an odd number of rows is below the canvas's.
:   lda view_scroll
    beq :+
    clc
    adc centre_low+1
    sta centre_low+1
    bcc :+
    inc centre_high+1
:   bit slant
    bmi test_view
    lda lean+1
    bmi :+
    eor #$FF
:   cmp lowest_lean
    bcs test_view
    sec
    rts
.endproc

; Out: carry clear if the object's sphere lies wholly outside the view.
; In: LOCAL as for divide_by_depth. Clobbers A, X, Y, scratch and eye_squares. About 250 cycles.
.proc test_view
    OVERLAY scratch
    VARIABLE depth
    VARIABLE reach

    ; A = an element of LOCAL over 64, as a signed byte.
    .macro TOP_BITS element
        lda vector_low + element
        asl
        tay
        lda vector_high + element
        rol
        cpy #$80
        rol
    .endmacro

    ; Goes to `outside` if the centre is farther than `reach` outside either of a pair of planes.
    .macro TEST_PLANES element, normal
        lda normal
        SET_BYTE_FACTOR eye_squares
        lda normal+1
        SET_BYTE_FACTOR eye_squares + 4
        TOP_BITS element
        bpl :+
        eor #$FF
    :   ora #$80
        tay
        lda #128
        ADD_BYTE_PRODUCT eye_squares
        ldy depth
        ADD_BYTE_PRODUCT eye_squares + 4
        cmp reach
        bcs outside
    .endmacro

    ; What rounding can take from a distance.
    MARGIN = 6

    TOP_BITS LOCAL + 3
    clc
    adc #128 + MARGIN
    bcc :+
    rts                         ; the camera is well inside it
:   sta reach
    TOP_BITS LOCAL + VIEW_Z
    eor #$80
    sta depth
    TEST_PLANES LOCAL + VIEW_X, side_normal
    TEST_PLANES LOCAL + VIEW_Y, top_normal
    ; Behind the camera, a sphere can reach inside all four planes and still be out of view.
    lda depth
    adc reach
    rts
outside:
    clc
    rts
.endproc

; Puts vertex 0 at the object's centre. Out: carry set if that is on the canvas. Clobbers A and X.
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

; Sets centre_offsets to A more than the centre. Vertices that may need clipping are first placed
; about the middle of the canvas instead. Out: carry set. Clobbers A and X.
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

; Sets the matrix's row for depth, along the world's axes. Its length goes with the object's radius
; over its depth, and is left as the factor in eye_squares.
; In: A, Y = the lens's factor for this size of object, and how often to double the radius for it.
; Clobbers A, X, Y and scratch.
.proc make_depth_row
    SET_BYTE_FACTOR eye_squares
    lda fine_size
    sta scratch
    lda fine_size+1
    dey
    bmi :++
:   asl scratch
    rol
    dey
    bpl :-
:   asl scratch
    adc #$80
    tay
    lda #128
    ADD_BYTE_PRODUCT eye_squares
    SET_BYTE_FACTOR eye_squares
    .repeat 3, axis
        ldy camera_bytes + axis * 3 + VIEW_Z
        HALF_BYTE_PRODUCT eye_squares + 2, eye_squares
        sta row_squares + (6 + axis) * 2
    .endrepeat
    rts
.endproc
