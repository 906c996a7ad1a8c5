; The raiders' shots. They are objects with no model, shown as sprites.
;
; A bolt also drifts as the player was cruising when it was fired, so it hits a pilot who holds
; course, and misses one who turns or boosts.

.include "game.inc"

SPEED = 800                     ; 256ths of a unit a tick
LIFE  = 3 * SECOND
MOST  = 3                       ; at once

.bss
drift:     .res 6 * MAX_OBJECTS ; a row for each byte of a point, in steps a tick
gunner:    .res 1
bolt:      .res 1
bolt_tile: .res 1

.segment "BANK0"

; In: X = the raider that fires. Keeps X.
.proc fire_bolt
    stx gunner
    lda census + Kind::BOLT
    cmp #MOST
    bcs done
    lda #Kind::BOLT
    jsr create_thing
    bcc done
    ldy gunner
    jsr copy_pose
    LOAD_WORD LIFE
    jsr set_timer
    jsr set_drift
    PLAY Sound::BOLT
done:
    ldx gunner
    rts
.endproc

.proc set_drift
    stx bolt
    ldx #CAMERA
    jsr get_nose
    ldx bolt
    .repeat 3, axis
        lda point_x + axis * 2
        ldy point_x + axis * 2 + 1
        STORE_WORD point_x
        LOAD_WORD CRUISE_SPEED
        jsr multiply_fraction
        sta drift + (axis * 2) * MAX_OBJECTS,x
        tya
        sta drift + (axis * 2 + 1) * MAX_OBJECTS,x
    .endrepeat
    rts
.endproc

.proc fly_bolt
    jsr count_down
    bcc spent
    LOAD_WORD SPEED
    jsr times_ticks
    jsr move_forward
    .repeat 3, axis
        lda drift + (axis * 2) * MAX_OBJECTS,x
        ldy drift + (axis * 2 + 1) * MAX_OBJECTS,x
        jsr times_ticks
        sta point_x + axis * 2
        sty point_x + axis * 2 + 1
    .endrepeat
    jsr move_by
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
