; Fills OAM, then leaves rendering off for a frame.

.include "prelude.s"

.proc main
    jsr hide_sprites
    jsr warm_up
    store OAMDMA, >sprites
    jsr wait_vblank
    store PPUMASK, SHOW_SPRITES     ; breaks the rule
    rts
.endproc
