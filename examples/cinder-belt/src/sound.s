; Sound effects, played from the frame hook so that they keep time whatever the picture rate.
;
; An effect belongs to one channel, and is a list of notes. The APU's envelope and sweep shape each.

.include "game.inc"

APU_CHANNELS = $4000            ; four registers each
APU_STATUS   = $4015

PULSE_1 = 0
PULSE_2 = 4
NOISE   = 12

ON_START start_sound
ON_FRAME update_sound

.bss
; Indexed as the channels' registers are.
wanted:      .res NOISE + 1     ; a Sound, set in one write since the hook may come at any time
next_note:   .res NOISE + 1     ; an offset into `notes`
frames_left: .res NOISE + 1

.segment "BANK0"

; `decay` is from 0, the quickest, to 15. `sweep` is the APU's.
.macro NOTE frames, duty, decay, sweep, period
    .byte frames, duty << 6 | decay, sweep, <(period), >(period) | LONGEST
.endmacro

.macro TONE frames, hertz
    NOTE frames, 2, 4, STEADY, 1789773 / 16 / hertz - 1
.endmacro

LONGEST = 1 << 3                ; the length counter's longest
STEADY  = $08
END     = 0

notes:
    .byte END
laser:
    NOTE 10, 1, 1, $82, 70
    .byte END
bolt:
    NOTE 16, 0, 3, $A3, 260
    .byte END
hit:
    NOTE 5, 0, 0, 0, 4
    .byte END
burst:
    NOTE 4, 0, 4, 0, 9
    NOTE 40, 0, 9, 0, 13
    .byte END
hurt:
    NOTE 4, 0, 4, 0, $80 | 10
    NOTE 24, 0, 5, 0, 14
    .byte END
cell:
    TONE 4, 784
    TONE 4, 1047
    TONE 20, 1568
    .byte END
new_wave:
    TONE 8, 294
    TONE 8, 440
    TONE 8, 392
    TONE 20, 587
    .byte END
over:
    TONE 16, 392
    TONE 16, 311
    TONE 16, 294
    TONE 30, 196
    .byte END

; By Sound.
starts:
    .byte 0, laser - notes, bolt - notes, hit - notes, burst - notes, hurt - notes
    .byte cell - notes, new_wave - notes, over - notes
channels:
    .byte 0, PULSE_1, PULSE_2, NOISE, NOISE, NOISE, PULSE_2, PULSE_2, PULSE_2

.proc start_sound
    lda #%1011                  ; both pulses, and noise
    sta APU_STATUS
    rts
.endproc

; In: A = a Sound. Keeps X.
.proc play_sound
    pha
    tay
    lda channels,y
    tay
    pla
    sta wanted,y
    rts
.endproc

.proc update_sound
    ldx #PULSE_1
    jsr update_channel
    ldx #PULSE_2
    jsr update_channel
    ldx #NOISE
    ; falls through
.endproc

.proc update_channel
    ldy wanted,x
    beq playing
    lda #0
    sta wanted,x
    lda starts,y
    bne start_note
playing:
    lda frames_left,x
    beq done
    dec frames_left,x
    bne done
    lda next_note,x
start_note:
    tay
    clc
    adc #5
    sta next_note,x
    lda notes,y
    sta frames_left,x
    beq done
    .repeat 4, register
        lda notes + 1 + register,y
        sta APU_CHANNELS + register,x
    .endrepeat
done:
    rts
.endproc
