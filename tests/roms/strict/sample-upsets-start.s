; Times the start of rendering from vblank, while a sample steals more than a line's cycles.

.include "prelude.s"

.proc main
    jsr fill_screen
    store $4010, $4F    ; looping, at the highest rate
    store $4012, $FF
    store $4013, 1
    store $4015, $10
next_frame:
    store PPUMASK, 0
    ldy #16
    jsr delay
    store PPUMASK, SHOW_BACKGROUND  ; breaks the rule
    jsr wait_vblank
    jmp next_frame
.endproc
