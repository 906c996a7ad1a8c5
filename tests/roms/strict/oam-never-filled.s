; Shows sprites with no DMA.

.include "prelude.s"

.proc main
    jsr warm_up
    store PPUMASK, SHOW_SPRITES     ; breaks the rule
    rts
.endproc
