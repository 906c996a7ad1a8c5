;--- unnamed labels may be written with @, and counted with < and >
@:  dex                                         ;= CA
    bne @-                                      ;= D0 FD
    bne :<                                      ;= D0 FB
    bne @>>                                     ;= D0 02
:   bne :>                                      ;= D0 00
@:

;--- bgt leaves cheap locals in reach
.macpack generic
top:
    bgt @out                                    ;= F0 02 B0 01
    inx                                         ;= E8
@out:

;--- setting a variable again leaves cheap locals in reach
count .set 0
top:
    bne @out                                    ;= D0 00
count .set 1
@out:

;--- brk takes a signature
    brk #5                                      ;= 00 05
    brk 6                                       ;= 00 06
    brk                                         ;= 00

;--- the processor's abilities need no package
    .byte .cap(CPU_HAS_BRA8, cpu_has_stz)       ;= 00
    .word CPU_6502X, CPU_ISET_65C02, .version   ;= 06 00 20 00 13 02
.if .cpu & CPU_ISET_6502
    .p02x
.endif
.ifp02x
    nop                                         ;= EA
.endif
.ifpdtv
    nop
.endif

;--- a mask makes an address small
top:
    lda top & $FF                               ;= A5 00
    lda later & 15                              ;= A5 07
    lda top & $FFFF                             ;= AD 00 80
later:

;--- a name in another scope does not take the size of an outer one
size = 1
.scope outer
    .scope inner
        lda outer::size                         ;= AD 34 12
    .endscope
    size = $1234
.endscope

;--- an escape that gives a code skips the character map
.feature string_escapes
.charmap 'A', 1
    .byte "A\x41\a\e\?"                         ;= 01 41 07 1B 3F
    .byte .concat("A", "\X41"), '\n'            ;= 01 41 0A

;--- a define inside a macro may hold .endmacro
.macro prepare
    .define finish .endmacro
.endmacro
    prepare
.macro one
    nop
finish
    one                                         ;= EA
