; Explosions: a model of splinters that grows, with sprites of fire flying out of it.

.include "game.inc"

LIFE = 160                      ; ticks

.bss
leaves_cell: .res MAX_OBJECTS
burst:       .res 1
reach:       .res 1             ; of the fire, in pixels
middle_x:    .res 1
middle_y:    .res 1
flame:       .res 1

.segment "BANK0"

; In: X = the thing that is destroyed.
.proc explode
    lda kind,x
    cmp #Kind::ROCK
    lda #0
    bcc :+
    jsr random
    and #1
:   sta leaves_cell,x
    PLAY Sound::BURST
    lda #Kind::BURST
    jsr become
    LOAD_WORD LIFE
    jmp set_timer
.endproc

.proc grow_burst
    jsr count_down
    bcs burning
    lda leaves_cell,x
    bne :+
    jmp remove_thing
:   lda #Kind::CELL
    jmp become

burning:
    eor #$FF                    ; from 255 - LIFE, up to 255
    pha
    ldy #0
    jsr set_radius
    pla
    sec
    sbc #255 - LIFE
    lsr
    lsr
    lsr
    sta reach

    stx burst
    jsr get_position
    jsr project_point
    bcc done
    stx middle_x
    sty middle_y
    lda #3
    sta flame
:   jsr draw_flame
    dec flame
    bpl :-
done:
    ldx burst
    rts
.endproc

; Flames 0 to 3 fly toward the four corners.
.proc draw_flame
    ldx flame
    lda attributes,x
    sta sprite_attributes
    lda reach
    lsr
    eor y_signs,x
    clc
    adc middle_y
    tay
    lda reach
    eor x_signs,x
    clc
    adc middle_x
    tax
    lda #FIRST_GAME_TILE + Tile::FIRE
    jmp draw_centred_sprite

attributes: .byte FIERY, FIERY | FLIP_X, FIERY | FLIP_Y, FIERY | FLIP_X | FLIP_Y
x_signs:    .byte 0, $FF, 0, $FF
y_signs:    .byte 0, 0, $FF, $FF
.endproc
