; Pulls a byte that was never pushed.

.include "prelude.s"

.proc main
    ldx #$80
    txs
    pla                 ; breaks the rule
    jmp *
.endproc
