; Counts in PRG-RAM that was never cleared.

.include "prelude.s"

.proc main
    store $A001, $80
    sta $6000
    inc $6000
    inc $6001           ; breaks the rule
    rts
.endproc
