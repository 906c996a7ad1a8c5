; The pad, read in every NMI so that it works at the same speed whatever the picture rate.

; A frame is 5 ticks at 60 Hz and 6 at 50 Hz.
TICKS_A_SECOND = 300
PAD_BITS   = %11                        ; a Famicom's plug-in pad is bit 1
ORBIT_STEP = $4000 / TICKS_A_SECOND     ; a quarter turn a second

.zeropage
buttons: .res 1

.bss
earlier_buttons: .res 1

.code

; A = `buttons` = what is held on pad X, 0 or 1. Keeps X.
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

.proc read_pad
    lda buttons
    sta earlier_buttons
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
    bne read_one_pad
    sta buttons
    rts
.endproc

; Select moves to the next scene, and the rest move the camera.
.proc obey_pad
    lda buttons
    beq done
    lda earlier_buttons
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
    ldy ticks_a_frame
:   jsr orbit_tick
    dey
    bne :-
done:
    rts
.endproc

.macro TURN_WHILE button, angle, step
    lda buttons
    and #button
    beq :+
    clc
    lda angle
    adc #<(step)
    sta angle
    lda angle+1
    adc #>(step)
    sta angle+1
:
.endmacro

; Keeps Y.
.proc orbit_tick
    TURN_WHILE BUTTON_RIGHT, camera_theta, ORBIT_STEP
    TURN_WHILE BUTTON_LEFT, camera_theta, $10000 - ORBIT_STEP
    TURN_WHILE BUTTON_DOWN, camera_phi, ORBIT_STEP
    TURN_WHILE BUTTON_UP, camera_phi, $10000 - ORBIT_STEP

    ; rho changes by a 256th, so that zooming feels the same at any distance.
    bit buttons
    bmi move_in
    bvc done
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
    bcc done
    inc camera_rho+2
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
    bcs done
    dec camera_rho+2
    rts
.endproc

.endif
