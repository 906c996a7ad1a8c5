; Everything in the world but the player. The game's arrays are indexed by the engine's slots.
;
; Steps change only these arrays. The engine's objects are placed from them once for each picture.

.include "game.inc"

GROWING_STEPS = 16
FLASH_STEPS   = 2
PROBE_RADIUS  = 14              ; less than the ship looks, so that a near miss is a miss
GONE_DEPTH    = 160             ; nearer than this, a thing has passed out of the view

.bss
kind:        .res MAX_OBJECTS
across_low:  .res MAX_OBJECTS
across_high: .res MAX_OBJECTS
height_low:  .res MAX_OBJECTS
height_high: .res MAX_OBJECTS
depth_low:   .res MAX_OBJECTS
depth_high:  .res MAX_OBJECTS
; Signed units in a step.
drift:       .res MAX_OBJECTS   ; to the right
climb:       .res MAX_OBJECTS
closing:     .res MAX_OBJECTS   ; toward the camera: FLIGHT_SPEED for what stands still
tilt:        .res MAX_OBJECTS   ; clockwise as the player sees it, with 256 for a full circle
side:        .res MAX_OBJECTS   ; where it started: 0 for the left, or $80 for the right
age:         .res MAX_OBJECTS   ; in steps. It wraps round.
health:      .res MAX_OBJECTS   ; 0 for what cannot be shot
flash_steps: .res MAX_OBJECTS

probe:       .res 1             ; the slot of an unseen sphere, which is the ship or a shot in hit tests
reach:       .res 1
fraction:    .res 1
parent:      .res 1

.segment "BANK0"

; Adds the signed byte in A to the word at low,x and high,x.
.macro MOVE low, high
    .local is_positive, done
    beq done
    clc
    bpl is_positive
    dec high,x
is_positive:
    adc low,x
    sta low,x
    bcc done
    inc high,x
done:
.endmacro

.proc clear_things
    lda #0
    ldx #MAX_OBJECTS - 1
:   sta kind,x
    sta health,x
    dex
    bpl :-
    lda #NO_MODEL
    jsr create_object
    stx probe
    LOAD_WORD PROBE_RADIUS
    jmp set_radius
.endproc

; Moves the probe to `point`. Keeps X.
.proc place_probe
    txa
    pha
    ldx probe
    jsr set_position
    pla
    tax
    rts
.endproc

; Makes a thing that stands still on the ground, far ahead in the middle of the canyon.
; In: A = its kind. Out: carry set and X = its slot, or carry clear if there is no room.
.proc create_thing
    pha
    tay
    lda models,y
    jsr create_object
    pla
    bcc done
    sta kind,x
    tay
    lda strengths,y
    sta health,x
    lda #0
    sta across_low,x
    sta across_high,x
    sta height_low,x
    sta height_high,x
    sta drift,x
    sta climb,x
    sta tilt,x
    sta age,x
    sta flash_steps,x
    lda #<FAR_DEPTH
    sta depth_low,x
    lda #>FAR_DEPTH
    sta depth_high,x
    lda #FLIGHT_SPEED
    sta closing,x
    lda half_radii,y
    ldy #0
    asl
    bcc :+
    iny
:   jsr set_radius
    sec
done:
    rts
.endproc

; Makes a thing of kind A where thing X is. Out: carry set and Y = its slot, or carry clear. Keeps X.
.proc create_at_thing
    stx parent
    jsr create_thing
    txa
    tay
    ldx parent
    bcc done
    .repeat 6, array
        lda across_low + array * MAX_OBJECTS,x
        sta across_low + array * MAX_OBJECTS,y
    .endrepeat
done:
    rts
.endproc

; Keeps X.
.proc remove_thing
    lda #0
    sta kind,x
    sta health,x
    jmp remove_object
.endproc

.proc step_things
    ldx #MAX_OBJECTS - 1
next_slot:
    lda kind,x
    beq :+
    jsr step_thing
:   dex
    bpl next_slot
    rts
.endproc

; Moves thing X, and lets it act. Keeps X.
.proc step_thing
    inc age,x
    lda flash_steps,x
    beq :+
    dec flash_steps,x
    bne :+
    lda #SHADE_NORMAL
    jsr set_shade
:   lda drift,x
    MOVE across_low, across_high
    lda climb,x
    MOVE height_low, height_high

    lda closing,x
    bpl :+
    inc depth_high,x
:   sec
    lda depth_low,x
    sbc closing,x
    sta depth_low,x
    bcs :+
    dec depth_high,x
    .assert SHIP_DEPTH = 256, error, "a thing is taken to reach the ship as its high byte becomes 0"
    bne :+
    jsr run_meet
    lda kind,x
    beq done
:   lda depth_high,x
    bne :+
    lda depth_low,x
    cmp #GONE_DEPTH
    bcs :+
    jmp remove_thing
:   jmp run_step
done:
    rts
.endproc

; Makes thing X swell out of the ground in its first steps, which is kinder than popping up. Keeps X.
.proc grow_thing
    lda age,x
    cmp #GROWING_STEPS + 1
    bcs done
    .assert GROWING_STEPS = 16, error, "the age is taken to be in 16ths"
    asl
    asl
    asl
    sta fraction
    ldy kind,x
    lda half_lifts,y
    beq :+
    jsr scale
    sta height_low,x
    tya
    sta height_high,x
    ldy kind,x
:   lda half_radii,y
    jsr scale
    jmp set_radius
done:
    rts

; Word = twice A, times `fraction` 128ths.
scale:
    ldy fraction
    jsr multiply_bytes
    sty reach
    ldy #0
    asl
    rol reach
    asl
    rol reach
    bcc :+
    iny
:   lda reach
    rts
.endproc

; Out: carry set if thing X is less than A from point_x across, and from point_z in height. Keeps X.
.proc is_within_reach
    sta reach
    sec
    lda across_low,x
    sbc point_x
    tay
    lda across_high,x
    sbc point_x+1
    jsr is_short
    bcc done
    lda height_low,x
    sbc point_z
    tay
    lda height_high,x
    sbc point_z+1

; Out: carry set if the signed word in Y (low) and A (high) is shorter than `reach`.
is_short:
    beq is_positive
    cmp #$FF
    bne is_long
    tya
    clc
    adc reach
    rts
is_positive:
    cpy reach
    bcs is_long
    sec
    rts
is_long:
    clc
done:
    rts
.endproc

; Takes a point of health from thing X. At 0 it is scored, and explodes. Keeps X.
.proc damage_thing
    dec health,x
    beq :+
    lda #FLASH_STEPS
    sta flash_steps,x
    lda #SHADE_FLASH
    jsr set_shade
    PLAY Effect::HIT
    rts
:   ldy kind,x
    lda worths,y
    jsr add_score
    jmp explode
.endproc

; Gives the engine everything for a picture.
.proc show_things
    ldx #MAX_OBJECTS - 1
next_slot:
    lda kind,x
    beq :+
    jsr run_show
:   dex
    bpl next_slot
    rts
.endproc

; Out: `point` = thing X's position in the world. Keeps X.
.proc thing_to_point
    lda across_low,x
    sta point_x
    lda across_high,x
    sta point_x+1
    clc
    lda depth_low,x
    adc travelled
    sta point_y
    lda depth_high,x
    adc travelled+1
    sta point_y+1
    lda height_low,x
    sta point_z
    lda height_high,x
    sta point_z+1
    rts
.endproc

; Moves thing X to point_x across and point_z in height. Keeps X.
.proc point_to_thing
    lda point_x
    sta across_low,x
    lda point_x+1
    sta across_high,x
    lda point_z
    sta height_low,x
    lda point_z+1
    sta height_high,x
    rts
.endproc

; Turns the engine's object by thing X's tilt, and places it. Keeps X.
.proc tilt_thing
    SET_POINT 0, 0, 0
    lda tilt,x
    sta point_y+1
    jsr set_angles
    ; falls through
.endproc

; Places the engine's object for thing X. Keeps X.
.proc place_thing
    jsr thing_to_point
    jmp set_position
.endproc

.proc do_nothing
    rts
.endproc
