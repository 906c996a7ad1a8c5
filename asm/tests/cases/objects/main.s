; Has each kind of thing that an object file can hold.

.import last, starters, STARTERS
.importzp counter
.export main, LEVELS = 5
.constructor main, 3

.macro wait
    .local again
again:
    bne again
.endmacro

.proc main
    lda #<table
    ldx counter
@loop:
    jsr last
    bne @loop
    wait
    rts
.endproc

.rodata
.align 4
table:
    .res 2
    .word starters, STARTERS, last - 1, -last & $FFFF, last / 3 * 2, last .mod 7 | 8
    .byte >last, ^last, <.bank(last), last > 1, .not last, <.max(last, 1), <(last >> 4), <~last
    .faraddr last
    .dword last ^ 1
    .assert last >= $8000, error, "last is not in ROM"
