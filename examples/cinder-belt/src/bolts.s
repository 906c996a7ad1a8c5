; The raiders' shots. They are objects with no model, shown as sprites.

.include "game.inc"

SPEED = 800                     ; 256ths of a unit a tick
LIFE  = 3 * SECOND
MOST  = 3                       ; at once

.bss
gunner:    .res 1
bolt:      .res 1
bolt_tile: .res 1

.segment "BANK0"

; In: X = the raider that fires. Keeps X.
.proc fire_bolt
    stx gunner
    lda census + Kind::BOLT
    cmp #MOST
    bcs :+
    lda #Kind::BOLT
    jsr create_thing
    bcc :+
    ldy gunner
    jsr copy_pose
    LOAD_WORD LIFE
    jsr set_timer
    PLAY Sound::BOLT
:   ldx gunner
    rts
.endproc

.proc fly_bolt
    jsr count_down
    bcc spent
    LOAD_WORD SPEED
    jsr times_ticks
    jsr move_forward
    ldy #CAMERA
    jsr test_spheres
    bcc draw_bolt
    lda #1
    jsr hurt_player
spent:
    jmp remove_thing
.endproc

.proc draw_bolt
    stx bolt
    jsr get_position
    jsr project_point
    bcc done
    lda #FIRST_GAME_TILE + Tile::FAR_BOLT
    sta bolt_tile
    lda point_z+1               ; how far ahead it is
    cmp #>1024
    bcs draw
    inc bolt_tile
    cmp #>512
    bcs draw
    inc bolt_tile
draw:
    lda #FIERY
    sta sprite_attributes
    lda bolt_tile
    jsr draw_centred_sprite
done:
    ldx bolt
    rts
.endproc
