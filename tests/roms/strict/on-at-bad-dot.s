; Turns rendering on at one dot after another, until it meets a bad one.

.include "prelude.s"

.proc main
    jsr warm_up
:   store PPUMASK, SHOW_BACKGROUND  ; breaks the rule
    store PPUMASK, 0
    jmp :-
.endproc
