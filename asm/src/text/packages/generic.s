; Adding and subtracting without the carry, and branches named for unsigned comparisons.

.macro add operand, index
    clc
    .ifblank index
        adc operand
    .else
        adc operand, index
    .endif
.endmacro

.macro sub operand, index
    sec
    .ifblank index
        sbc operand
    .else
        sbc operand, index
    .endif
.endmacro

.macro bge target
    bcs target
.endmacro

.macro blt target
    bcc target
.endmacro

.macro bgt target
    beq * + 4
    bcs target
.endmacro

.macro ble target
    beq target
    bcc target
.endmacro

.macro bnz target
    bne target
.endmacro

.macro bze target
    beq target
.endmacro
