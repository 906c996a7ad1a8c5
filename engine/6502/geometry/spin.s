; Rotating objects and the camera by the clock.

.code

; Adds `elapsed` times each object's spin to its angles.
;
; For each number of frames up to SPIN_FRAMES, the scene has a list of the objects that spin: a
; slot, then how far its three 24-bit angles go in that time. A negative slot ends the list.
; Maps the scene's bank. Clobbers A, X, Y, scratch and `pointer`. About 160 cycles an object.
.proc spin_objects
    frames_left = scratch
    lists       = scratch + 1

    lda elapsed
    beq done
    sta frames_left
    ldx scene_index
    lda scene_banks,x
    jsr switch_bank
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
next_object:
    lax (pointer),y
    bpl :+
    lda frames_left
    sec
    sbc #SPIN_FRAMES
    sta frames_left
    beq done
    bcs next_list
done:
    rts

:   iny
    .repeat 3, axis
        clc
        .repeat 3, index
            lda (pointer),y
            adc object_angles + (axis * 3 + index) * SLOTS,x
            sta object_angles + (axis * 3 + index) * SLOTS,x
            iny
        .endrepeat
    .endrepeat
    jmp next_object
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
