; Turning objects by the clock.

.code

; Adds `elapsed` times each object's spin to its angles. The scene lists the objects that spin: a
; slot, then three 24-bit angles a frame. A negative slot ends the list.
.proc spin_objects
    step = scratch

    lda elapsed
    beq done
    ldx scene_index
    lda scene_banks,x
    jsr switch_bank
    lda spin_records
    sta pointer
    lda spin_records+1
    sta pointer+1
    ldy #0
next_object:
    lda (pointer),y
    bpl :+
done:
    rts
:   iny
    tax
    lda object_flags,x
    and #OBJECT_SPINS
    bne next_axis
    tya
    clc
    adc #9
    tay
    bne next_object

next_axis:
    .repeat 3, index
        lda (pointer),y
        sta step + index
        iny
    .endrepeat
    lda elapsed
next_bit:
    lsr
    bcc double
    pha
    clc
    .repeat 3, index
        lda object_angles + index * SLOTS,x
        adc step + index
        sta object_angles + index * SLOTS,x
    .endrepeat
    pla
    beq turned
double:
    asl step
    rol step+1
    rol step+2
    jmp next_bit
turned:
    txa
    axs #<-(3 * SLOTS)
    cpx #9 * SLOTS
    bcc next_axis
    bcs next_object
.endproc
