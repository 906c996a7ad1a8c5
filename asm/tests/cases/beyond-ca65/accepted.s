;--- negative bytes and inverted masks
    lda #-1                                     ;= A9 FF
    lda #-128                                   ;= A9 80
    and #~1                                     ;= 29 FE
    and #~$80                                   ;= 29 7F
    .word -2                                    ;= FE FF

;--- an outer constant is a constant inside a scope
COUNT = 2
.proc fill
    .res COUNT, 1                               ;= 01 01
.endproc

;--- a scope is named before it is opened
    jmp later::entry                            ;= 4C 03 80
.proc later
entry:
.endproc

;--- unofficial instructions and banks need no ceremony
    lax $10                                     ;= A7 10
    lda #.bank(*)                               ;= A9 07

;--- a macro stands in for an instruction only while the feature is on
.feature ubiquitous_idents +
.macro nop
    .feature ubiquitous_idents -
    nop
    nop
    .feature ubiquitous_idents +
.endmacro
    nop                                         ;= EA EA

;--- octal escapes
.feature string_escapes
    .byte "\101\0\12x"                          ;= 41 00 0A 78

;--- a program may have its own symbol with the name of a processor
    jmp CPU_NONE                                ;= 4C 03 80
CPU_NONE:
