; The planes that things are clipped to, and which of them a vertex lies outside: the four sides of
; the canvas, and the near plane.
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
