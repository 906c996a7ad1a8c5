; Everything in space but the player. The game's arrays are indexed by the engine's slots.

.include "game.inc"

.zeropage
updater: .res 2

.bss
kind:   .res MAX_OBJECTS
health: .res MAX_OBJECTS
census: .res Kind::COUNT        ; how many there were of each kind, at the last update

spread:      .res 1
spread_mask: .res 1

.segment "BANK0"

; By kind.
models:    .byte NO_MODEL, MODEL_RAIDER, MODEL_LANCER, MODEL_ROCK, MODEL_CELL, NO_MODEL, MODEL_BURST
radii:     .byte 0, 110, 110, 140, 70, 16, 60
strengths: .byte 0, 2, 3, 3, 0, 0, 0
.define UPDATERS 0, fly_raider, fly_raider, update_rock, update_cell, fly_bolt, grow_burst
updaters_low:  .lobytes UPDATERS
updaters_high: .hibytes UPDATERS

.proc clear_things
    lda #Kind::NOTHING
    ldx #MAX_OBJECTS - 1
:   sta kind,x
    dex
    bpl :-
    ; falls through
.endproc

.proc take_census
    lda #0
    ldx #Kind::COUNT - 1
:   sta census,x
    dex
    bpl :-
    ldy #MAX_OBJECTS - 1
:   ldx kind,y
    inc census,x
    dey
    bpl :-
    rts
.endproc

; In: A = a kind. Out: carry set and X = its slot, or carry clear if there is no room.
.proc create_thing
    pha
    lda #NO_MODEL
    jsr create_object
    pla
    bcc :+
    jsr become
    sec
:   rts
.endproc

; Makes thing X one of kind A, in the same place.
.proc become
    sta kind,x
    tay
    lda models,y
    sta object_model,x
    lda strengths,y
    sta health,x
    lda radii,y
    ldy #0
    jmp set_radius
.endproc

.proc remove_thing
    lda #Kind::NOTHING
    sta kind,x
    jmp remove_object
.endproc

; Each updater takes its thing's slot in X, and keeps it.
.proc update_things
    jsr tumble_rocks
    ldx #MAX_OBJECTS - 1
next_slot:
    ldy kind,x
    beq :+
    jsr update
:   dex
    bpl next_slot
    jmp take_census

update:
    lda updaters_low,y
    sta updater
    lda updaters_high,y
    sta updater+1
    jmp (updater)
.endproc

; Puts thing X far ahead of the player, facing the same way.
; In: A = how far it may stray along each axis, in 256s: 0, 1, 2 or 4.
.proc place_ahead
    DISTANCE = 2600

    sta spread
    ldy #CAMERA
    jsr copy_pose
    LOAD_WORD DISTANCE
    jsr jump_forward
    lda spread
    beq done
    asl
    sbc #0                      ; less 1, since carry is clear
    sta spread_mask
    jsr get_position
    ldy #4                      ; point_z, then point_y and point_x
next_axis:
    jsr random
    and spread_mask
    sec
    sbc spread
    clc
    adc point_x+1,y
    sta point_x+1,y
    jsr random
    sta point_x,y
    dey
    dey
    bpl next_axis
    jmp set_position
done:
    rts
.endproc
