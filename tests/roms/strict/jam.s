; Runs an opcode that stops the CPU.

.include "prelude.s"

.proc main
    .byte $02           ; breaks the rule
.endproc
