;--- zero page is chosen only for what is known to be there
.zeropage
early: .res 2
.code
    lda early + 1                               ;= A5 11
    lda late                                    ;= AD 12 00
    lda z:late                                  ;= A5 12
    lda a:early                                 ;= AD 10 00
    lda early,y                                 ;= B9 10 00
    stx late,y                                  ;= 96 12
    lda <far                                    ;= A5 00
    sta $FF                                     ;= 85 FF
    sta $100                                    ;= 8D 00 01
.zeropage
late: .res 1
.bss
far: .res 1

;--- the distance between absolute labels is absolute
first: nop                                      ;= EA
second:
gap = second - first
    sta second - first                          ;= 8D 01 00
    sta gap + 1                                 ;= 8D 02 00
    sta $101 - $100                             ;= 85 01

;--- labels that cancel leave zero page
.zeropage
copy: .res 2
.code
start: nop                                      ;= EA
patch:
    sta copy + patch - start                    ;= 85 11

;--- a scope that has used a name hides its size from scopes within
.zeropage
speed: .res 1
.code
.proc outer
    lda speed                                   ;= A5 10
    .scope
        lda speed                               ;= AD 10 00
    .endscope
.endproc

;--- an enum's members keep the size of its base
.enum
    BASE = $300
    NEXT
.endenum
    sta NEXT - BASE                             ;= 8D 01 00

;--- align ignores org
    nop                                         ;= EA
.org $10
.align 4, 1                                     ;= 01 01 01
    .word *                                     ;= 13 00

;--- a scope's constant keeps the size that an outer name gave it
base = $10
.proc inner
    offset = base + 4
.endproc
    lda inner::offset                           ;= A5 14

;--- a name for the distance between two labels is absolute
first:
distance = first - first
    lda distance                                ;= AD 00 00
