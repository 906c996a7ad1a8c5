; What stands in the way: spires, columns, walls, doors, and arches to fly through.

.include "game.inc"

CRASH_BARS    = 2
ARCH_OPENING  = 110             ; from its middle
ARCH_POINTS   = 100             ; for the first of a chain, twice that for the second, and so on
LONGEST_CHAIN = 5
FALL_AGE      = 36              ; when a column starts to fall
FALL_STEPS    = 42
FALLEN_TILT   = 44

.bss
arch_chain: .res 1              ; how many arches have been flown through since one was missed
solid:      .res 1

.segment "BANK0"

; Each routine takes a thing in X, and keeps X.

step_solid = grow_thing

; Slides from one side of the canyon to the other and back, starting toward the middle.
.proc step_door
    lda age,x
    asl
    clc
    adc age,x
    eor side,x
    jsr sine
    HALVE 3
    adc #0
    sta drift,x
    jmp grow_thing
.endproc

; Topples toward the middle of the canyon, faster and faster. Its model's origin is its foot.
.proc step_faller
    lda age,x
    sec
    sbc #FALL_AGE
    bcs :+
    jmp grow_thing
:   cmp #FALL_STEPS
    bcs done
    tay
    lda tilts,y
    ldy side,x
    bpl :+
    NEGATE
:   sta tilt,x
done:
    rts
tilts:
    .repeat FALL_STEPS, step
        .byte FALLEN_TILT * (step + 1) * (step + 1) / (FALL_STEPS * FALL_STEPS)
    .endrepeat
.endproc

; Out: carry set if the player hit it.
.proc meet_solid
    ; A hit test takes the engine's objects, which are still where the last picture had them.
    jsr run_show
    jsr thing_to_point
    jsr player_to_point
    jsr place_probe
    stx solid
    ldx probe
    ldy solid
    jsr test_parts
    ldx solid
    bcc :+
    lda #CRASH_BARS
    jsr hurt_player
    sec
:   rts
.endproc

.proc meet_arch
    jsr meet_solid
    bcs missed
    lda #ARCH_OPENING
    jsr is_near_player
    bcc missed
    lda shield
    beq missed
    ldy arch_chain
    cpy #LONGEST_CHAIN
    bcs :+
    iny
    sty arch_chain
:   lda #ARCH_POINTS / 10
    jsr add_score
    dey
    bne :-
    PLAY Effect::ARCH
    rts
missed:
    lda #0
    sta arch_chain
    rts
.endproc
