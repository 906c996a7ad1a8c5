; The pad, as in a cart with no code: Select moves to the next scene, the D-pad orbits the camera,
; and A and B move it in and out.

.include "polycart.inc"

ORBIT_RATE = 55                 ; a tick, which is a quarter turn a second
NEAREST    = 100                ; the limits of the camera's distance, in units
FARTHEST   = 8000

ON_PICTURE obey_pad

.macro TURN_WHILE button, angle, rate
    lda pad_held
    and #button
    beq :+
    LOAD_WORD rate
    jsr times_ticks
    clc
    adc angle
    sta angle
    tya
    adc angle+1
    sta angle+1
:
.endmacro

; Carry set if the camera is at least this many units from its target.
.macro COMPARE_RHO units
    lda camera_rho+1
    cmp #<units
    lda camera_rho+2
    sbc #>units
.endmacro

; Adds or subtracts a 256th of the camera's distance, so that zooming feels the same at any.
.macro STEP_RHO start, operation
    start
    .repeat 3, index
        lda camera_rho + index
        .if index < 2
            operation camera_rho + index + 1
        .else
            operation #0
        .endif
        sta camera_rho + index
    .endrepeat
.endmacro

.segment "BANK0"

.proc obey_pad
    lda pad_pressed
    and #BUTTON_SELECT
    bne next_scene
    lda pad_held
    bne move_camera
    rts
.endproc

.proc next_scene
    ldx scene_index
    inx
    cpx #SCENE_COUNT
    bcc :+
    ldx #0
:   txa
    jmp change_scene
.endproc

.proc move_camera
    TURN_WHILE BUTTON_RIGHT, camera_theta, ORBIT_RATE
    TURN_WHILE BUTTON_LEFT, camera_theta, -ORBIT_RATE
    TURN_WHILE BUTTON_DOWN, camera_phi, ORBIT_RATE
    TURN_WHILE BUTTON_UP, camera_phi, -ORBIT_RATE
    ldy elapsed_ticks
    beq done
    bit pad_held                ; A is bit 7, and B is bit 6
    bmi move_in
    bvc done
move_out:
    COMPARE_RHO FARTHEST
    bcs done
    STEP_RHO clc, adc
    dey
    bne move_out
done:
    jmp orbit_camera

move_in:
    COMPARE_RHO NEAREST
    bcc done
    STEP_RHO sec, sbc
    dey
    bne move_in
    beq done
.endproc
