; Rotating objects and the camera by the clock.

.code

; Adds `elapsed` times each object's spin to its angles.
;
; For each number of frames up to SPIN_FRAMES, the scene has a list of the angles that change: an
; index into object_angles, then how far that 24-bit angle goes in that time. $FF ends the list.
; Maps the scene's bank. Clobbers A, X, Y, scratch and `pointer`. About 60 cycles an angle.
.proc spin_objects
    frames_left = scratch
    lists       = scratch + 1

    lda elapsed
    beq done
    sta frames_left
    ldx scene_index
    lda scene_banks,x
    SWITCH_BANK_WITH_X
    lda spin_lists
    sta lists
    lda spin_lists+1
    sta lists+1
    lda frames_left
next_list:
    cmp #SPIN_FRAMES
    bcc :+
    lda #SPIN_FRAMES
:   asl
    tay
    dey
    lda (lists),y
    sta pointer+1
    dey
    lda (lists),y
    sta pointer
    ldy #0
    lax (pointer),y
    bmi list_is_done
next_angle:
    clc
    .repeat 3, index
        iny
        lda (pointer),y
        adc object_angles + index * SLOTS,x
        sta object_angles + index * SLOTS,x
    .endrepeat
    iny
    lax (pointer),y
    bpl next_angle
list_is_done:
    lda frames_left
    sec
    sbc #SPIN_FRAMES
    sta frames_left
    beq done
    bcs next_list
done:
    rts
.endproc

.if CAMERA_SPINS

.if HAS_GAME
    spun_theta = camera_theta
.else
    .bss
    ; Kept apart from camera_theta, which the pad changes from the NMI.
    spun_theta: .res 2
.endif

.code

; Adds `elapsed` times camera_spin, a 24-bit angle, to spun_theta. A game's hooks then find the
; camera on its sphere. Clobbers A, X and Y.
.proc spin_camera
    lda camera_spin
    ora camera_spin+1
    ora camera_spin+2
    beq done
    ldx elapsed
    beq done
    stx camera_moved
:   clc
    lda spun_fraction
    adc camera_spin
    sta spun_fraction
    .repeat 2, index
        lda spun_theta + index
        adc camera_spin + 1 + index
        sta spun_theta + index
    .endrepeat
    dex
    bne :-
.if HAS_GAME
    jmp update_camera
.endif
done:
    rts
.endproc

.endif
