; What cc65's code expects of the machine: its zero page, a stack of its own, and a start-up.
; The rest of its runtime comes from its library.

FRAME_STACK_BYTES = 64

; These take the place of the library's, so that they can be saved as one block.
.zeropage
c_sp:    .res 2                 ; C's stack pointer. The stack grows downward.
sreg:    .res 2                 ; the high half of a `long`
regsave: .res 4
ptr1:    .res 2
ptr2:    .res 2
ptr3:    .res 2
ptr4:    .res 2
tmp1:    .res 1
tmp2:    .res 1
tmp3:    .res 1
tmp4:    .res 1
C_REGISTER_BYTES = * - c_sp
regbank: .res 6                 ; `register` variables, which each function saves for itself

.exportzp c_sp, sreg, regsave, regbank, ptr1, ptr2, ptr3, ptr4, tmp1, tmp2, tmp3, tmp4
.exportzp sp := c_sp            ; its name in cc65 2.19

.bss
c_stack:           .res C_STACK_BYTES
c_frame_stack:     .res FRAME_STACK_BYTES
saved_c_registers: .res C_REGISTER_BYTES + 2
jmpvec:            .res 3       ; a `jmp`, which C rewrites to call through a pointer

.export jmpvec, call_far_from_c

.macro START_C_STACK stack
    lda #<(stack + .sizeof(stack))
    sta c_sp
    lda #>(stack + .sizeof(stack))
    sta c_sp+1
.endmacro

IN_BANK GAME_BANK

; Readies C before the first hook, and runs the library's constructors. Clobbers A, X and Y.
.proc start_c
    .import __CONSTRUCTOR_TABLE__, __CONSTRUCTOR_COUNT__
    JMP_OPCODE = $4C

    START_C_STACK c_stack
    lda #JMP_OPCODE
    sta jmpvec
    ldx #<(__CONSTRUCTOR_COUNT__ * 2)
    beq done
next_constructor:
    lda __CONSTRUCTOR_TABLE__ - 2,x
    sta jmpvec+1
    lda __CONSTRUCTOR_TABLE__ - 1,x
    sta jmpvec+2
    txa
    pha
    jsr jmpvec
    pla
    tax
    dex
    dex
    bne next_constructor
done:
    rts
.endproc

; Calls the frame hooks, and leaves C's registers as the interrupted code had them. That code may
; have been halfway through moving c_sp, so the hooks get another stack. Clobbers A, X and Y.
; About 330 cycles more than the hooks.
.proc frame_hooks_beside_c
    .repeat C_REGISTER_BYTES, index
        lda c_sp + index
        sta saved_c_registers + index
    .endrepeat
    .repeat 2, index
        lda jmpvec + 1 + index
        sta saved_c_registers + C_REGISTER_BYTES + index
    .endrepeat
    START_C_STACK c_frame_stack
    jsr frame_hooks
    .repeat C_REGISTER_BYTES, index
        lda saved_c_registers + index
        sta c_sp + index
    .endrepeat
    .repeat 2, index
        lda saved_c_registers + C_REGISTER_BYTES + index
        sta jmpvec + 1 + index
    .endrepeat
    rts
.endproc

.code

; Calls a function in another bank. The linker sends each such call to a stub that comes here:
;
;     jsr call_far_from_c
;     .addr function
;     .byte bank
;
; It returns to the stub's caller. A, X and Y go both ways. Clobbers ptr1, tmp1, tmp2 and jmpvec,
; which C keeps nothing in across a call.
.proc call_far_from_c
    sta tmp1
    sty tmp2
    pla
    sta ptr1
    pla
    sta ptr1+1
    lda current_bank
    pha
    ldy #1
    lda (ptr1),y
    sta jmpvec+1
    iny
    lda (ptr1),y
    sta jmpvec+2
    iny
    lda (ptr1),y
    jsr switch_bank
    lda tmp1
    ldy tmp2
    jsr jmpvec
    jmp far_return
.endproc
