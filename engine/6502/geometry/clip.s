; Clipping lines and polygons to the canvas and the near plane, in clip space.
;
; The canvas is taller than the view. What falls between the two is drawn into the trash tile.

OUTSIDE_BOTTOM = $01
OUTSIDE_TOP    = $02
OUTSIDE_RIGHT  = $04
OUTSIDE_LEFT   = $08
OUTSIDE_NEAR   = $10
OUTSIDE_ANY    = $1F

NEAR = 1                        ; of some 6,000 to the object's centre or edge

LAST_ROW     = 254              ; see fill_setup.s
LAST_VERTEX  = 191
POLYGON_ROOM = 32

.bss
plane:       .res 1             ; the one being cut by, as its OUTSIDE bit
made_vertex: .res 1             ; the last that clipping made
corners:     .res 1             ; in `polygon`
lines_to_clip = corners
lines_clipped: .res 1

.code

; A, Y (high, low) = z + or - a coordinate of vertex X. N is its sign.
.macro DISTANCE_FROM_SIDE start, operation, low, high
    start
    lda clip_z_low,x
    operation low,x
    tay
    lda clip_z_high,x
    operation high,x
.endmacro

.macro DISTANCE_FROM_NEAR
    sec
    lda clip_z_low,x
    sbc #NEAR
    tay
    lda clip_z_high,x
    sbc #0
.endmacro

; Notes which of the planes in A vertex X lies outside. If none, it is projected. Keeps X.
.proc place_vertex
    planes  = scratch
    outside = scratch + 1
    vertex  = scratch + 1

    sta planes
    DISTANCE_FROM_NEAR
    asl
    rol outside
    .repeat 2, axis
        DISTANCE_FROM_SIDE clc, adc, clip_x_low + axis * 256, clip_x_high + axis * 256
        asl
        rol outside
        DISTANCE_FROM_SIDE sec, sbc, clip_x_low + axis * 256, clip_x_high + axis * 256
        asl
        rol outside
    .endrepeat
    lda outside
    and planes
    sta vertex_outside,x
    bne done

    ; pixel = 256 * (z + x) / 2z
    stx vertex
    lda clip_z_low,x
    asl
    sta divisor
    lda clip_z_high,x
    rol
    sta divisor+1
    DISTANCE_FROM_SIDE clc, adc, clip_x_low, clip_x_high
    jsr to_pixel
    ldx vertex
    sta vertex_x,x
    DISTANCE_FROM_SIDE clc, adc, clip_y_low, clip_y_high
    jsr to_pixel
    cmp #LAST_ROW
    bcc :+
    lda #LAST_ROW
:   ldx vertex
    sta vertex_y,x
done:
    rts

; Rounding can leave a vertex that clipping made just outside an earlier plane.
to_pixel:
    bmi first
    sty remainder
    sta remainder+1
    cpy divisor
    sbc divisor+1
    bcs last
    jmp divide_to_byte
first:
    lda #0
    rts
last:
    lda #255
    rts
.endproc

IN_BANK TILES_BANK

; A, Y = how far inside `plane` vertex X lies. Keeps X.
.proc distance_from_plane
    lda plane
    lsr
    bcs bottom
    lsr
    bcs top
    lsr
    bcs right
    lsr
    bcs left
    DISTANCE_FROM_NEAR
    rts
bottom:
    DISTANCE_FROM_SIDE sec, sbc, clip_y_low, clip_y_high
    rts
top:
    DISTANCE_FROM_SIDE clc, adc, clip_y_low, clip_y_high
    rts
right:
    DISTANCE_FROM_SIDE sec, sbc, clip_x_low, clip_x_high
    rts
left:
    DISTANCE_FROM_SIDE clc, adc, clip_x_low, clip_x_high
    rts
.endproc

; Makes the vertex where `plane` cuts the line from vertex X, inside, to vertex Y, outside.
; It always works outward, so two faces that share a side get the same vertex.
; Out: X = the new vertex. Keeps scratch+4 to scratch+7.
.proc cut_line
    inner = scratch + 2
    outer = scratch + 3

    bit projection
    bvs :+
    jmp cut_flat_line
:   stx inner
    sty outer
    jsr distance_from_plane
    sty remainder
    sta remainder+1
    ldx outer
    jsr distance_from_plane
    sty divisor
    sta divisor+1
    sec
    lda remainder
    sbc divisor
    sta divisor
    lda remainder+1
    sbc divisor+1
    sta divisor+1
    jsr divide_to_word

    ; point = middle + (t - 1/2) * difference, which keeps the factor small. The sum gathers half
    ; of that, so it starts from a quarter of the difference.
    ldx inner
    ldy outer
    .repeat 3, axis
        sec
        lda clip_x_low + axis * 256,y
        sbc clip_x_low + axis * 256,x
        sta sum_low + axis
        lda clip_x_high + axis * 256,y
        sbc clip_x_high + axis * 256,x
        sta sum_high + axis
    .endrepeat
    ldx #2
:   TO_DIGITS {sum_low,x}, {sum_high,x}, {vector_low + SPARE,x}, {vector_high + SPARE,x}
    lda sum_high,x
    .repeat 2
        cmp #$80
        ror
        ror sum_low,x
    .endrepeat
    sta sum_high,x
    dex
    bpl :-
    lsr quotient+1
    ror quotient
    ADD_CONSTANT DIGITS_BIAS - $4000, quotient, quotient+1, quotient, quotient+1
    ldy quotient
    ldx #SPARE
    jsr add_scaled

    jsr make_vertex
    ldy inner
    .repeat 3, axis
        lda sum_low + axis
        sec
        rol
        rol sum_high + axis
        clc
        adc clip_x_low + axis * 256,y
        sta clip_x_low + axis * 256,x
        lda sum_high + axis
        adc clip_x_high + axis * 256,y
        sta clip_x_high + axis * 256,x
    .endrepeat
    jsr clear_sum
    jsr put_on_plane

    ; Only the planes still to come are tested.
    lda #128
    sta vertex_x,x
    ldy plane
    dey
    tya
    jsr place_vertex

    ; A cut by a side lies on the canvas's edge, however it was rounded. So does any later cut
    ; between two of those.
    ldy outer
    cpy #MAX_VERTICES
    bcc pin
    lda vertex_x,y
    ldy inner
    cmp vertex_x,y
    bne pin
    tay
    iny
    cpy #2
    bcs pin
    sta vertex_x,x
pin:
    lda plane
    lsr
    bcs bottom
    lsr
    bcs top
    lsr
    bcs right
    lsr
    bcc done
    sta vertex_x,x
done:
    rts
right:
    lda #255
    sta vertex_x,x
    rts
top:
    sta vertex_y,x
    rts
bottom:
    lda #LAST_ROW
    sta vertex_y,x
    rts
.endproc

; Takes the rounding out of vertex X's distance from `plane`, and keeps it in front of the camera.
; Near the camera, that rounding would be many pixels.
.proc put_on_plane
    lda plane
    cmp #OUTSIDE_NEAR
    beq nearest
    DISTANCE_FROM_NEAR
    bpl :+
nearest:
    lda #NEAR
    sta clip_z_low,x
    lda #0
    sta clip_z_high,x
:   lda plane
    cmp #OUTSIDE_RIGHT
    beq right
    cmp #OUTSIDE_LEFT
    bne done
    lda #0
    sbc clip_z_low,x
    sta clip_x_low,x
    lda #0
    sbc clip_z_high,x
    sta clip_x_high,x
done:
    rts
right:
    lda clip_z_low,x
    sta clip_x_low,x
    lda clip_z_high,x
    sta clip_x_high,x
    rts
.endproc

; X = a place for a new vertex.
.proc make_vertex
    ldx made_vertex
    cpx #LAST_VERTEX
    bcs :+
    inx
    stx made_vertex
:   rts
.endproc

; Cuts the queued lines down to what is on the canvas. If there is no room for more new vertices,
; those that are done are drawn first.
.proc clip_queued_lines
    MOST_CUTS = 5

    lda queued
    sta lines_to_clip
    lda #0
    sta queued
    sta lines_clipped
restart:
    lda #MAX_VERTICES - 1
    sta made_vertex
next_line:
    ldy lines_clipped
    cpy lines_to_clip
    beq done
    inc lines_clipped
    ldx queue_from,y
    lda queue_to,y
    tay
    lda vertex_outside,x
    ora vertex_outside,y
    beq keep
    jsr clip_line
    bcc dropped
keep:
    tya
    ldy queued
    inc queued
    sta queue_to,y
    txa
    sta queue_from,y
dropped:
    lda made_vertex
    cmp #LAST_VERTEX - MOST_CUTS + 1
    bcc next_line
    jsr draw_unclipped_lines
    jmp restart
done:
    rts
.endproc

; Clips the line between vertices X and Y. Out: carry set, and X and Y, if any of it is left.
.proc clip_line
    kept = scratch + 4

next_cut:
    lda vertex_outside,x
    and vertex_outside,y
    bne nothing_left
    lda vertex_outside,x
    ora vertex_outside,y
    sec
    beq done
    ; The planes are taken in order, from the highest bit.
    sta kept
    lda #OUTSIDE_NEAR * 2
:   lsr
    bit kept
    beq :-
    sta plane
    and vertex_outside,x
    beq :+
    stx kept
    tya
    tax
    ldy kept
:   stx kept
    jsr cut_line
    ldy kept
    jmp next_cut
nothing_left:
    clc
done:
    rts
.endproc

.if USES_FILL

; Clips `polygon`, by Sutherland and Hodgman's method. Fewer than 3 corners may be left.
.proc clip_polygon
    previous = scratch + 4
    read     = scratch + 5
    written  = scratch + 6
    current  = scratch + 7

    lda #MAX_VERTICES - 1
    sta made_vertex
    lda #OUTSIDE_NEAR
    sta plane
next_plane:
    ldx corners
    ; Planes that no corner is outside are passed over.
    lda #0
:   ldy polygon - 1,x
    ora vertex_outside,y
    dex
    bne :-
:   bit plane
    bne :+
    lsr plane
    bne :-
    rts
:   ldx corners
    lda polygon - 1,x
    sta previous
    lda #0
    sta read
    sta written
next_corner:
    ldx read
    ldy polygon,x
    sty current
    ldx previous
    sty previous
    lda vertex_outside,x
    eor vertex_outside,y
    and plane
    beq :++
    and vertex_outside,y
    bne :+
    txa
    tay
    ldx current
:   jsr cut_line
    jsr keep
:   ldx current
    lda vertex_outside,x
    and plane
    bne :+
    jsr keep
:   inc read
    lda read
    cmp corners
    bne next_corner

    ldx written
    stx corners
    beq finished
:   lda next_polygon - 1,x
    sta polygon - 1,x
    dex
    bne :-
    lsr plane
    bne next_plane
finished:
    rts

keep:
    ldy written
    cpy #POLYGON_ROOM
    bcs finished
    txa
    sta next_polygon,y
    inc written
    rts
.endproc

.endif
