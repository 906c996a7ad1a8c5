; Sets the low byte of a word, and reads both.

.include "prelude.s"

.proc main
    store variable, 1
    lda variable + $800 ; A mirror of it.
    lda variable + 1    ; breaks the rule
    rts
.endproc
