; The sound driver, which plays music and effects from the frame hook.
;
; Six *voices* each read a part (sound.inc). Four are the music's. The other two play effects, and
; borrow the second pulse channel and the noise while they do. The APU's own envelopes shape each note,
; so a voice costs almost nothing between notes.

.include "game.inc"
.include "sound.inc"

APU_CHANNELS = $4000            ; four registers each
APU_STATUS   = $4015
LONGEST      = 1 << 3           ; for the length counter, in a channel's last register

.enum Voice
    LEAD
    HARMONY
    BASS
    DRUMS
    PULSE_EFFECT
    NOISE_EFFECT
    COUNT
.endenum

ON_START start_sound

.zeropage
cursor: .res 2                  ; into the part that is being read

.bss
; Any hook may ask for a sound, with one write. Only the frame hook starts it.
wanted_song:    .res 1
wanted_effects: .res 2          ; for the pulse and the noise
playing_effects: .res 2

; By voice.
beats_left:  .res Voice::COUNT  ; of the present note, or 0 if the voice has stopped
note_length: .res Voice::COUNT
next_low:    .res Voice::COUNT
next_high:   .res Voice::COUNT
return_low:  .res Voice::COUNT
return_high: .res Voice::COUNT
transposing: .res Voice::COUNT
first_register:  .res Voice::COUNT
second_register: .res Voice::COUNT

.segment "BANK1"

; By voice: its channel's registers, and the voice that silences it while that one plays.
channels:  .byte 0, 4, 8, 12, 4, 12
borrowers: .byte 0, Voice::PULSE_EFFECT, 0, Voice::NOISE_EFFECT, 0, 0

; The timer's period for each note. C2 is 65.406 Hz, and `ratios` are the semitones in 10,000ths.
.macro OCTAVE_OF_PERIODS cpu_hertz, octave, shift
    .repeat 12, semitone
        ratio .set 10000
        .repeat semitone
            ratio .set (ratio * 105946 + 50000) / 100000
        .endrepeat
        .byte <((((cpu_hertz * 1000 / 65406 * 625 / ratio * 2 >> octave) + 1) / 2 - 1) >> shift)
    .endrepeat
.endmacro

; A PAL console's CPU is slower, so it has periods of its own.
.macro PERIODS shift
    .repeat 6, octave
        OCTAVE_OF_PERIODS 1789773, octave, shift
    .endrepeat
    .repeat 6, octave
        OCTAVE_OF_PERIODS 1662607, octave, shift
    .endrepeat
.endmacro

periods_low:   PERIODS 0
periods_high:  PERIODS 8
first_periods: .byte 0, NOTE_COUNT, 0   ; by region

.segment "BANK0"

.proc start_sound
    lda #%1111
    sta APU_STATUS
    rts
.endproc

; Asks for an effect. It gives way to a later one in the list that is playing or wanted.
; In: A = an Effect. Keeps X.
.proc play_effect
    ldy #0
    cmp #Effect::FIRST_NOISE
    bcc :+
    iny
:   cmp wanted_effects,y
    bcc :+
    sta wanted_effects,y
:   rts
.endproc

.segment "BANK1"

; One beat of sound.
.proc step_sound
    lda wanted_song
    beq :+
    jsr start_song
:   ldx #Voice::COUNT - 1
    lda wanted_effects+1
    beq :+
    jsr start_effect
:   lda wanted_effects
    beq next_voice
    dex
    jsr start_effect
    inx
next_voice:
    lda beats_left,x
    beq :+
    dec beats_left,x
    bne :+
    jsr read_part
:   dex
    bpl next_voice
    rts
.endproc

; In: A = a Song.
.proc start_song
    asl
    asl
    asl
    tay
    ldx #Voice::LEAD
:   lda songs - 8,y
    sta next_low,x
    lda songs - 7,y
    jsr start_voice
    iny
    iny
    inx
    cpx #Voice::DRUMS + 1
    bne :-
    lda #0
    sta wanted_song
    rts
.endproc

; In: A = an Effect; X = its voice. Keeps X.
.proc start_effect
    tay
    lda #0
    sta wanted_effects - Voice::PULSE_EFFECT,x
    tya
    cmp playing_effects - Voice::PULSE_EFFECT,x
    bcs :+
    lda beats_left,x
    beq :+
    rts
:   tya
    sta playing_effects - Voice::PULSE_EFFECT,x
    lda effects_low - 1,y
    sta next_low,x
    lda effects_high - 1,y
    ; falls through
.endproc

; In: X = a voice; A = the high byte of its part, whose low byte is in next_low. Keeps X and Y.
.proc start_voice
    sta next_high,x
    lda #0
    sta transposing,x
    lda #1
    sta beats_left,x
    rts
.endproc

; Obeys voice X's part, as far as its next note or rest. Keeps X.
.proc read_part
    lda next_low,x
    sta cursor
    lda next_high,x
    sta cursor+1
from_cursor:
    ldy #0
next_byte:
    lda (cursor),y
    iny
    cmp #Command::REST
    bcc note
    beq wait
    cmp #LENGTH
    bcs length
    cmp #Command::PHRASE
    bcc timbre
    beq phrase
    cmp #Command::REPEAT_FROM
    bcc return
    beq jump
    rts

length:
    sbc #LENGTH
    sta note_length,x
    bcs next_byte
timbre:
    lda (cursor),y
    sta first_register,x
    iny
    lda (cursor),y
    sta second_register,x
    iny
    bne next_byte
phrase:
    tya
    clc
    adc #3
    adc cursor
    sta return_low,x
    lda cursor+1
    adc #0
    sta return_high,x
    iny
    iny
    lda (cursor),y
    sta transposing,x
    dey
    dey
jump:
    lda (cursor),y
    pha
    iny
    lda (cursor),y
    sta cursor+1
    pla
    sta cursor
    jmp from_cursor
return:
    lda #0
    sta transposing,x
    lda return_low,x
    sta cursor
    lda return_high,x
    sta cursor+1
    jmp from_cursor

note:
    pha
    jsr wait
    pla
    jmp sound_note
wait:
    tya
    clc
    adc cursor
    sta next_low,x
    lda cursor+1
    adc #0
    sta next_high,x
    lda note_length,x
    sta beats_left,x
    rts
.endproc

; Starts note A on voice X's channel, unless an effect has borrowed that. Keeps X.
.proc sound_note
    sta cursor                  ; which is free now, and takes the period
    ldy borrowers,x
    beq :+
    lda beats_left,y
    bne done
:   lda #0
    sta cursor+1
    lda channels,x
    cmp #12
    beq write                   ; a note for the noise is its period already
    lda cursor
    clc
    adc transposing,x
    ldy region
    clc
    adc first_periods,y
    tay
    lda periods_low,y
    sta cursor
    lda periods_high,y
    sta cursor+1
write:
    ldy channels,x
    lda first_register,x
    sta APU_CHANNELS,y
    lda second_register,x
    sta APU_CHANNELS + 1,y
    lda cursor
    sta APU_CHANNELS + 2,y
    lda cursor+1
    ora #LONGEST
    sta APU_CHANNELS + 3,y
done:
    rts
.endproc
