; The camera. It is stored as an object in the last slot, and looks along its nose (-Y), with its
; side (-X) to the right and its roof (+Z) up.
;
; Clip space is view space with y down and each axis scaled by the lens, so that a point is
; 128 * x / z pixels from the middle of the canvas.

QUARTER_TURN = $4000
ANGLE_STEP   = $10000 / SINE_STEPS

.bss
camera_moved:  .res 1           ; on its sphere
view_is_new:   .res 1           ; it has, since the picture before
camera_turned: .res 1           ; by a game, as if it were an object

IN_BANK GEOMETRY_BANK

; Works out CAMERA again, if the camera has moved.
.proc place_camera
    STAGE turn
    lda camera_moved
    sta view_is_new
    beq :+
    jsr place_on_orbit
    jmp aim_lens
:
.if HAS_GAME
    lda camera_turned
    beq :+
    ldx #CAMERA_SLOT
    jsr load_axes
    jmp aim_lens
:
.endif
    rts
.endproc

; Puts the camera on its sphere, and leaves its rows in AXES.
.proc place_on_orbit
    rho = vector_low + CENTRE

    ; The NMI may move the camera while it is being read, and then we read it again.
read:
    lda #0
    sta camera_moved
    ldx #CAMERA_SLOT
    ; It is turned by -roll about Y, by 90 degrees - phi about X, then by theta - 90 degrees about Z.
    ; turn_axes takes X before Y, so it is given the mirror image in which those two change places.
    ; Whole steps of the table of sines keep its axes square, and so the target in the middle.
    .macro STORE_ANGLE axis, offset, low, high
        clc
        lda low
        adc #<(offset + ANGLE_STEP / 2)
        and #<-ANGLE_STEP
        sta object_angles + (axis * 3 + 1) * SLOTS,x
        lda high
        adc #>(offset + ANGLE_STEP / 2)
        sta object_angles + (axis * 3 + 2) * SLOTS,x
    .endmacro
    STORE_ANGLE 0, 0, camera_roll, camera_roll+1
    STORE_ANGLE 1, $10000 - QUARTER_TURN, camera_phi, camera_phi+1
    sec
    lda #0
    sbc camera_theta
    sta scratch
    lda #0
    sbc camera_theta+1
    sta scratch+1
.if CAMERA_SPINS && !HAS_GAME
    sec
    .repeat 2, index
        lda scratch + index
        sbc spun_theta + index
        sta scratch + index
    .endrepeat
.endif
    STORE_ANGLE 2, QUARTER_TURN, scratch, scratch+1
    .repeat 3, index
        lda camera_rho + index
        sta rho + index
    .endrepeat
    lda camera_moved
    beq :+
    jmp read
:   jsr turn_axes
    .macro EXCHANGE first, second
        LOAD_FACTOR AXES + first
        pha
        lda vector_high + AXES + second
        sta vector_high + AXES + first
        lda vector_low + AXES + second
        sta vector_low + AXES + first
        pla
        STORE_FACTOR AXES + second
    .endmacro
    EXCHANGE 0, 4
    EXCHANGE 1, 3
    EXCHANGE 2, 5
    EXCHANGE 6, 7
    jsr store_axes

    ; position = target + rho * its Y axis
    .repeat 3, axis
        LOAD_FACTOR AXES + axis * 3 + 1
        jsr scale_distance
        clc
        .repeat 3, index
            lda scratch + index
            adc camera_target + axis * 3 + index
            sta object_position + (axis * 3 + index) * SLOTS + CAMERA_SLOT
        .endrepeat
    .endrepeat
    rts
.endproc

; scratch (signed 24-bit) = a distance * the fraction in A, Y, exactly.
; The distance is below 2^23, in the three bytes at vector_low + CENTRE.
.proc scale_distance
    distance = vector_low + CENTRE
    result   = scratch
    bits     = scratch + 3
    negative = scratch + 5

    sty bits
    sta bits+1
    FROM_DIGITS bits, bits+1, bits, bits+1
    sta negative
    bpl :+
    sec
    lda #0
    sbc bits
    sta bits
    lda #0
    sbc bits+1
    sta bits+1
:   lda #0
    sta result
    sta result+1
    sta result+2
    ldy #15
    bne test_bit
next_bit:
    lsr result+2
    ror result+1
    ror result
test_bit:
    lsr bits+1
    ror bits
    bcc :+
    clc
    .repeat 3, index
        lda result + index
        adc distance + index
        sta result + index
    .endrepeat
:   dey
    bne next_bit

    bit negative
    bpl done
    sec
    .repeat 3, index
        tya
        sbc result + index
        sta result + index
    .endrepeat
done:
    rts
.endproc

; CAMERA = the camera's rows, in AXES, times the lens.
.proc aim_lens
    lda #0
    sta camera_turned
    ldx #8
:   lda lens_low,x
    sta vector_low + VIEWED,x
    lda lens_high,x
    sta vector_high + VIEWED,x
    dex
    bpl :-
    .repeat 3, axis
        TRANSFORM AXES + axis * 3, 1, VIEWED, CAMERA + axis * 3
    .endrepeat
    rts
.endproc
