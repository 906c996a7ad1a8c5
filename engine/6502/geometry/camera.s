; The camera. It is stored as an object in the last slot, and looks along its nose (-Y), with its
; side (-X) to the right and its roof (+Z) up.
;
; View space has x to the right, y down and z ahead, which are the camera's own -X, -Z and -Y. So
; the way from a point to the camera, along the camera's axes, is that point in view space.

QUARTER_TURN = $4000

; The camera's axis for each of those.
VIEW_X = 0
VIEW_Y = 2
VIEW_Z = 1

; A game that needs these bytes of zero page gets them, for a cycle more at each use.
.if LENDS_ZERO_PAGE
    .bss
.else
    .zeropage
.endif
camera_bytes: .res 9            ; its axes as byte vectors: three rows, as an object's are stored

.bss
camera_moved: .res 1            ; on its sphere

IN_BANK GEOMETRY_BANK

; A = the element of an axis whose low digit is in A and high digit in Y, as a byte.
.macro ROUND_TO_BYTE
    asl
    lda digits_as_bytes - 64,y
    adc #0
.endmacro

; Readies the camera for a picture. Clobbers as place_on_orbit does. In a game, which can turn the camera in
; other ways, it takes about 350 cycles more than that.
.proc place_camera
    STAGE turn
    lda camera_moved
.if HAS_GAME
    element = scratch
    beq :+
    jsr place_on_orbit
:   lda #8
    sta element
    ldx #8 * SLOTS
:   lda object_axes_low + CAMERA_SLOT,x
    ldy object_axes_high + CAMERA_SLOT,x
    ROUND_TO_BYTE
    ldy element
    sta camera_bytes,y
    txa
    axs #SLOTS
    dec element
    bpl :-
.else
    bne place_on_orbit
.endif
    rts
.endproc

; Sets the camera's axes and position from camera_theta, camera_phi, camera_roll, camera_rho and
; camera_target. Clobbers LOCAL, and as exact_rotation does. About 1,700 cycles, or 3,000 with roll.
.proc place_on_orbit
    STAGE turn
    OVERLAY_VECTORS vector_low, CENTRE, CENTRE
    VARIABLE rho, 3
    OVERLAY scratch
    VARIABLE step, 2

    ; The NMI may move the camera while it is being read, and then we read it again.
read:
    lda #0
    sta camera_moved
    ; It is rotated by -roll about Y, by 90 degrees - phi about X, then by theta - 90 degrees about Z.
    ; exact_rotation takes X before Y, so it is given the mirror image in which those two change places.
    .repeat 2, index
        lda camera_roll + index
        sta rotation_angles + index
    .endrepeat
    lda camera_phi
    sta rotation_angles + 2
    sec
    lda camera_phi+1
    sbc #>QUARTER_TURN
    sta rotation_angles + 3
    sec
    lda #<QUARTER_TURN
    sbc camera_theta
    sta rotation_angles + 4
    lda #>QUARTER_TURN
    sbc camera_theta+1
    sta rotation_angles + 5
.if CAMERA_SPINS && !HAS_GAME
    sec
    .repeat 2, index
        lda rotation_angles + 4 + index
        sbc spun_theta + index
        sta rotation_angles + 4 + index
    .endrepeat
.endif
    .repeat 3, index
        lda camera_rho + index
        sta rho + index
    .endrepeat
    lda camera_moved
    bne read

.if HAS_GAME
    sta object_flags + CAMERA_SLOT  ; a game may have left it unrotated
.endif
    jsr exact_rotation
    .repeat 9, element
        ; 0, 1, 2 become 1, 0, 2 in both the row and the column.
        mirrored .set (4 - element / 3) .mod 3 * 3 + (4 - element .mod 3) .mod 3
        lda vector_low + AXES + mirrored
        sta object_axes_low + element * SLOTS + CAMERA_SLOT
        ldy vector_high + AXES + mirrored
        sty object_axes_high + element * SLOTS + CAMERA_SLOT
        .if !HAS_GAME
            ROUND_TO_BYTE
            sta camera_bytes + element
        .endif
    .endrepeat

    ; position = target + rho * its Y axis. An error here moves all that is near the camera, however far
    ; away the target is. So rho has three digits, and the products of the top one are exact.
    clc
    lda rho
    adc #<DIGITS_BIAS
    tay
    lda rho+1
    adc #>DIGITS_BIAS
    bcc :+
    inc rho+2
:   ldx #CAMERA_SLOT + VIEW_Z * SLOTS
    jsr scale_axis
    lda rho+2
    eor #$80
    SET_HIGH_DIGIT
    .repeat 3, axis
        ; Each exact product is 128 short. The bias that makes the first positive makes up for the second.
        ldy object_axes_low + (axis * 3 + VIEW_Z) * SLOTS + CAMERA_SLOT
        clc
        lda (by_high_sum_low),y
        adc (by_high_difference_low),y
        tax
        lda (by_high_sum_high),y
        adc (by_high_difference_high),y
        cpx #$80
        adc #$80
        tay
        txa
        eor #$80
        clc
        adc vector_low + LOCAL + axis
        sta step
        tya
        adc vector_high + LOCAL + axis

        ldy object_axes_high + (axis * 3 + VIEW_Z) * SLOTS + CAMERA_SLOT
        clc
        adc (by_high_sum_low),y
        sta step+1
        lda (by_high_sum_high),y
        adc #0
        tax
        lda step+1
        adc (by_high_difference_low),y
        sta step+1
        txa
        adc (by_high_difference_high),y

        ; That is a quarter of the step from the target.
        .repeat 2
            asl step
            rol step+1
            rol
        .endrepeat
        tax
        clc
        .repeat 3, index
            .if index < 2
                lda step + index
            .else
                txa
            .endif
            adc camera_target + axis * 3 + index
            sta object_position + (axis * 3 + index) * SLOTS + CAMERA_SLOT
        .endrepeat
    .endrepeat
    rts
.endproc
