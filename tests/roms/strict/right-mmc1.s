; Sets the MMC1 up, and then uses its RAM and its bank.

.include "prelude.s"

.proc main
    store $8000, $80
    store_mmc1 $A000, 0
    store_mmc1 $E000, 0
    lda $8000
    sta $6000
    inc $6000
    rts
.endproc
