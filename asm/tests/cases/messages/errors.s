;--- several in one run
back: .res 200
    bne back            ;! branch is too far by 74 bytes ... use `beq` to skip over a `jmp`
    lda (pointer),y     ;! `pointer` is not in zero page: it is $0300
    stx $1234,x         ;! the 6502 has no `stx abs,x` ... `stx zp`, `stx zp,y`, `stx abs`
    lda pointre         ;! `pointre` is not defined ... did you mean `pointer`?
    lda #-130           ;! -130 does not fit in a byte
    ldaa #1             ;! not an instruction or a macro ... did you mean `lda`?
    .byet 1             ;! did you mean `.byte`?
    .byte 1 / 0         ;! division by zero
    .byte "open         ;! no closing quote
back:                   ;! `back` is already defined ... (line 1)
.bss
pointer: .res 2

;--- the trail through macros
.macro inner
    lda (1),x           ;! expected `y` ... `inner`, used here (line 5) ... `outer`, used here (line 7)
.endmacro
.macro outer
    inner
.endmacro
    outer

;--- a full area
.zeropage
small: .res 40
large: .res 203         ;! ZP is full: it is 3 bytes over ... `large` 203, `small` 40

;--- a segment with no place
.segment "RODAT"        ;! no segment "RODAT" ... did you mean `RODATA`?
    .byte 1

;--- what is left out is refused by name
.setcpu "65C02"         ;! the processor `65C02` is not supported
.p816                   ;! `.p816` is for another processor
    stz $10             ;! `stz` is a 65C02 or 65816 instruction
    lda f:$123456       ;! 65816 far address
.constructor start, 33  ;! a priority must be from 1 to 32
.byte .cap(CPU_HAS_BRA) ;! a capability ... cpu_has_bra8
.macpack cbm            ;! `cbm` is for another computer

;--- circles
first = second + 1
second = first          ;! `second` is circular
    lda first

;--- things left open
.proc open              ;! this has no `.endproc`
.if 1                   ;! this conditional has no `.endif`

;--- the program's own checks
.assert * < $8000, error, "too late"    ;! too late
.warning "careful"      ;? careful
.import absent
    jsr absent          ;! `absent` is imported, but no file exports it
