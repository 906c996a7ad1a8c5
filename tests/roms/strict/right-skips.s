; Hides instructions in the operand of `bit`, which then reads RAM that nothing wrote.

.include "prelude.s"

.proc main
    .byte $2C
    lda #$05
    .byte $2C
    lda #$60            ; In PRG-RAM, which is not enabled.
    .byte $24
    sec
    nop variable
    lda #0
    beq :+
:   clv
    bvc :+
:   rts
.endproc
