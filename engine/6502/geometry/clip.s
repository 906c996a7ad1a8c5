; The planes that things are clipped to, and which of them a vertex lies outside: its outcode.
;
; They are the four sides of the canvas. These meet at the camera, and whatever is behind it is
; outside one of them, so there is no need for a near plane.
;
; The canvas is taller than the view. What falls between the two is drawn into the trash tile.

OUTSIDE_BOTTOM = $01
OUTSIDE_TOP    = $02
OUTSIDE_RIGHT  = $04
OUTSIDE_LEFT   = $08

LAST_ROW    = 254               ; see fill_setup.s
LAST_VERTEX = 191

.bss
plane:       .res 1             ; the one being cut by, as its OUTSIDE bit
made_vertex: .res 1             ; the last that clipping made for this object
corners:     .res 1             ; in `polygon`
lines_to_clip = corners
lines_clipped: .res 1

; A, Y (high, low) = z + or - a coordinate of vertex X, which is how far inside a plane it lies.
; N is its sign.
.macro DISTANCE_FROM_SIDE start, operation, axis
    start
    lda clip_z_low,x
    operation clip_x_low + axis * 256,x
    tay
    lda clip_z_high,x
    operation clip_x_high + axis * 256,x
.endmacro

; Shifts into `outcode` the bits for the two planes across an axis, for vertex X. Clobbers A.
.macro TEST_SIDES axis, outcode
    clc
    lda clip_z_low,x
    adc clip_x_low + axis * 256,x
    lda clip_z_high,x
    adc clip_x_high + axis * 256,x
    asl
    rol outcode
    lda clip_z_low,x
    cmp clip_x_low + axis * 256,x
    lda clip_z_high,x
    sbc clip_x_high + axis * 256,x
    asl
    rol outcode
.endmacro

; X = the number for a new vertex.
.macro MAKE_VERTEX
    ldx made_vertex
    cpx #LAST_VERTEX
    bcs :+
    inx
    stx made_vertex
:
.endmacro
