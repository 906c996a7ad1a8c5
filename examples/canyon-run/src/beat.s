; The game's clock, which keeps play the same at any picture rate and in every region.
;
; The frame hook runs 60 *beats* a second: one in each NTSC frame, and six in five frames elsewhere.
; A beat moves the ship and plays the music. Every second beat adds a note of what the ship did to a
; queue. Before each picture, the world takes one *step* for each note that is waiting.
;
;   frame hook     beat beat beat beat beat beat beat beat
;   queue               note      note      note      note
;   picture hook                   step step, draw ....... step step, draw ....
;
; So the ship answers the pad at once, and the same buttons on the same beats always give the same game.

.include "game.inc"

TICKS_A_BEAT = TICKS_A_SECOND / BEATS_A_SECOND
QUEUE_LENGTH = 16               ; a power of two, and far more steps than a picture takes

ON_FRAME run_frame

.bss
beats:        .res 2            ; since the flight began
spare_ticks:  .res 1
; The frame hook alone moves the queue's end, and the picture hook its start.
queue_start:  .res 1
queue_end:    .res 1
noted_across: .res QUEUE_LENGTH
noted_up:     .res QUEUE_LENGTH
noted_deeds:  .res QUEUE_LENGTH
; The note for the step that is being taken.
step_offset:  .res 2            ; as ship_offset
step_deeds:   .res 1            ; as ship_deeds

.segment "BANK0"

; By region.
ticks_a_frame: .byte TICKS_A_SECOND / 60, TICKS_A_SECOND / 50, TICKS_A_SECOND / 50

.proc start_clock
    lda #0
    sta beats
    sta beats+1
    sta queue_start
    sta queue_end
    rts
.endproc

; The frame hook.
.proc run_frame
    lda frame_pad_pressed
    and #BUTTON_START
    beq :+
    jsr toggle_pause
:   ldx region
    lda ticks_a_frame,x
    clc
    adc spare_ticks
next_beat:
    sec
    sbc #TICKS_A_BEAT
    sta spare_ticks
    jsr run_beat
    lda spare_ticks
    cmp #TICKS_A_BEAT
    bcs next_beat

    lda state
    cmp #State::STILL
    beq done
    cmp #State::LOST
    beq :+
    jsr show_ship
    jsr show_tracers
:   jmp show_dust
done:
    rts
.endproc

.proc toggle_pause
    lda state
    .assert State::FLYING = 0, error, "flying is taken to be 0"
    beq :+
    cmp #State::PAUSED
    bne done
:   eor #State::PAUSED
    sta state
done:
    rts
.endproc

.proc run_beat
    lda state
    cmp #State::PAUSED
    beq done
    CALL_FAR step_sound
    lda state
    cmp #State::STILL
    beq done
    jsr move_dust
    jsr move_tracers
    jsr steer_ship
    inc beats
    bne :+
    inc beats+1
:   lda beats
    lsr
    bcc add_note
done:
    rts
.endproc

; Queues what the ship did in the last two beats.
.proc add_note
    ldx queue_end
    lda ship_offset + ACROSS
    sta noted_across,x
    lda ship_offset + UP
    sta noted_up,x
    lda ship_deeds
    sta noted_deeds,x
    lda #0
    sta ship_deeds
    inx
    txa
    and #QUEUE_LENGTH - 1
    sta queue_end
    rts
.endproc

; Out: carry set and the next note in step_offset and step_deeds, or carry clear if none is waiting.
.proc take_step
    ldx queue_start
    cpx queue_end
    bne :+
    clc
    rts
:   lda noted_across,x
    sta step_offset + ACROSS
    lda noted_up,x
    sta step_offset + UP
    lda noted_deeds,x
    sta step_deeds
    inx
    txa
    and #QUEUE_LENGTH - 1
    sta queue_start
    sec
    rts
.endproc
