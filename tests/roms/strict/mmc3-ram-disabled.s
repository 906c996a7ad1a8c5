; Uses PRG-RAM without enabling it.

.include "prelude.s"

.proc main
    store $6000, 1      ; breaks the rule
    rts
.endproc
