; Fills OAM only once. Rendering keeps it fresh, except through a Dendy's idle lines.

.include "prelude.s"

.proc main
    jsr hide_sprites
    jsr warm_up
    store OAMDMA, >sprites
    store PPUMASK, SHOW_SPRITES     ; breaks the rule
    rts
.endproc
