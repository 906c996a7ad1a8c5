; Turns rendering off in mid-line, at a dot that would be safe if a sprite were not on that line.

.include "prelude.s"

.proc main
    jsr hide_sprites
    jsr fill_screen
    store sprites, 100
    store sprites + 3, 100
    store sprites + 2, 0
next_frame:
    store OAMDMA, >sprites
    store PPUMASK, SHOW_SPRITES
:   bit PPUSTATUS
    bvs :-
:   bit PPUSTATUS       ; until the sprite meets the background
    bvc :-
    store PPUMASK, 0    ; breaks the rule
    jsr wait_vblank
    jmp next_frame
.endproc
