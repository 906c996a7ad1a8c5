; What is drawn over the view: the sights, the arrow that points to a raider, and banners.

.include "game.inc"

BANNER_Y = 76

.zeropage
banner: .res 2

.bss
colour: .res 1
index:  .res 1

.segment "BANK0"

.proc draw_sights
    lda #GREEN
    sta colour
    ldy #MAX_OBJECTS - 1
find_raider:
    lda kind,y
    beq :+
    cmp #Kind::ROCK
    bcc track_raider
:   dey
    bpl find_raider
    bmi draw_corners

track_raider:
    ldx #CAMERA
    jsr test_ray
    bcc :+
    lda #FIERY
    sta colour
:   jsr measure_aim
    cmp #Aim::AWAY
    bne draw_corners
    lda #FIERY
    sta colour
    lda off_direction
    jsr draw_mark
    lda #GREEN
    sta colour

draw_corners:
    lda #FIRST_CORNER
    sta index
:   jsr draw_mark
    inc index
    lda index
    cmp #FIRST_CORNER + 4
    bne :-
    rts
.endproc

; The four arrows, in the order of Direction, and then the corners of the sights.
FIRST_CORNER = 4
mark_x:     .byte 216, 32, 124, 124, 118, 131, 118, 131
mark_y:     .byte 116, 116, 54, 178, 110, 110, 123, 123
mark_flips: .byte 0, FLIP_X, 0, FLIP_Y, 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y
mark_tiles: .byte Tile::ARROW_RIGHT, Tile::ARROW_RIGHT, Tile::ARROW_UP, Tile::ARROW_UP
            .res 4, Tile::CORNER

; In: A = a mark; `colour`.
.proc draw_mark
    tax
    lda mark_flips,x
    ora colour
    sta sprite_attributes
    lda mark_tiles,x
    clc
    adc #FIRST_GAME_TILE
    pha
    ldy mark_y,x
    lda mark_x,x
    tax
    pla
    jmp draw_sprite
.endproc

; As draw_sprite, with X, Y in the sprite's middle.
.proc draw_centred_sprite
    .repeat 4
        dex
        dey
    .endrepeat
    jmp draw_sprite
.endproc

; In: A, Y = text that ends with a 0. The PPU shows at most eight letters on a line.
.proc draw_banner
    STORE_WORD banner
    lda #WHITE
    sta sprite_attributes
    ldx #MIDDLE_X
    ldy #0
    sty index
centre:
    lda (banner),y
    beq next_letter
    txa
    sec
    sbc #4
    tax
    iny
    bne centre

next_letter:
    ldy index
    lda (banner),y
    beq done
    cmp #' '
    beq :+
    jsr glyph_tile
    ldy #BANNER_Y
    jsr draw_sprite
:   txa
    clc
    adc #8
    tax
    inc index
    bne next_letter
done:
    rts
.endproc
