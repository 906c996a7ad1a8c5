; Rings to fly through. One that falls behind comes back ahead.

.include "polycart.inc"

.export move_ring_ahead, FIRST_RING, LAST_RING

FIRST_RING = 1                  ; slots: create_object takes the first that is free
LAST_RING  = 3
RADIUS     = 170
SPACING    = 1200

ON_SCENE create_rings
ON_PICTURE recycle_rings

.segment "BANK0"

.proc create_rings
    .repeat LAST_RING - FIRST_RING + 1, index
        lda #MODEL_RING
        jsr create_object       ; X = its slot
        LOAD_WORD RADIUS
        jsr set_radius
        SET_POINT 0, -SPACING * (index + 1), -40
        jsr set_position
    .endrepeat
    rts
.endproc

.proc recycle_rings
    ldy #LAST_RING
next_ring:
    ldx #CAMERA
    jsr locate_object           ; point_z = how far object Y is ahead of object X
    lda point_z+1
    bpl :+
    tya
    pha
    tax
    jsr move_ring_ahead
    pla
    tay
:   dey
    cpy #FIRST_RING
    bcs next_ring
    rts
.endproc

; Puts ring X far ahead of the camera, and off to one side. Keeps X.
.proc move_ring_ahead
    ldy #CAMERA
    jsr copy_pose
    jsr small_angle
    jsr yaw
    jsr small_angle
    jsr pitch
    LOAD_WORD SPACING * (LAST_RING - FIRST_RING + 1)
    jmp jump_forward

; A, Y = up to 11 degrees, either way.
small_angle:
    jsr random
    and #15
    sec
    sbc #8
    tay
    rts
.endproc
