; What comes, and when. Each wave has one more raider than the last, and they grow quicker.

.include "game.inc"

LAST_LEVEL   = 5
LAST_WAVE    = 99
WAVE_SHIELDS = 2                ; given back for each wave that is beaten

.bss
wave:        .res 1
level:       .res 1            ; an index into the tables of difficulty
raiders_due: .res 1

.segment "BANK0"

; By level. No more than four models at once keeps the game quick.
raiders_at_once: .byte 1, 2, 2, 2, 3, 3
rocks_at_once:   .byte 2, 2, 2, 2, 1, 1
lancer_odds:     .byte 0, 0, 80, 110, 140, 190 ; in 256

.proc start_waves
    lda #0
    sta wave
    ; falls through
.endproc

.proc next_wave
    lda wave
    cmp #LAST_LEVEL
    bcc :+
    lda #LAST_LEVEL
:   sta level
    ldx wave
    cpx #LAST_WAVE
    bcs :+
    inx
:   stx wave
    inx
    inx
    stx raiders_due
    lda #WAVE_SHIELDS
    jsr mend_shields
    PLAY Sound::WAVE
    ldx #Timer::BANNER
    LOAD_WORD 2 * SECOND
    jsr set_timer
    ldx #Timer::ARRIVAL
    LOAD_WORD 0
    jmp set_timer
.endproc

.proc run_waves
    jsr add_rock
    ldx #Timer::BANNER
    jsr count_down
    bcs announce

    lda census + Kind::RAIDER
    clc
    adc census + Kind::LANCER
    ldx raiders_due
    bne :+
    ora census + Kind::BURST
    beq next_wave
    rts
:   ldx level
    cmp raiders_at_once,x
    bcs done
    ldx #Timer::ARRIVAL
    jsr count_down
    bcs done
    LOAD_WORD SECOND
    jsr set_timer
    jmp add_raider
announce:
    LOAD_WORD text
    jmp draw_banner
done:
    rts

text: .asciiz "GET READY"
.endproc

.proc add_rock
    lda census + Kind::ROCK
    clc
    adc census + Kind::CELL
    ldx level
    cmp rocks_at_once,x
    bcs :+
    lda #Kind::ROCK
    jsr create_thing
    bcc :+
    lda #2
    jsr place_ahead
:   rts
.endproc

.proc add_raider
    jsr random
    ldx level
    cmp lancer_odds,x
    lda #Kind::RAIDER
    bcs :+
    lda #Kind::LANCER
:   jsr create_thing
    bcc done
    dec raiders_due
    jsr start_raider
    ; Until the player has scored, they come straight into the sights.
    lda score
    ora score+1
    beq :+
    lda #4
:   jmp place_ahead
done:
    rts
.endproc
