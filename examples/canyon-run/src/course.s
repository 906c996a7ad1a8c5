; Plays the list of events in level.s.

.include "game.inc"

.zeropage
event: .res 2                   ; the next

.bss
event_wait: .res 1              ; steps until it is due
route_mark: .res 1              ; how far the flight has come, from 0 to 7
mark_wait:  .res 2              ; steps until that goes up

.segment "BANK0"

; The word at low,x and high,x = four times the signed byte in A.
.macro QUADRUPLE low, high
    EXTEND_SIGN
    sta low,x
    tya
    .repeat 2
        asl low,x
        rol
    .endrepeat
    sta high,x
.endmacro

.proc start_course
    LOAD_WORD level
    STORE_WORD event
    lda #0
    sta route_mark
    sta event_wait
    jsr reset_mark_wait
    jmp run_events
.endproc

.proc reset_mark_wait
    LOAD_WORD LEVEL_STEPS / 8
    STORE_WORD mark_wait
    rts
.endproc

.proc step_course
    lda event_wait
    bne :+
    rts                         ; the last event has come
:   lda mark_wait
    bne :+
    dec mark_wait+1
    bpl :+
    inc route_mark
    jsr reset_mark_wait
:   dec mark_wait
    dec event_wait
    beq run_events
    rts
.endproc

; Runs events up to one that has a wait after it, or the last.
.proc run_events
    ldy #Event::wait
    lda (event),y
    sta event_wait
    ldy #Event::action
    lda (event),y
    cmp #Action::ZONE
    bcc is_thing
    beq is_zone
    cmp #Action::WARNING
    bcc is_banner
    beq is_warning
    jmp start_boss
is_thing:
    jsr add_thing
    jmp next
is_zone:
    ldy #Event::across
    lda (event),y
    jsr enter_zone
    jmp next
is_banner:
    ldy #Event::across
    lda (event),y
    pha
    iny
    lda (event),y
    tay
    pla
    ldx state
    cpx #State::LOST
    beq next
    jsr show_banner
    jmp next
is_warning:
    jsr warn_of_boss
next:
    clc
    lda event
    adc #.sizeof(Event)
    sta event
    bcc :+
    inc event+1
:   lda event_wait
    beq run_events
    rts
.endproc

; In: A = a kind.
.proc add_thing
    jsr create_thing
    bcc done
    ldy #Event::across
    lda (event),y
    QUADRUPLE across_low, across_high
    and #$80
    eor #$80
    sta side,x
    ldy #Event::height
    lda (event),y
    QUADRUPLE height_low, height_high
done:
    rts
.endproc
