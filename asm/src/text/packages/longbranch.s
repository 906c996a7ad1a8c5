; Branches that reach any address: `jne` for `bne`, and so on.
;
; Each is the plain branch if its target is already known to be close behind,
; and otherwise the opposite branch over a `jmp`.

.macro branch_or_jump__ branch, opposite, target
    .if .const(* - (target)) && (!.match({target}, 0)) && * + 2 - (target) <= 127
        branch target
    .else
        opposite * + 5
        jmp target
    .endif
.endmacro

.macro jeq target
    branch_or_jump__ beq, bne, {target}
.endmacro

.macro jne target
    branch_or_jump__ bne, beq, {target}
.endmacro

.macro jmi target
    branch_or_jump__ bmi, bpl, {target}
.endmacro

.macro jpl target
    branch_or_jump__ bpl, bmi, {target}
.endmacro

.macro jcs target
    branch_or_jump__ bcs, bcc, {target}
.endmacro

.macro jcc target
    branch_or_jump__ bcc, bcs, {target}
.endmacro

.macro jvs target
    branch_or_jump__ bvs, bvc, {target}
.endmacro

.macro jvc target
    branch_or_jump__ bvc, bvs, {target}
.endmacro
