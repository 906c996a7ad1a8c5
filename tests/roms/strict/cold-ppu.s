; Waits for one vblank where two are needed.

.include "prelude.s"

.proc main
    bit PPUSTATUS
    jsr wait_vblank
    store PPUADDR, $3F  ; breaks the rule
    rts
.endproc
