; Switchable banks are 16 KiB at $8000 on every board. Interrupts run from the fixed bank.

.macro IN_BANK number
    .segment .sprintf("BANK%d", number)
.endmacro

; Calls a routine in a switchable bank from the fixed one, and maps the earlier bank again.
; X and Y go in and come out; A and the flags do neither.
.macro FAR_CALL bank, routine
    lda current_bank
    pha
    lda #bank
    jsr switch_bank
    jsr routine
    pla
    jsr switch_bank
.endmacro
