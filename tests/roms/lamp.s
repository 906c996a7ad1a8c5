; Fills the screen with a colour that A steps through, and counts frames and presses.

.include "strict/prelude.s"

FIRST_COLOUR = $21

.zeropage
frames:  .res 2
pads:    .res 2
presses: .res 1

.segment "STARTUP"

.proc main
    jsr warm_up
    lda #0
    sta frames
    sta frames + 1
    sta pads
    sta pads + 1
    sta presses
    bit PPUSTATUS
    store PPUCTRL, $80
    rts
.endproc

.proc nmi
    lda pads
    pha
    jsr read_pads
    pla
    eor #$FF
    and pads
    bpl :+
    inc presses
:   jsr show_colour
    inc frames
    bne :+
    inc frames + 1
:   rti
.endproc

.proc read_pads
    store $4016, 1
    store $4016, 0
    ldx #8
:   lda $4016
    lsr a
    rol pads
    lda $4017
    lsr a
    rol pads + 1
    dex
    bne :-
    rts
.endproc

.proc show_colour
    store PPUADDR, $3F
    store PPUADDR, $00
    lda presses
    and #7
    clc
    adc #FIRST_COLOUR
    sta PPUDATA
    store PPUADDR, 0
    sta PPUADDR
    rts
.endproc
