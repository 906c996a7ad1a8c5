; Reads the switchable bank before choosing one.

.include "prelude.s"

.proc main
    lda $C000
    lda $8000           ; breaks the rule
    rts
.endproc
