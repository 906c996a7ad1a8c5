; Goes through a pointer whose high byte was never set.

.include "prelude.s"

.proc main
    store variable, 1
    ldy #0
    sta (variable),y    ; breaks the rule
    rts
.endproc
