; Fills OAM from a page that was never written.

.include "prelude.s"

.proc main
    jsr warm_up
    store OAMDMA, >sprites          ; breaks the rule
    store PPUMASK, SHOW_SPRITES
    rts
.endproc
