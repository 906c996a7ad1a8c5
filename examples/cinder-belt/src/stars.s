; The stars. They are sprites that know nothing of 3D: they spread from the middle of the view as
; the ship flies, and slide across it as the ship turns.

.include "game.inc"

STARS = 12

.bss
star_x_low: .res STARS          ; screen pixels, 8.8
star_x:     .res STARS
star_y_low: .res STARS
star_y:     .res STARS
growth:     .res 1              ; in this picture, in 256ths
slide_x:    .res 2              ; 8.8, less what `growth` would move the middle of the view by
slide_y:    .res 2
star:       .res 1

.segment "BANK0"

.proc scatter_stars
    ldx #STARS - 1
:   jsr place_star
    dex
    bpl :-
    rts
.endproc

.proc place_star
    jsr random
    and #%01111111
    adc #VIEW_TOP + 4
    sta star_y,x
    jsr random
    lsr
    adc #MIDDLE_X / 2
    sta star_x,x
    rts
.endproc

; slide = A, Y turned into pixels, less middle * growth.
.macro SET_SLIDE slide, middle
    STORE_WORD point_x
    LOAD_WORD 16384 * 628 / 100 / 4      ; at this focal length, a turn is 2 pi times 256 pixels
    jsr multiply_fraction
    STORE_WORD slide
    .repeat 2
        asl slide
        rol slide+1
    .endrepeat
    lda #middle
    ldy growth
    jsr multiply_bytes
    NEGATE
    clc
    adc slide
    sta slide
    tya
    adc slide+1
    sta slide+1
.endmacro

; Moves one coordinate of star X. Out: A = its new pixel.
.macro MOVE_ALONG low, high, slide
    lda high,x
    ldy growth
    jsr multiply_bytes
    clc
    adc slide
    bcc :+
    iny
    clc
:   adc low,x
    sta low,x
    tya
    adc slide+1
    clc
    adc high,x
    sta high,x
.endmacro

.proc move_stars
    lda speed
    ldy speed+1
    jsr times_ticks
    tya
    lsr
    sta growth
    lda yaw_angle
    ldy yaw_angle+1
    NEGATE
    SET_SLIDE slide_x, MIDDLE_X
    lda pitch_angle
    ldy pitch_angle+1
    SET_SLIDE slide_y, MIDDLE_Y

    lda #WHITE
    sta sprite_attributes
    ldx #STARS - 1
next_star:
    jsr move_star
    stx star
    ldy star_y,x
    lda star_x,x
    cpx #STARS / 3
    tax
    lda #FIRST_GAME_TILE + Tile::STAR
    bcs :+
    lda #FIRST_GAME_TILE + Tile::BRIGHT_STAR
:   jsr draw_sprite
    ldx star
    dex
    bpl next_star
    rts
.endproc

; A star that leaves the view comes back somewhere in it. Keeps X.
.proc move_star
    EDGE = 16                   ; wider than most steps, so that few stars wrap round

    MOVE_ALONG star_x_low, star_x, slide_x
    clc
    adc #EDGE
    cmp #2 * EDGE
    bcc gone
    MOVE_ALONG star_y_low, star_y, slide_y
    sec
    sbc #VIEW_TOP
    cmp #VIEW_BOTTOM - VIEW_TOP - 4
    bcs gone
    rts
gone:
    jmp place_star
.endproc
