; The camera, which follows the ship and banks as it turns.

.include "game.inc"

; A picture reaches the screen about five frames after it is begun. Drawing it from further on makes
; a thing seem to reach the ship when it really does.
CAMERA_LEAD = 2 * FLIGHT_SPEED
HALF_TURN   = $8000

.bss
travelled:     .res 2           ; the camera's Y. It wraps round, as the world does.
camera_across: .res 2
camera_height: .res 2
bank:          .res 1           ; signed, in 2,048ths of a circle
shake_steps:   .res 1

.segment "BANK0"

; place = twice the ship's offset + a constant.
.macro FOLLOW place, axis, constant
    lda step_offset + axis
    EXTEND_SIGN
    sty place+1
    asl
    rol place+1
    clc
    adc #<(constant)
    sta place
    lda place+1
    adc #>(constant)
    sta place+1
.endmacro

.proc start_camera
    lda #0
    sta travelled
    sta travelled+1
    sta bank
    sta shake_steps
    sta step_offset + ACROSS
    sta step_offset + UP
    ; falls through
.endproc

.proc step_camera
    FOLLOW camera_across, ACROSS, 0
    FOLLOW camera_height, UP, MIDDLE_HEIGHT + CAMERA_ABOVE
    clc
    lda travelled
    adc #FLIGHT_SPEED
    sta travelled
    bcc :+
    inc travelled+1
:   lda shake_steps
    beq :+
    dec shake_steps

    ; The bank eases toward eight times the lean, and stays a little while the ship is off to one side.
:   lda step_offset + ACROSS
    HALVE 4
    clc
    adc ship_lean + ACROSS
    clc
    adc ship_lean + ACROSS
    sta point_x
    lda bank
    HALVE 2
    adc #0
    eor #$FF
    sec
    adc bank
    clc
    adc point_x
    sta bank
    rts
.endproc

; Places the engine's camera for a picture.
.proc aim_camera
    SET_POINT 0, 0, HALF_TURN
    ; Each step of a shake throws the horizon the other way.
    lda shake_steps
    lsr
    lsr
    lda shake_steps
    bcc :+
    NEGATE
:   asl
    sec
    sbc bank
    EXTEND_SIGN
    sty point_y+1
    .repeat 5
        asl
        rol point_y+1
    .endrepeat
    sta point_y
    ldx #CAMERA
    jsr set_angles

    lda camera_across
    ldy camera_across+1
    STORE_WORD point_x
    lda camera_height
    ldy camera_height+1
    STORE_WORD point_z
    ; Halfway through a step, go half as far again, or the ground would pass in jerks.
    lda beats
    lsr
    lda #CAMERA_LEAD
    bcc :+
    lda #CAMERA_LEAD + FLIGHT_SPEED / 2
:   clc
    adc travelled
    sta point_y
    lda travelled+1
    adc #0
    sta point_y+1
    jmp set_position
.endproc
