; The Harrow: a spinning core with three blades. Its eye opens when every blade is shot off, and only
; then can it be hurt. At half health it shuts the eye and grows them again.
;
; The blades are attached to the core, so the engine carries them round, and no code here has a sine of
; where one is. A blade's own place in things.s is not used.

.include "game.inc"

BLADES       = 3
BLADE_REACH  = 330              ; from the core's middle to a blade's
THIRD_TURN   = $10000 / 3
BOSS_HEIGHT  = 200
FIGHT_DEPTH  = 5                ; in 256s
LUNGE_AGE    = 192              ; the fight repeats as the core's age wraps round
LUNGE_SPEED  = 16
HITS_A_BAR   = 5                ; on the panel
REGROW_AT    = 20               ; the core's health
SPREAD       = 90               ; between the bolts of a volley
DYING_STEPS  = 64
NO_BLADE     = $FF

SHIELD_POINTS = 250             ; for each bar that is left

.bss
core:        .res 1             ; its slot
blades:      .res BLADES        ; theirs, or NO_BLADE
blades_left: .res 1
blades_owed: .res 1             ; that it has yet to grow
blade_index: .res 1
has_arrived: .res 1
dying_left:  .res 1             ; in steps
boss_health: .res 1             ; in bars for the panel, or 0 while there is no boss

.segment "BANK0"

warning_text: .asciiz "WARNING"

; By blade.
angles_low:  .lobytes 0, THIRD_TURN, 2 * THIRD_TURN
angles_high: .hibytes 0, THIRD_TURN, 2 * THIRD_TURN

.proc warn_of_boss
    PLAY_SONG Song::SILENCE
    PLAY Effect::ALARM
    LOAD_WORD warning_text
    jmp show_banner
.endproc

; The course has left the slots free for it.
.proc start_boss
    lda #Kind::CORE
    jsr create_thing
    stx core
    lda #BOSS_HEIGHT
    sta height_low,x
    lda #0
    sta side,x
    sta has_arrived
    sta dying_left
    sta blades_left
    lda #NO_BLADE
    .repeat BLADES, index
        sta blades + index
    .endrepeat
    lda #BLADES
    sta blades_owed
    jmp measure_health
.endproc

; Grows the next blade, if there is a slot for it. Attaching is slow, so they come one at a time.
; In: X = the core. Keeps X.
.proc grow_blade
    lda #Kind::BLADE
    jsr create_thing
    bcc done
    inc blades_left
    dec blades_owed
    ldy blades_owed
    txa
    sta blades,y
    lda #0
    sta closing,x
    ldy core
    jsr attach_object
    ; From here on, its place and angles are relative to the core.
    SET_POINT 0, 0, 0
    jsr set_position
    ldy blades_owed
    lda angles_low,y
    sta point_y
    lda angles_high,y
    sta point_y+1
    jsr set_angles
    .repeat 3                   ; since one call can go only 126 units
        LOAD_WORD BLADE_REACH * 256 / 3
        jsr move_up
    .endrepeat
    PLAY Effect::CLANG
done:
    ldx core
    rts
.endproc

; Out: the Z flag is set if the eye is open. Keeps X and Y.
.proc test_eye
    lda blades_left
    ora blades_owed
    rts
.endproc

; In: X = the core. Keeps X.
.proc show_core
    jsr tilt_thing
    jsr test_eye
    bne :+
    lda age,x
    lsr
    lsr
    lda #SPRITE_BOLT + SPRITE_BOLT_FRAMES - 2
    adc #0
    jmp show_flare
:   rts
.endproc

; In: X = the core. Keeps X.
.proc step_core
    lda dying_left
    beq :+
    jmp step_dying
:   lda blades_owed
    beq :+
    lda age,x
    and #%1111
    bne :+
    jsr grow_blade
    ; It spins faster for each blade that it loses.
:   lda #BLADES + 1
    sec
    sbc blades_left
    clc
    adc tilt,x
    sta tilt,x
    lda has_arrived
    bne fight
    lda depth_high,x
    cmp #FIGHT_DEPTH + 1
    bcs :+
    inc has_arrived
    lda #0
    sta age,x
:   rts

fight:
    jsr sweep
    jsr lunge
    lda age,x
    cmp #LUNGE_AGE
    bcs done
    and #63
    cmp #16
    beq fire_volley
    cmp #48
    bne done
    jsr test_eye
    beq lay_mine
    lda #0
    jmp fire_bolt
done:
    rts
.endproc

; Three bolts abreast, to be dodged up or down, or turned with a roll. In: X = the core. Keeps X.
.proc fire_volley
    lda #<-SPREAD
    jsr fire_bolt
    lda #0
    jsr fire_bolt
    lda #SPREAD
    jmp fire_bolt
.endproc

; In: X = the core. Keeps X.
.proc lay_mine
    lda #Kind::MINE
    jsr create_at_thing
    bcc :+
    ; In front of the core, so that the two never overlap.
    lda depth_high,y
    sbc #1
    sta depth_high,y
    lda #FLIGHT_SPEED / 2
    sta closing,y
:   rts
.endproc

; Flies a figure of eight. In: X = the core. Keeps X.
.proc sweep
    lda age,x
    asl
    pha
    jsr sine
    EXTEND_SIGN
    asl
    sta across_low,x
    tya
    sta across_high,x
    pla
    asl
    jsr sine
    HALVE 2
    clc
    adc #BOSS_HEIGHT
    sta height_low,x
    rts
.endproc

; Rushes at the player and backs away, at the end of each round. In: X = the core. Keeps X.
.proc lunge
    ldy #0
    lda age,x
    cmp #LUNGE_AGE
    bcc :+
    ldy #LUNGE_SPEED
    cmp #(LUNGE_AGE + 256) / 2
    bcc :+
    ldy #<-LUNGE_SPEED
:   tya
    sta closing,x
    rts
.endproc

; Tries a shot against the boss. In: X = the core; point_x and point_z = the shot, which is at its depth.
; Out: carry set if it hit. Keeps X.
.proc shoot_boss
    lda half_widths + Kind::CORE
    jsr is_within_reach
    bcs hit_core
    ; The blades are slow to test, so each shot is tried on them in only one of its two steps.
    lda laser_depth
    cmp depth_high,x
    bne :+
    lda blades_left
    bne shoot_blades
:   clc
    rts
hit_core:
    jsr test_eye
    beq :+
    PLAY Effect::CLANG
    sec
    rts
:   lda health,x
    cmp #1
    beq :+
    jsr damage_thing
    jsr measure_health
    lda health,x
    cmp #REGROW_AT
    bne is_spent
    lda #BLADES
    sta blades_owed
    PLAY Effect::ALARM
is_spent:
    sec
    rts
:   lda #0
    sta health,x
    sta closing,x
    sta boss_health
    lda #DYING_STEPS
    sta dying_left
    PLAY_SONG Song::SILENCE
    sec
    rts
.endproc

; As shoot_boss.
.proc shoot_blades
    ; A hit test takes the engine's objects, which are still where the last picture had them.
    jsr tilt_thing
    jsr thing_to_point
    jsr laser_to_point
    jsr place_probe
    lda #BLADES - 1
    sta blade_index
next_blade:
    ldx blade_index
    ldy blades,x
    bmi :+
    ldx probe
    jsr test_spheres
    bcs hit
:   dec blade_index
    bpl next_blade
    ldx core
    clc
    rts
hit:
    tya
    tax
    lda health,x
    cmp #1
    bne :+
    jsr lose_blade
:   jsr damage_thing
    ldx core
    sec
    rts
.endproc

; Frees blade X, and gives it the shot's place, for its blast to start from. Keeps X.
.proc lose_blade
    jsr detach_object
    ldy blade_index
    lda #NO_BLADE
    sta blades,y
    dec blades_left
    ldy core
    lda depth_low,y
    sta depth_low,x
    lda depth_high,y
    sta depth_high,x
    jsr laser_to_point
    jsr point_to_thing
    lda #$30
    jmp flash_sky
.endproc

; Sets boss_health from the core's. In: X = the core. Keeps X.
.proc measure_health
    ldy #0
    lda health,x
    clc
:   iny
    sbc #HITS_A_BAR - 1
    bcc done
    clc
    bne :-
done:
    sty boss_health
    rts
.endproc

; The core whirls and sinks, throwing off blasts, and then goes. In: X = the core. Keeps X.
.proc step_dying
    lda tilt,x
    clc
    adc #11
    sta tilt,x
    lda #<-2
    sta climb,x
    lda #6
    sta closing,x
    sta shake_steps
    dec dying_left
    beq is_dead
    lda dying_left
    and #%11
    bne done
    PLAY Effect::BLAST
    lda #Kind::BLAST
    jsr create_at_thing
    bcc done
    jsr random
    HALVE 2
    sta drift,y
    jsr random
    HALVE 2
    sta climb,y
done:
    rts

is_dead:
    lda worths + Kind::CORE
    jsr add_score
    jsr explode
    lda #$30
    jsr flash_sky
    lda shield
    beq done
    ; What is left of the shield is worth points too.
    tay
:   lda #SHIELD_POINTS / 10
    jsr add_score
    dey
    bne :-
    jmp win_game
.endproc
