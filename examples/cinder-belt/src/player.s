; The player's ship, which is the camera: steering, shields and score.

.include "game.inc"

RADIUS       = 60
BOOST_SPEED  = 520              ; 256ths of a unit a tick
FASTEST_TURN = 48               ; 65536ths of a turn a tick

.bss
score:       .res 2             ; in tens
best_score:  .res 2
shields:     .res 1
speed:       .res 2
yaw_angle:   .res 2             ; in this picture
pitch_angle: .res 2
turn_rates:  .res 2             ; for yaw, and for pitch

.segment "BANK0"

.proc start_flight
    ldx #CAMERA
    LOAD_WORD RADIUS
    jsr set_radius
    LOAD_WORD 0
    STORE_WORD score
    lda #FULL_SHIELDS
    sta shields
    rts
.endproc

.proc fly
    ldx #0
    jsr steer
    STORE_WORD yaw_angle
    ldx #CAMERA
    jsr yaw
    ldx #1
    jsr steer
    STORE_WORD pitch_angle
    ldx #CAMERA
    jsr pitch

    LOAD_WORD CRUISE_SPEED
    bit pad_held                ; B is bit 6
    bvc :+
    LOAD_WORD BOOST_SPEED
:   STORE_WORD speed
    jsr times_ticks
    jsr move_forward

    ldx #Timer::FLASH
    jsr count_down
    lda #$0F
    bcc :+
    lda #$06
:   ldx #0
    jmp set_view_colour
.endproc

; In: X = 0 for yaw, or 1 for pitch. Out: A, Y = the angle to turn by.
; A turn starts slowly, so that a tap is a fine adjustment.
.proc steer
    lda state
    cmp #State::FLYING
    bne still
    lda pad_held
    and either_button,x
    bne turning
still:
    lda #0
    sta turn_rates,x
    tay
    rts
turning:
    lda elapsed_ticks
    lsr
    adc turn_rates,x
    cmp #FASTEST_TURN
    bcc :+
    lda #FASTEST_TURN
:   sta turn_rates,x
    ldy #0
    lda pad_held
    and negative_button,x
    php
    lda turn_rates,x
    plp
    beq :+
    NEGATE
:   jmp times_ticks

either_button:   .byte BUTTON_LEFT | BUTTON_RIGHT, BUTTON_UP | BUTTON_DOWN
negative_button: .byte BUTTON_LEFT, BUTTON_DOWN
.endproc

; In: A = the shields to take away. Keeps X.
.proc hurt_player
    ldy state
    cpy #State::FLYING
    bne done
    eor #$FF
    sec
    adc shields
    bcs :+
    lda #0
:   sta shields
    txa
    pha
    PLAY Sound::HURT
    ldx #Timer::FLASH
    LOAD_WORD SECOND / 6
    jsr set_timer
    pla
    tax
    lda shields
    bne done
    jmp end_game
done:
    rts
.endproc

; In: A = the shields to give back. Keeps X.
.proc mend_shields
    ldy shields
    beq done
    clc
    adc shields
    cmp #FULL_SHIELDS
    bcc :+
    lda #FULL_SHIELDS
:   sta shields
done:
    rts
.endproc

; In: A = tens of points. Keeps X.
.proc add_score
    clc
    adc score
    sta score
    bcc :+
    inc score+1
:   cmp best_score
    lda score+1
    sbc best_score+1
    bcc :+
    lda score
    ldy score+1
    STORE_WORD best_score
:   rts
.endproc
