; Starts the DMA 2,572 cycles into vblank: too late to finish, even on PAL.

.include "prelude.s"

.proc main
    jsr hide_sprites
    jsr warm_up
    store PPUMASK, SHOW_BACKGROUND
    ldy #2
    jsr delay
    store OAMDMA, >sprites          ; breaks the rule
    store PPUMASK, SHOW_SPRITES
    rts
.endproc
