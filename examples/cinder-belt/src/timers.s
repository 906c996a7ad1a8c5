; Timers that count ticks, so that the game runs at one speed whatever the picture rate or region.

.include "game.inc"

.bss
timer_low:  .res Timer::COUNT
timer_high: .res Timer::COUNT

.segment "BANK0"

; In: X = a slot or a Timer; A, Y = ticks.
.proc set_timer
    sta timer_low,x
    tya
    sta timer_high,x
    rts
.endproc

; Takes this picture's time off timer X. Out: carry set if it is still running; A, Y = what is left.
.proc count_down
    lda elapsed_ticks
    cmp timer_low,x
    lda #0
    sbc timer_high,x
    bcs run_out
    sec
    lda timer_low,x
    sbc elapsed_ticks
    sta timer_low,x
    lda timer_high,x
    sbc #0
    sta timer_high,x
    tay
    lda timer_low,x
    rts
run_out:
    lda #0
    tay
    clc
    bcc set_timer
.endproc
