; Making, placing and sizing objects. A game's world has 256 steps to the unit.

.export create_object, remove_object, set_backdrop, set_radius, set_scale
.export set_position, get_position, move_by, copy_pose, orbit_camera, change_scene

DEFAULT_RADIUS = 120

; A routine says with one of these what it does to the pose of object X, or of both X and Y. They make
; code only in a game that attaches objects: see attachments.s. The first two keep A.
.macro WILL_MOVE
    IF_ATTACHMENTS jsr begin_moving
.endmacro

.macro WILL_ROTATE
    IF_ATTACHMENTS jsr begin_rotating
.endmacro

.macro NEEDS_WORLD_POSE
    IF_ATTACHMENTS jsr find_world_pose
.endmacro

.macro NEEDS_BOTH_WORLD_POSES
    IF_ATTACHMENTS jsr find_both_world_poses
.endmacro

.macro IF_ATTACHMENTS instruction
    .if USES_ATTACHMENTS
        instruction
    .endif
.endmacro

; Makes the axes of object X the world's. Clobbers A.
.macro RESET_AXES
    .repeat 9, element
        lda #<DIGITS_BIAS
        sta object_axes_low + element * SLOTS,x
        lda #>(DIGITS_BIAS + ONE * (element .mod 4 = 0))
        sta object_axes_high + element * SLOTS,x
    .endrepeat
.endmacro

; In: A = a model, or NO_MODEL. Out: carry set and X = the new object's slot, or carry clear if none is free.
.proc create_object
    ldx #$FF
:   inx
    cpx #MAX_OBJECTS
    bcc :+
    clc
    rts
:   ldy object_flags,x
    bmi :--
    sta object_model,x
    lda #OBJECT_EXISTS | OBJECT_IS_UNROTATED
    sta object_flags,x
    lda #0
    .repeat 9, index
        sta object_position + index * SLOTS,x
    .endrepeat
.if USES_LOOKS
    sta object_look,x
.endif
    tay
    RESET_AXES
    lda #DEFAULT_RADIUS
.if HAS_MODEL_RADII
    ldy object_model,x
    iny
    beq :+                      ; NO_MODEL
    lda model_radii_high - 1,y
    pha
    lda model_radii_low - 1,y
    sta scratch
    pla
    tay
    lda scratch
:
.endif
    jsr set_radius
    sec
    rts
.endproc

; Frees slot X. Keeps X and Y.
.proc remove_object
    IF_ATTACHMENTS jsr cut_links
    lda #0
    sta object_flags,x
    rts
.endproc

; In: A = 0 for an ordinary object, or else for one that goes behind the others.
.proc set_backdrop
    cmp #1
    lda object_flags,x
    and #<~OBJECT_IS_BACKDROP
    bcc :+
    ora #OBJECT_IS_BACKDROP
:   sta object_flags,x
    rts
.endproc

; In: A, Y = the radius in units. Takes away any stretch.
.proc set_radius
    sta object_radius + SLOTS,x
    tya
    and #$7F
    sta object_radius + 2 * SLOTS,x
    lda #0
    sta object_radius,x
    lda object_flags,x
    and #<~OBJECT_IS_STRETCHED
    sta object_flags,x
    rts
.endproc

; In: point = the radius along each of the object's own X, Y and Z.
.proc set_scale
    OVERLAY scratch
    VARIABLE slot

    stx slot
    ldx #0
    .repeat 2, axis
        lda point,x
        cmp point + 2 + axis * 2
        lda point+1,x
        sbc point + 3 + axis * 2
        bcs :+
        ldx #2 + axis * 2
    :
    .endrepeat
    lda point,x
    ldy point+1,x
    sta divisor
    sty divisor+1
    ldx slot
    jsr set_radius
    .repeat 3, axis
        lda point + axis * 2
        ldy point + axis * 2 + 1
        jsr fraction_of_largest
        sta object_stretch + (axis * 2) * SLOTS,x
        tya
        sta object_stretch + (axis * 2 + 1) * SLOTS,x
    .endrepeat
    lda object_flags,x
    ora #OBJECT_IS_STRETCHED
    sta object_flags,x
    rts

fraction_of_largest:
    sta remainder
    sty remainder+1
    jsr divide_to_word
    .repeat 2
        lsr quotient+1
        ror
    .endrepeat
    ora #1
    ldy quotient+1
    ldx slot
    rts
.endproc

; In: point = a place in the world.
.proc set_position
    WILL_MOVE
    .repeat 3, axis
        lda #0
        sta object_position + (axis * 3) * SLOTS,x
        lda point + axis * 2
        sta object_position + (axis * 3 + 1) * SLOTS,x
        lda point + axis * 2 + 1
        sta object_position + (axis * 3 + 2) * SLOTS,x
    .endrepeat
    rts
.endproc

; Out: point = the object's place in the world.
.proc get_position
    NEEDS_WORLD_POSE
    .repeat 3, axis
        lda object_position + (axis * 3 + 1) * SLOTS,x
        sta point + axis * 2
        lda object_position + (axis * 3 + 2) * SLOTS,x
        sta point + axis * 2 + 1
    .endrepeat
    rts
.endproc

; Adds A, Y, a signed number of 256ths, to one of the object's coordinates.
.macro ADD_STEPS axis
    clc
    adc object_position + (axis * 3) * SLOTS,x
    sta object_position + (axis * 3) * SLOTS,x
    tya
    adc object_position + (axis * 3 + 1) * SLOTS,x
    sta object_position + (axis * 3 + 1) * SLOTS,x
    tya
    bpl :+
    lda #$FF
    bne :++
:   lda #0
:   adc object_position + (axis * 3 + 2) * SLOTS,x
    sta object_position + (axis * 3 + 2) * SLOTS,x
.endmacro

; In: point = how far along each world axis, in 256ths.
.proc move_by
    WILL_MOVE
    .repeat 3, axis
        lda point + axis * 2
        ldy point + axis * 2 + 1
        ADD_STEPS axis
    .endrepeat
    rts
.endproc

; Gives object X the position and axes of object Y.
.proc copy_pose
    txa
    pha
    tya
    pha
    tax
    NEEDS_WORLD_POSE
    jsr settle_axes
    pla
    tay
    pla
    tax
    .repeat 9, index
        lda object_position + index * SLOTS,y
        sta object_position + index * SLOTS,x
        lda object_axes_low + index * SLOTS,y
        sta object_axes_low + index * SLOTS,x
        lda object_axes_high + index * SLOTS,y
        sta object_axes_high + index * SLOTS,x
    .endrepeat
    lda object_flags,y
    pha
    jsr note_new_axes
    pla
    and #OBJECT_IS_UNROTATED
    ora object_flags,x
    sta object_flags,x
    IF_ATTACHMENTS jsr take_world_pose
    rts
.endproc

; Puts the camera where camera_theta, camera_phi, camera_roll, camera_rho and camera_target say.
.proc orbit_camera
    IF_ATTACHMENTS ldx #CAMERA_SLOT
    WILL_ROTATE
    lda #1
    sta camera_moved
    jmp update_camera
.endproc

; In: A = the scene to start after this picture. It may be the same one.
.proc change_scene
    cmp #SCENE_COUNT
    bcs :+
    sta wanted_scene
    lda #1
    sta scene_must_change
:   rts
.endproc
