; The things that glow, and so are sprites: enemy bolts, repair kits and blasts.
; Each routine takes a thing in X, and keeps X.

.include "game.inc"

BOLT_STEPS   = 32               ; from any gun to the ship
BOLT_REACH   = 26
REPAIR_REACH = 56
BLAST_STEPS  = 12
PARRY_POINTS = 20

.bss
aim_off: .res 1
frame:   .res 1
slot:    .res 1

.segment "BANK0"

; By the high byte of the depth.
bolt_frames:   .byte 3, 3, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0
repair_frames: .byte 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0
; By age.
blast_frames:  .byte 0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3

; Sets speed,x to take the word at low,x and high,x to the one in point_x, in BOLT_STEPS steps. The
; start moves by the remainder, which nobody sees, so that the bolt arrives exactly.
.macro AIM low, high, speed
    .assert BOLT_STEPS = 32, error, "the division is by shifts"
    sec
    lda point_x
    sbc low,x
    tay
    lda point_x+1
    sbc high,x
    sta speed,x
    tya
    .repeat 3
        asl
        rol speed,x
    .endrepeat
    tya
    and #BOLT_STEPS - 1
    clc
    adc low,x
    sta low,x
    bcc :+
    inc high,x
:
.endmacro

; Fires a bolt from thing X at where the player is now. In: A = how far to the right to aim, signed.
.proc fire_bolt
    sta aim_off
    stx slot
    lda #Kind::BOLT
    jsr create_at_thing
    bcs :+
    rts
:   tya
    tax
    lda aim_off
    EXTEND_SIGN
    clc
    adc player_across
    sta point_x
    tya
    adc player_across+1
    sta point_x+1
    AIM across_low, across_high, drift
    lda player_height
    ldy player_height+1
    STORE_WORD point_x
    AIM height_low, height_high, climb
    ; It arrives when its depth is just under SHIP_DEPTH.
    LOAD_WORD SHIP_DEPTH - 1
    STORE_WORD point_x
    AIM depth_low, depth_high, closing
    lda closing,x
    NEGATE
    sta closing,x
    ldx slot
    PLAY Effect::BOLT
    rts
.endproc

; A barrel roll turns a bolt away.
.proc meet_bolt
    lda #BOLT_REACH
    jsr is_near_player
    bcc done
    jsr remove_thing
    bit step_deeds
    .assert SPINNING = $40, error, "`bit` is taken to test this"
    bvs :+
    lda #1
    jmp hurt_player
:   lda #PARRY_POINTS / 10
    jsr add_score
    PLAY Effect::CLANG
done:
    rts
.endproc

.proc meet_repair
    lda #REPAIR_REACH
    jsr is_near_player
    bcc :+
    jsr repair_player
    jmp remove_thing
:   rts
.endproc

; Turns thing X into a blast.
.proc explode
    lda #Kind::BLAST
    sta kind,x
    lda #NO_MODEL
    sta object_model,x
    lda #0
    sta age,x
    sta health,x
    sta climb,x
    lda #FLIGHT_SPEED / 2
    sta closing,x
    PLAY Effect::BLAST
    rts
.endproc

.proc step_blast
    lda age,x
    cmp #BLAST_STEPS
    bcc :+
    jmp remove_thing
:   rts
.endproc

.proc show_bolt
    ldy depth_high,x
    lda bolt_frames,y
    clc
    adc #SPRITE_BOLT
    jmp show_flare
.endproc

.proc show_repair
    ldy depth_high,x
    lda repair_frames,y
    clc
    adc #SPRITE_REPAIR
    jmp show_flare
.endproc

.proc show_blast
    ldy age,x
    lda blast_frames,y
    clc
    adc #SPRITE_BLAST
    ; falls through
.endproc

; In: A = a metasprite's frame.
.proc show_flare
    sta frame
    stx slot
    jsr thing_to_point
    jsr project_point
    bcc :+
    lda frame
    jsr draw_metasprite
:   ldx slot
    rts
.endproc
