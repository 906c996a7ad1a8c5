; Puts $0D in a nametable, which is fine, and then in the palette.

.include "prelude.s"

.proc main
    jsr warm_up
    store PPUADDR, $3E
    store PPUADDR, $FF
    store PPUDATA, $0D
    sta PPUDATA         ; breaks the rule
    rts
.endproc
