; Reads from $C000, which is fixed in only one of the MMC3's modes.

.include "prelude.s"

.proc main
    lda $C000           ; breaks the rule
    rts
.endproc
