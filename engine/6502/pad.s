; The pad, read in every NMI so that it works at the same speed whatever the picture rate.

PAD_BITS = %11                  ; a Famicom's plug-in pad is bit 1

.zeropage
buttons: .res 1

.code

; A = `buttons` = what is held on pad X, 0 or 1. Keeps X and Y.
.proc read_one_pad
    lda #1
    sta PAD_1
    sta buttons                 ; when this bit falls out, all eight are in
    lsr
    sta PAD_1
:   lda PAD_1,x
    and #PAD_BITS
    cmp #1
    rol buttons
    bcc :-
    lda buttons
    rts
.endproc

.if !HAS_GAME

.macro TURN_WHILE button, angle, start, operation
    lda buttons
    and #button
    beq :+
    start
    lda angle
    operation orbit_step
    sta angle
    lda angle+1
    operation orbit_step+1
    sta angle+1
:
.endmacro

; Select moves to the next scene, and the rest move the camera.
.proc obey_pad
    ldx #0
    ldy #1
    ; Most of the time nothing is held, which is quick to find out.
    sty PAD_1
    stx PAD_1
    lda PAD_1
    .repeat 7
        ora PAD_1
    .endrepeat
    and #PAD_BITS
    bne :+
    sta buttons
    rts
:   ldy buttons
    jsr read_one_pad
    tya
    eor #$FF
    and buttons
    and #BUTTON_SELECT
    beq orbit
    ldx wanted_scene
    inx
    cpx #SCENE_COUNT
    bcc :+
    ldx #0
:   stx wanted_scene
orbit:
    lda buttons
    sta camera_moved
    TURN_WHILE BUTTON_RIGHT, camera_theta, clc, adc
    TURN_WHILE BUTTON_LEFT, camera_theta, sec, sbc
    TURN_WHILE BUTTON_DOWN, camera_phi, clc, adc
    TURN_WHILE BUTTON_UP, camera_phi, sec, sbc

    ldy ticks_a_frame
    bit buttons
    bmi move_in
    bvs move_out
    rts

    ; rho changes by a 256th in each tick, so that zooming feels the same at any distance.
move_out:
    lda camera_rho+2
    cmp #FARTHEST_RHO >> 16
    bcs done
    sec
    lda camera_rho
    adc camera_rho+1
    sta camera_rho
    lda camera_rho+1
    adc camera_rho+2
    sta camera_rho+1
    bcc :+
    inc camera_rho+2
:   dey
    bne move_out
done:
    rts

move_in:
    lda camera_rho+1
    cmp nearest_rho
    lda camera_rho+2
    sbc nearest_rho+1
    bcc done
    lda camera_rho
    sbc camera_rho+1
    sta camera_rho
    lda camera_rho+1
    sbc camera_rho+2
    sta camera_rho+1
    bcs :+
    dec camera_rho+2
:   dey
    bne move_in
    rts
.endproc

.endif
