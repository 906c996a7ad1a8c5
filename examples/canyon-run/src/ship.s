; The ship as the player sees it: a sprite that the frame hook steers and shows.
;
; Its place is an offset in pixels from where it starts. For each pixel, the ship moves three units
; through the world and the camera follows by two (player.s and camera.s).

.include "game.inc"

LIMIT_ACROSS = 80               ; pixels each way
LIMIT_UP     = 36
FULL_LEAN    = 8                ; beats from level to full speed
RELOAD_BEATS = 10
SPIN_BEATS   = 24
SPIN_REST    = 24               ; beats from the end of one barrel roll to the next
SIGHT_RISE   = 14               ; pixels above the horizon, at an offset of 0
ROLL_POSES   = 5                ; as in cart.toml

.bss
; By axis.
ship_offset:     .res 2         ; signed
offset_fraction: .res 2
ship_lean:       .res 2         ; from -FULL_LEAN to FULL_LEAN

ship_deeds:      .res 1         ; FIRED and SPINNING, since the last step
reload_left:     .res 1
spin_left:       .res 1         ; counts through the roll and then the rest
buttons:         .res 1
old_buttons:     .res 1

.segment "BANK0"

; By axis.
more_buttons: .byte BUTTON_RIGHT, BUTTON_UP
less_buttons: .byte BUTTON_LEFT, BUTTON_DOWN
limits:       .byte LIMIT_ACROSS, LIMIT_UP
sight_rises:  .byte 0, SIGHT_RISE
speed_tables: .byte FULL_LEAN, 3 * FULL_LEAN + 1

; By lean, across and then up: 256ths of a pixel in a beat.
speeds_low:
    .repeat 2 * FULL_LEAN + 1, index
        .byte <((index - FULL_LEAN) * 64)
    .endrepeat
    .repeat 2 * FULL_LEAN + 1, index
        .byte <((index - FULL_LEAN) * 44)
    .endrepeat
speeds_high:
    .repeat 2 * FULL_LEAN + 1, index
        .byte >((index - FULL_LEAN) * 64)
    .endrepeat
    .repeat 2 * FULL_LEAN + 1, index
        .byte >((index - FULL_LEAN) * 44)
    .endrepeat

; By lean across. The least lean has its own pose, so that a press shows in the next frame.
roll_poses: .byte 0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3, 3, 4, 4, 4, 4

; A barrel roll to the right, from its end to its start. Its middle is the ship upside down.
spin_poses:
    .repeat 2
        .byte SPRITE_SHIP + 2, SPRITE_SHIP, SPRITE_SPIN, SPRITE_SPIN + 1, SPRITE_SHIP + 4, SPRITE_SHIP + 3
    .endrepeat
spin_flips:
    .byte 0, 0, 0
    .res 6, FLIP_BOTH
    .byte 0, 0, 0

three_quarters:
    .repeat 2 * LIMIT_ACROSS, index
        .byte <((index - LIMIT_ACROSS) * 3 / 4)
    .endrepeat

.proc reset_ship
    lda #0
    ldx #UP
:   sta ship_offset,x
    sta offset_fraction,x
    sta ship_lean,x
    dex
    bpl :-
    sta ship_deeds
    sta reload_left
    sta spin_left
    rts
.endproc

; One beat of flying. Once the flight is over, the pad is ignored.
.proc steer_ship
    lda buttons
    sta old_buttons
    lda frame_pad_held
    ldx state
    beq :+
    lda #0
:   sta buttons
    ldx #UP
:   jsr lean_ship
    jsr move_ship
    dex
    bpl :-
    jsr work_guns
    jmp work_spin
.endproc

; Leans toward the D-pad, or back to level. In: X = an axis. Keeps X.
.proc lean_ship
    ldy ship_lean,x
    lda buttons
    and more_buttons,x
    bne lean_more
    lda buttons
    and less_buttons,x
    bne lean_less
    tya
    beq done
    bpl lean_less
lean_more:
    cpy #FULL_LEAN
    beq done
    inc ship_lean,x
    rts
lean_less:
    cpy #<-FULL_LEAN
    beq done
    dec ship_lean,x
done:
    rts
.endproc

; Moves by the lean, unless that would pass the limit. In: X = an axis. Keeps X.
.proc move_ship
    lda ship_lean,x
    beq done
    clc
    adc speed_tables,x
    tay
    clc
    lda offset_fraction,x
    adc speeds_low,y
    sta offset_fraction,x
    lda ship_offset,x
    adc speeds_high,y
    tay
    bpl :+
    eor #$FF
:   cmp limits,x
    bcs done
    tya
    sta ship_offset,x
done:
    rts
.endproc

.proc work_guns
    lda reload_left
    beq :+
    dec reload_left
    rts
:   bit buttons
    .assert BUTTON_A = $80 && BUTTON_B = $40, error, "`bit` is taken to test A and B"
    bmi :+
    rts
:   lda #RELOAD_BEATS - 1
    sta reload_left
    lda ship_deeds
    ora #FIRED
    sta ship_deeds
    PLAY Effect::LASER
    jmp start_tracers
.endproc

.proc work_spin
    lda spin_left
    beq is_ready
    dec spin_left
    cmp #SPIN_REST
    bcc done
    lda ship_deeds
    ora #SPINNING
    sta ship_deeds
done:
    rts
is_ready:
    lda old_buttons
    eor #$FF
    and buttons
    and #BUTTON_B
    beq done
    lda #SPIN_BEATS + SPIN_REST - 1
    sta spin_left
    PLAY Effect::SPIN
    rts
.endproc

; The sight moves three quarters as far as the ship does.
; In: A = an offset; X = its axis. Out: A = the sight's pixels from the middle of the view. Keeps X.
.proc find_sight
    clc
    adc #LIMIT_ACROSS
    tay
    lda three_quarters,y
    clc
    adc sight_rises,x
    rts
.endproc

; Shows the ship in its pose. It blinks while nothing can hurt it. Leaves frame_sprite_attributes 0.
.proc show_ship
    lda mercy_steps
    beq :+
    lda clock
    and #%100
    beq :+
    rts
:   jsr choose_pose
    pha
    lda ship_offset + ACROSS
    clc
    adc #MIDDLE_X
    tax
    lda #MIDDLE_Y + CAMERA_ABOVE
    sec
    sbc ship_offset + UP
    tay
    pla
    jsr show_metasprite
    lda #0
    sta frame_sprite_attributes
    rts
.endproc

; Out: A = the ship's frame, and its flips in frame_sprite_attributes.
.proc choose_pose
    lda spin_left
    sec
    sbc #SPIN_REST
    bcs is_spinning
    lda ship_lean + ACROSS
    adc #FULL_LEAN
    tax
    lda roll_poses,x
    clc
    adc #SPRITE_SHIP
    ldx ship_lean + UP
    bmi :+
    adc #ROLL_POSES
:   rts

is_spinning:
    lsr
    tax
    lda spin_flips,x
    sta frame_sprite_attributes
    lda spin_poses,x
    rts
.endproc
