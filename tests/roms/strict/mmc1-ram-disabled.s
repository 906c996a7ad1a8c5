; Enables PRG-RAM at the MMC1, but leaves SNROM's second switch as it was.

.include "prelude.s"

.proc main
    store $8000, $80
    store_mmc1 $E000, 0
    store $6000, 1      ; breaks the rule
    store_mmc1 $A000, 0
    rts
.endproc
