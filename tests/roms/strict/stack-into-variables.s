; Pushes one byte more than the variables in the stack page leave room for.

.include "prelude.s"

.proc main
    ldx #62
:   pha
    dex
    bne :-
    pha                 ; breaks the rule
    jmp *
.endproc

.segment "STACK_PAGE"
buffer: .res 192
