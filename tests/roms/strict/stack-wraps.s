; Calls itself for ever.

.include "prelude.s"

.proc main
    jsr main            ; breaks the rule
.endproc
