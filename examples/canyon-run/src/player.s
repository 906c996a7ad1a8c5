; The ship as the world sees it: a place, and a shield.

.include "game.inc"

MERCY_STEPS = 40                ; after a hit, in which nothing else hurts
REPAIR_BARS = 3

.bss
player_across: .res 2
player_height: .res 2
shield:        .res 1
mercy_steps:   .res 1

.segment "BANK0"

; place = the camera's + the ship's offset on the screen + a constant.
.macro FOLLOW place, camera_place, axis, constant
    lda step_offset + axis
    clc
    adc #<(constant)
    EXTEND_SIGN
    clc
    adc camera_place
    sta place
    tya
    adc camera_place+1
    sta place+1
.endmacro

.proc start_player
    lda #FULL_SHIELD
    sta shield
    lda #0
    sta mercy_steps
    rts
.endproc

; Call after step_camera.
.proc step_player
    FOLLOW player_across, camera_across, ACROSS, 0
    FOLLOW player_height, camera_height, UP, -CAMERA_ABOVE
    lda mercy_steps
    beq :+
    dec mercy_steps
    lda shield
    beq break_up
:   rts
.endproc

; Throws off blasts from where the ship was, until its mercy runs out.
.proc break_up
    lda mercy_steps
    and #%111
    cmp #%111
    bne done
    lda #Kind::BLAST
    jsr create_thing
    bcc done
    lda #<SHIP_DEPTH
    sta depth_low,x
    lda #>SHIP_DEPTH
    sta depth_high,x
    jsr player_to_point
    jsr point_to_thing
    jsr random
    HALVE 4
    sta drift,x
    lda #0
    sta closing,x
    PLAY Effect::BLAST
done:
    rts
.endproc

; Puts the player's place in point_x and point_z. Keeps X.
.proc player_to_point
    lda player_across
    ldy player_across+1
    STORE_WORD point_x
    lda player_height
    ldy player_height+1
    STORE_WORD point_z
    rts
.endproc

; Out: carry set if thing X is less than A from the player, both across and in height. Keeps X.
.proc is_near_player
    pha
    jsr player_to_point
    pla
    jmp is_within_reach
.endproc

; In: A = how many bars of the shield to take. Keeps X.
.proc hurt_player
    ldy mercy_steps
    bne done
    ldy shield
    beq done
    ldy state
    cpy #State::WON
    beq done
    eor #$FF
    sec
    adc shield
    bcs :+
    lda #0
:   sta shield
    lda #MERCY_STEPS
    sta mercy_steps
    lda #10
    sta shake_steps
    lda #$16
    jsr flash_sky
    PLAY Effect::HURT
    lda shield
    bne done
    jmp lose_game
done:
    rts
.endproc

; Keeps X.
.proc repair_player
    lda shield
    beq done
    clc
    adc #REPAIR_BARS
    cmp #FULL_SHIELD
    bcc :+
    lda #FULL_SHIELD
:   sta shield
    PLAY Effect::REPAIR
done:
    rts
.endproc
