; What draws.c does, in assembly.

.include "polycart.inc"

ON_SCENE set_up
ON_PICTURE draw

.macro CALL routine, in_a, in_x, in_y
    lda #in_a
    ldx #in_x
    ldy #in_y
    jsr routine
.endmacro

.segment "BANK0"

set_up:
    SET_POINT 40, 90, 160
    CALL set_scale, 0, 0, 0
    CALL set_backdrop, 1, 1, 0
    CALL set_ground, <-300, 0, >-300
    CALL set_marks, <512, 0, >512
    CALL set_view_colour, $2A, 3, 0
    CALL set_colour, $16, 19, 0
    lda #100
    sta sprites+4
    lda #FIRST_GAME_TILE
    sta sprites+5
    lda #30
    sta sprites+7
    CALL set_cursor, 0, 3, 1
    CALL print_text, <text, 0, >text
    rts

text: .asciiz "HI 4321!"

draw:
    CALL draw_point, 0, 20, 70
    SET_POINT 10, 60, 0
    CALL draw_line, 0, 200, 90
    lda #$40
    sta sprite_attributes
    CALL draw_sprite, FIRST_GAME_TILE, 220, 80
    bit pad_held
    bpl :+
    jsr remove_ground
:   rts
