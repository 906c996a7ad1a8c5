; A correct start for any board. Each ROM beside this one breaks one rule, or comes close to it.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMDATA   = $2004
PPUADDR   = $2006
PPUDATA   = $2007
OAMDMA    = $4014

SHOW_BACKGROUND = $08
SHOW_SPRITES    = $18

.macro store address, value
    lda #value
    sta address
.endmacro

.macro store_mmc1 address, value
    lda #value
    .repeat 5
        sta address
        lsr a
    .endrepeat
.endmacro

.zeropage
variable: .res 2

.segment "OAM"
sprites: .res 256

; Only the end of the ROM is sure to be in place at power-on.
.segment "STARTUP"

.proc reset
    sei
    ldx #$FF
    txs
    inx
    stx PPUCTRL         ; Zero is allowed before the PPU is warm.
    stx PPUMASK
    jsr main
    jmp *
.endproc

.proc warm_up
    bit PPUSTATUS
    jsr wait_vblank
    jmp wait_vblank
.endproc

.proc wait_vblank
:   bit PPUSTATUS
    bpl :-
    rts
.endproc

.proc hide_sprites
    ldx #0
    lda #$FF
:   sta sprites,x
    inx
    bne :-
    rts
.endproc

; Takes about 1,286 cycles for each of Y.
.proc delay
    ldx #0
:   dex
    bne :-
    dey
    bne :-
    rts
.endproc

; Warms up, and makes every pixel of every tile white. Returns early in vblank.
.proc fill_screen
    jsr warm_up
    store PPUADDR, 0
    sta PPUADDR
    ldy #$20
    tax
    lda #$FF
:   sta PPUDATA
    inx
    bne :-
    dey
    bne :-
    store PPUADDR, $3F
    stx PPUADDR
    ldx #8
:   store PPUDATA, $0F
    lda #$30
    .repeat 3
        sta PPUDATA
    .endrepeat
    dex
    bne :-
    stx PPUADDR
    stx PPUADDR
    bit PPUSTATUS
    jmp wait_vblank
.endproc
