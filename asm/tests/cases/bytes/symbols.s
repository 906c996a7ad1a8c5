;--- every kind of label
top:
@again: bne @again                              ;= D0 FE
:   beq :+                                      ;= F0 02
    bcc :-                                      ;= 90 FC
:   jmp top                                     ;= 4C 00 80
next:
@again: bne @again                              ;= D0 FE

;--- cheap locals end with a scope
.proc first
@spin: bne @spin                                ;= D0 FE
.endproc
@spin: beq @spin                                ;= F0 FE

;--- an inner scope may define a name after using it
value = 1
.scope outer
    .byte value, ::value                        ;= 02 01
    value = 2
.endscope
    .byte outer::value                          ;= 02

;--- sizes
.proc routine
    lda #0                                      ;= A9 00
.endproc
table: .byte 1, 2, 3                            ;= 01 02 03
.scope elsewhere
    .bss
    .res 5
    .code
.endscope
    .byte .sizeof(routine), .sizeof(table), .sizeof(elsewhere) ;= 02 03 05

;--- structs, unions and enums
.struct Point
    xpos .word
    ypos .byte 2
.endstruct
.struct Actor
    kind .byte
    home .tag Point
    .union
        timer .byte
        link  .addr
    .endunion
    .struct Inner
        first .byte
    .endstruct
    last .res 3
.endstruct
.enum Kind
    NONE
    BAT = 5
    RAT
.endenum
    .byte Actor::home + Point::ypos, Actor::link, Actor::last ;= 03 05 08
    .byte Actor::Inner::first, .sizeof(Actor)   ;= 00 0B
    .byte Kind::NONE, Kind::RAT                 ;= 00 06

;--- segments are pushed and popped
.pushseg
.rodata
text: .byte 9
.popseg
    .addr text                                  ;= 02 80 09
