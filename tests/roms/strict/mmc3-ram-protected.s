; Writes to PRG-RAM that is enabled for reading only.

.include "prelude.s"

.proc main
    store $A001, $C0
    store $6000, 1      ; breaks the rule
    rts
.endproc
