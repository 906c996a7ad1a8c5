; Branches on a flag in RAM that was never set.

.include "prelude.s"

.proc main
    bit variable        ; breaks the rule
    lda #0
    bvs :+
:   rts
.endproc
