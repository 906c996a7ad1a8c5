; With the background at $1000, turns rendering off straight under the last line that it wants.

.include "prelude.s"

.proc main
    jsr fill_screen
    store $4017, $40
    store PPUCTRL, $10
next_frame:
    store PPUMASK, SHOW_BACKGROUND
    store $C000, 100
    sta $C001
    sta $E001
    cli
    jmp *
irq:
    sta $E000
    store PPUMASK, 0    ; breaks the rule
    jsr wait_vblank
    jmp next_frame
.endproc

irq = main::irq
