; Asks for an IRQ on every line.

.include "prelude.s"

.proc main
    store $C000, 0
    sta $E001           ; breaks the rule
    rts
.endproc
