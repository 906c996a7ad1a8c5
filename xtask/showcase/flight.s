; The first scene: a ship weaves through an endless town, and the camera banks after it.
;
; The ship flies toward -Y. Everything else about it is a sine wave of how far it has come, so the
; flight is the same at any picture rate. A building that falls behind is moved ahead again.

.include "polycart.inc"

FLIGHT_SCENE = 0
SHIP         = 0                ; its slot; the town has the others

SPEED        = 450              ; steps a tick
TOWN_LENGTH  = 4096             ; units, and one whole weave from side to side
LEFT_BEHIND  = 512              ; how far past a building the ship is when that is moved
MEAN_HEIGHT  = 250
SHIP_DROP    = 50               ; from the camera's target down to the ship
QUARTER_TURN = $40              ; in an angle's high byte

ON_SCENE take_off
ON_PICTURE fly

.bss
along:       .res 3             ; the ship's Y, in steps
phase:       .res 2             ; an angle
; Each is from -1,016 to 1,016.
sideways:    .res 2             ; toward +X
heading:     .res 2             ; how fast `sideways` falls
height:      .res 2
camera_sway: .res 2             ; the part of camera_theta that follows the heading
angle:       .res 2             ; smooth_sine's own
total:       .res 2

; word = another times a power of two, which may be negative, plus a constant. Keeps X.
.macro SCALE word, source, doublings, constant
    lda source
    sta word
    lda source+1
    .if doublings > 0
        .repeat doublings
            asl word
            rol
        .endrepeat
    .else
        .repeat -(doublings)
            cmp #$80
            ror
            ror word
        .endrepeat
    .endif
    sta word+1
    .ifnblank constant
        ADD word, #<(constant), #>(constant)
    .endif
.endmacro

.macro ADD word, low, high
    clc
    lda word
    adc low
    sta word
    lda word+1
    adc high
    sta word+1
.endmacro

.macro NEGATE word
    sec
    .repeat 2, index
        lda #0
        sbc word + index
        sta word + index
    .endrepeat
.endmacro

; word = the sine of `phase` plus this in its high byte.
.macro WAVE word, offset
    lda #offset
    jsr smooth_sine
    sta word
    sty word+1
.endmacro

.segment "BANK0"

.proc take_off
    lda #0
    sta along
    sta along+1
    sta along+2
    sta camera_sway
    sta camera_sway+1
    rts
.endproc

.proc fly
    lda scene_index
    cmp #FLIGHT_SCENE
    beq :+
    rts
:   jsr advance
    jsr place_ship
    jsr follow_ship
    jmp move_town
.endproc

; Moves `along`, and works out the waves there.
.proc advance
    LOAD_WORD -SPEED
    jsr times_ticks
    clc
    adc along
    sta along
    tya
    adc along+1
    sta along+1
    tya
    bpl :+                      ; no time has passed
    bcs :+
    dec along+2

    ; The height's wave is two towns long: under the gate, and then over it.
:   lda along
    sta phase
    lda along+1
    sta phase+1
    lda along+2
    .assert 2 * TOWN_LENGTH * 256 = $10000 << 5, error, "the shift does not suit the town"
    ldx #5
:   lsr
    ror phase+1
    ror phase
    dex
    bne :-
    WAVE height, 0
    asl phase
    rol phase+1
    WAVE sideways, 0
    WAVE heading, QUARTER_TURN
    rts
.endproc

; `sine` has only 256 steps. Its sum at eight angles, spread over one step, interpolates them.
; In: A = what to add to the high byte of `phase`. Out: word = 1,016 times the sine.
.proc smooth_sine
    clc
    adc phase+1
    sta angle+1
    lda phase
    sta angle
    lda #0
    sta total
    sta total+1
    ldx #8
next_angle:
    lda angle+1
    jsr sine
    cmp #$80
    bcc :+
    dec total+1
    clc
:   adc total
    sta total
    bcc :+
    inc total+1
:   ADD angle, #256 / 8, #0
    dex
    bne next_angle
    lda total
    ldy total+1
    rts
.endproc

; Turns the ship along its path, banked toward the middle, and leaves its position in `point`.
.proc place_ship
    ldx #SHIP
    SET_POINT 0, 0, 0
    SCALE point_y, sideways, 3
    NEGATE point_y
    SCALE point_z, heading, 2
    NEGATE point_z
    jsr set_angles
    SCALE point_x, sideways, -2
    SCALE point_y, along+1, 0
    SCALE point_z, height, -3, MEAN_HEIGHT - SHIP_DROP
    jmp set_position
.endproc

; The camera turns and banks less than the ship does. In: `point` = the ship's position.
.proc follow_ship
    ADD point_z, #<SHIP_DROP, #>SHIP_DROP
    .repeat 3, axis
        SCALE camera_target + axis * 3 + 1, point_x + axis * 2, 0
    .endrepeat
    ; The pad turns the camera too, so the last sway is taken back before the new one is given.
    NEGATE camera_sway
    ADD camera_theta, camera_sway, camera_sway+1
    SCALE camera_sway, heading, 1
    NEGATE camera_sway
    ADD camera_theta, camera_sway, camera_sway+1
    SCALE camera_roll, sideways, 1
    ADD camera_roll, sideways, sideways+1
    jmp orbit_camera
.endproc

; Distances wrap round with the world, so they are compared by their difference.
.proc move_town
    ldx #MAX_OBJECTS - 1
next_building:
    jsr get_position
    lda point_y
    cmp along+1
    lda point_y+1
    sbc along+2
    bmi :+
    cmp #>LEFT_BEHIND
    bcc :+
    ADD point_y, #<-TOWN_LENGTH, #>-TOWN_LENGTH
    jsr set_position
:   dex
    cpx #SHIP
    bne next_building
    rts
.endproc
