; The sound effects, in the notation of sound.inc.

.include "game.inc"
.include "sound.inc"

.segment "BANK1"

; For the APU's sweep unit.
FALLS_FAST = $82
FALLS      = $93

; By Effect.
.define EFFECTS laser, bolt, clang, arch, repair, alarm, hit, spin, blast, hurt
effects_low:  .lobytes EFFECTS
effects_high: .hibytes EFFECTS

laser:
    PULSE 1, 1, FALLS_FAST
    .byte LENGTH + 5, A6, STOP
bolt:
    PULSE 0, 3, FALLS
    .byte LENGTH + 10, D5, STOP
clang:
    PULSE 0, 1
    .byte LENGTH + 2, FS7, LENGTH + 5, C7, STOP
arch:
    PULSE 2, 4
    .byte LENGTH + 4, E6, A6, LENGTH + 12, E7, STOP
repair:
    PULSE 2, 4
    .byte LENGTH + 3, A5, CS6, E6, A6, CS7, LENGTH + 14, E7, STOP
alarm:
    PULSE 1, 8
    .byte LENGTH + 18, B5, F5, B5, F5, B5, F5, STOP
hit:
    NOISE 0
    .byte LENGTH + 4, 5, STOP
spin:
    NOISE 3
    .byte LENGTH + 3, 9, 7, 5, 4, 3, LENGTH + 8, 2, STOP
blast:
    NOISE 7
    .byte LENGTH + 3, 8, 11, LENGTH + 20, 13, STOP
hurt:
    NOISE 9
    .byte LENGTH + 2, 6, 14, 8, 15, LENGTH + 24, 14, STOP
