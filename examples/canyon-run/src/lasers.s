; The player's shots, as the world sees them.
;
; A shot follows the line from the camera through the sight, so it hits what the sight was on. It goes
; 256 units in a step, which is the focal length. So in each step it moves across and up by just the
; sight's distance in pixels from the middle of the view, and its depth needs only a high byte.

.include "game.inc"

LASERS      = 2                 ; the first is spent by the time a third is fired
LASER_RANGE = 8                 ; in 256s

.bss
; By shot.
range_flown: .res LASERS        ; its depth in 256s, or 0 if it is spent
shot_across_low:  .res LASERS
shot_across_high: .res LASERS
shot_height_low:  .res LASERS
shot_height_high: .res LASERS
shot_drift:  .res LASERS
shot_climb:  .res LASERS

newest:       .res 1
shot:         .res 1            ; the one that is being moved
laser_across: .res 2            ; and where it is
laser_height: .res 2
laser_depth:  .res 1

.segment "BANK0"

; Adds the signed byte at speed,x to the word at low,x and high,x, and copies that to `copy`.
.macro ADVANCE low, high, speed, copy
    lda speed,x
    EXTEND_SIGN
    clc
    adc low,x
    sta low,x
    sta copy
    tya
    adc high,x
    sta high,x
    sta copy+1
.endmacro

.proc start_lasers
    lda #0
    .repeat LASERS, index
        sta range_flown + index
    .endrepeat
    rts
.endproc

.proc step_lasers
    bit step_deeds
    .assert FIRED = $80, error, "`bit` is taken to test this"
    bpl :+
    jsr fire_laser
:   ldx #LASERS - 1
next_shot:
    lda range_flown,x
    beq :+
    stx shot
    jsr fly_laser
    ldx shot
:   dex
    bpl next_shot
    rts
.endproc

.proc fire_laser
    ldx #UP
    lda step_offset + UP
    jsr find_sight
    pha
    ldx #ACROSS
    lda step_offset + ACROSS
    jsr find_sight
    pha
    lda newest
    eor #1
    sta newest
    tax
    pla
    sta shot_drift,x
    pla
    sta shot_climb,x
    lda camera_across
    sta shot_across_low,x
    lda camera_across+1
    sta shot_across_high,x
    lda camera_height
    sta shot_height_low,x
    lda camera_height+1
    sta shot_height_high,x
    lda #0
    sta range_flown,x
    jmp advance_laser
.endproc

; Moves shot X on by a step. Keeps X.
.proc advance_laser
    ADVANCE shot_across_low, shot_across_high, shot_drift, laser_across
    ADVANCE shot_height_low, shot_height_high, shot_climb, laser_height
    inc range_flown,x
    rts
.endproc

; Moves shot X, which is `shot`, and spends it on the first thing that it meets.
.proc fly_laser
    jsr advance_laser
    lda range_flown,x
    sta laser_depth
    cmp #LASER_RANGE
    bcs spend

    ldx #MAX_OBJECTS - 1
next_thing:
    lda health,x
    beq missed
    ; Things come toward the shot as well, so each is tried in two steps, or some would slip past.
    lda laser_depth
    sec
    sbc depth_high,x
    cmp #2
    bcs missed
    jsr shoot_thing
    bcs spend
missed:
    dex
    bpl next_thing
    rts
spend:
    ldx shot
    lda #0
    sta range_flown,x
    rts
.endproc

; Puts the shot's place in point_x and point_z. Keeps X.
.proc laser_to_point
    lda laser_across
    ldy laser_across+1
    STORE_WORD point_x
    lda laser_height
    ldy laser_height+1
    STORE_WORD point_z
    rts
.endproc

; Out: carry set if the shot hits thing X, which is at its depth. Keeps X.
.proc shoot_thing
    jsr laser_to_point
    ldy kind,x
    cpy #Kind::CORE
    bne :+
    jmp shoot_boss
:   lda half_widths,y
    jsr is_within_reach
    bcc :+
    jsr damage_thing
    sec
:   rts
.endproc
