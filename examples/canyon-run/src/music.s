; The music, in the notation of sound.inc. Each line of notes is one bar.

.include "game.inc"
.include "sound.inc"

.segment "BANK1"

; Lengths, at 150 quarter notes a minute. D is for dotted.
L16 = LENGTH + 6
L8  = LENGTH + 12
L8D = LENGTH + 18
L4  = LENGTH + 24
L4D = LENGTH + 36
L2  = LENGTH + 48
L2D = LENGTH + 72
L1  = LENGTH + 96

; Periods of the noise.
KICK  = 13
SNARE = 7
HAT   = 1

; Plays a phrase once at each of up to eight pitches.
.macro BARS phrase, first, second, third, fourth, fifth, sixth, seventh, eighth
    .ifnblank first
        PHRASE phrase, first
        BARS phrase, second, third, fourth, fifth, sixth, seventh, eighth
    .endif
.endmacro

; By Song: the parts for the two pulses, the triangle and the noise.
songs:
    .word silence, silence, silence, silence
    .word title_lead, title_harmony, title_bass, silence
    .word canyon_lead, canyon_harmony, canyon_bass, driving_drums
    .word city_lead, city_harmony, city_bass, broken_drums
    .word gorge_lead, gorge_harmony, gorge_bass, driving_drums
    .word boss_lead, boss_harmony, boss_bass, broken_drums
    .word victory_lead, victory_harmony, victory_bass, silence
    .word defeat_lead, silence, defeat_bass, silence

silence:
    .byte STOP

; Bars of accompaniment, all on A.
minor:   .byte L8, A3, E4, A4, C5, E4, A4, C5, A4, RETURN
major:   .byte L8, A3, E4, A4, CS5, E4, A4, CS5, A4, RETURN
stabs:   .byte L8, REST, L8D, E4, A4, L8, REST, E4, REST, A4, RETURN
gallop:  .byte L8, A2, L16, A2, A2, L8, A3, A2, A2, L16, A2, A2, L8, E3, A3, RETURN
strut:   .byte L8D, A2, A2, L8, A3, REST, A2, G3, A3, RETURN
octaves: .byte L8, A2, A3, A2, A3, A2, A3, A2, A3, RETURN
grind:   .byte L8, A2, A2, AS2, A2, A2, C3, A2, DS3, RETURN
tolling: .byte L2, A2, E3, RETURN

driving_drums:
    NOISE 0
    .byte L8, KICK, HAT
    NOISE 1
    .byte SNARE
    NOISE 0
    .byte HAT, KICK, KICK
    NOISE 1
    .byte SNARE
    NOISE 0
    .byte L16, HAT, HAT
    REPEAT_FROM driving_drums

broken_drums:
    NOISE 0
    .byte L8D, KICK, L16, KICK
    NOISE 1
    .byte L8, SNARE
    NOISE 0
    .byte L16, HAT, KICK, L8, HAT, KICK
    NOISE 1
    .byte L8D, SNARE, L16, SNARE
    REPEAT_FROM broken_drums

; The title and the ending: D, C, G, D, B flat, C, D, A.
title_lead:
    PULSE 2, 15
    .byte L2, A4, L4, D5, FS5
    .byte L2D, G5, L4, E5
    .byte L4D, D5, L8, B4, L4, D5, G5
    .byte L1, FS5
    .byte L2, F5, L4, D5, F5
    .byte L2, G5, L4, E5, C6
    .byte L2D, A5, L4, FS5
    .byte L1, E5
    REPEAT_FROM title_lead
title_harmony:
    PULSE 0, 2
    BARS major, 5, 3, -2, 5, 1, 3, 5, 0
    REPEAT_FROM title_harmony
title_bass:
    TRIANGLE 31
    BARS tolling, 5, 3, -2, 5, 1, 3, 5, 0
    REPEAT_FROM title_bass

; The canyon: Am, Am, F, G, Am, Am, F, E, and then F, G, C, Am, Dm, F, E, E.
canyon_lead:
    PULSE 1, 9
    .byte L4D, A4, E5, L8, D5, E5
    .byte L4, A5, L8, G5, L4, E5, L8, D5, C5, D5
    .byte L4D, C5, A4, L8, C5, F5
    .byte L4D, D5, L8, B4, L2, G4
    .byte L4D, A4, E5, L8, D5, E5
    .byte L4, A5, L8, B5, L4, C6, L8, B5, A5, G5
    .byte L4D, A5, F5, L8, E5, D5
    .byte L2, E5, L8, REST, E5, FS5, GS5
    .byte L2, A5, L8, REST, F5, G5, A5
    .byte L4D, B5, G5, L4, D5
    .byte L2, G5, L8, REST, E5, G5, C6
    .byte L4D, B5, A5, L4, E5
    .byte L8, F5, E5, D5, L4, A5, L8, F5, E5, D5
    .byte L8, F5, G5, A5, L4, C6, L8, A5, G5, A5
    .byte L2D, B5, L4, A5
    .byte L4, GS5, E5, D5, B4
    REPEAT_FROM canyon_lead
canyon_harmony:
    PULSE 0, 1
    .repeat 2, half
        BARS minor, 0, 0
        BARS major, -4, -2 - 3 * half
    .endrepeat
    BARS major, -4, -2, 3
    BARS minor, 0, 5
    BARS major, -4, -5, -5
    REPEAT_FROM canyon_harmony
canyon_bass:
    TRIANGLE 5
    BARS gallop, 0, 0, -4, -2, 0, 0, -4, -5
    BARS gallop, -4, -2, 3, 0, 5, -4, -5, -5
    REPEAT_FROM canyon_bass

; The city: one riff on D and on G, and an answer over B flat, C, D and A.
city_riff:
    .byte L8, D5, L16, REST, D5, L8, F5, G5, L16, GS5, L8D, A5, L8, F5, D5
    .byte L8D, C6, A5, L8, G5, L16, F5, G5, L8, F5, L4, D5
    .byte RETURN
city_lead:
    PULSE 0, 6
    BARS city_riff, 0, 0, 5, 0
    PULSE 2, 10
    .byte L4D, F5, AS5, L4, D6
    .byte L4D, C6, G5, L4, E5
    .byte L8, F5, E5, D5, E5, L4, F5, A5
    .byte L2, E5, L8, A4, CS5, E5, G5
    REPEAT_FROM city_lead
city_harmony:
    PULSE 1, 1
    BARS stabs, 5, 5, 5, 5, -2, -2, 5, 5
    BARS stabs, 1, 3, 5, 0
    REPEAT_FROM city_harmony
city_bass:
    TRIANGLE 9
    BARS strut, 5, 5, 5, 5, -2, -2, 5, 5
    BARS strut, 1, 3, 5, 0
    REPEAT_FROM city_bass

; The gorge: Em, C, D, Bm, Em, C, Am, B, with a high tune and then a busy one.
gorge_lead:
    PULSE 2, 12
    .byte L4, B5, L8, E6, L4, B5, L8, G5, FS5, G5
    .byte L2, E5, L8, REST, E5, G5, C6
    .byte L4, A5, L8, D6, L4, A5, L8, FS5, E5, FS5
    .byte L2D, D5, L4, FS5
    .byte L4, B5, L8, E6, L4, FS6, L8, G6, FS6, E6
    .byte L4D, C6, G5, L4, E6
    .byte L4D, C6, B5, L4, A5
    .byte L2, B5, DS6
    PULSE 1, 3
    BARS minor_flurry, 7
    BARS major_flurry, 3, 5
    BARS minor_flurry, 2, 7
    BARS major_flurry, 3
    BARS minor_flurry, 0
    BARS major_flurry, 2
    REPEAT_FROM gorge_lead
minor_flurry: .byte L16, A5, E5, C5, E5, L8, A5, B5, L8D, C6, B5, L8, E5, RETURN
major_flurry: .byte L16, A5, E5, CS5, E5, L8, A5, B5, L8D, CS6, B5, L8, E5, RETURN
gorge_harmony:
    PULSE 0, 1
    BARS minor, 7
    BARS major, 3, 5
    BARS minor, 2, 7
    BARS major, 3
    BARS minor, 0
    BARS major, 2
    REPEAT_FROM gorge_harmony
gorge_bass:
    TRIANGLE 8
    BARS octaves, 7, 3, 5, 2, 7, 3, 0, 2
    REPEAT_FROM gorge_bass

; The boss: one figure, which climbs.
boss_figure:
    .byte L8D, A4, AS4, L8, A4, L4, DS5, L8, D5, C5
    .byte L16, A5, REST, A5, REST, L8, GS5, A5, L4, DS5, E5
    .byte RETURN
boss_lead:
    PULSE 1, 7
    BARS boss_figure, 0, 0, 3, 5, 6, 7
    REPEAT_FROM boss_lead
boss_harmony:
    PULSE 0, 4
    BARS boss_figure, -5, -5, -2, 0, 1, 2
    REPEAT_FROM boss_harmony
boss_bass:
    TRIANGLE 9
    BARS grind, 0, 0, 0, 0, 3, 3, 5, 5
    BARS grind, 6, 6, 7, 7
    REPEAT_FROM boss_bass

victory_lead:
    PULSE 1, 15
    .byte L8, D5, A5, FS5, D6, L4, C6, L8, G5, E6
    .byte L1, FS6, STOP
victory_harmony:
    PULSE 2, 15
    .byte L8, A4, FS5, D5, A5, L4, G5, L8, E5, C6
    .byte L1, D6, STOP
victory_bass:
    TRIANGLE 31
    .byte L2, D3, C3, D3, STOP

defeat_lead:
    PULSE 2, 12
    .byte L4, E5, C5, B4, GS4
    .byte L1, A4, STOP
defeat_bass:
    TRIANGLE 31
    .byte L2, F3, E3, A2, STOP
