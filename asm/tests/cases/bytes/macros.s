;--- parameters, locals and early exits
.macro wait count, register
    .local again
    .ifblank count
        .exitmacro
    .endif
again:
    .if .xmatch(register, y)
        dey
    .else
        dex
    .endif
    bne again
.endmacro
    wait
    wait 1                                      ;= CA D0 FD
    wait 1, y                                   ;= 88 D0 FD

;--- a trailing comma gives an empty argument
.macro count first, second,
    .byte .paramcount
.endmacro
    count                                       ;= 00
    count 1,                                    ;= 02
    count {1, 2}                                ;= 01

;--- token functions
.macro load16 source
    .if .match(.left(1, {source}), #)
        lda #<(.right(.tcount({source}) - 1, {source}))
    .else
        lda .mid(0, 9, {source})
    .endif
.endmacro
    load16 #$1234 + 1                           ;= A9 35
    load16 {$1234,x}                            ;= BD 34 12

;--- recursion
.macro down from
    .if from > 0
        .byte from
        down (from - 1)
    .endif
.endmacro
    down 3                                      ;= 03 02 01

;--- defines are text
.define SUM 1 + 2
.define GROUPED() (1 + 2)
.define TWICE(value) value * 2
    .byte SUM * 2, GROUPED * 2                  ;= 05 06
    .byte TWICE 3                               ;= 06
.undefine SUM
SUM = 9
    .byte SUM                                   ;= 09

;--- repeats make names
.repeat 2, row
    .ident(.sprintf("row%d", row)):
    .repeat 2, column
        .byte row * 16 + column
    .endrepeat
.endrepeat                                      ;= 00 01 10 11
    .addr row1                                  ;= 02 80

;--- conditionals
.if 0
    .if nonsense here
    .endif
.elseif 1
    .byte 1                                     ;= 01
.else
    .byte 2
.endif
.ifdef MISSING || OTHER
    .byte 3
.endif
.ifnref unused
    .byte 4                                     ;= 04
.endif

;--- packages
.macpack generic
.macpack longbranch
back: add #1                                    ;= 18 69 01
    sub $10,x                                   ;= 38 F5 10
    jne back                                    ;= D0 F8
    jeq ahead                                   ;= D0 03 4C 0D 80
ahead:
