; MMC3: https://www.nesdev.org/wiki/MMC3
;
;     CPU $6000-$7FFF   8 KiB of PRG-RAM
;     CPU $8000-$9FFF   the first half of the switchable bank, by register 6
;     CPU $A000-$BFFF   its second half, by register 7
;     CPU $C000-$FFFF   the last 16 KiB, fixed
;     PPU $0000-$1FFF   8 KiB of CHR-RAM, mapped straight through by registers 0 to 5
;
; Its scanline IRQ starts forced blank under the view, which gives uploads the bottom border too.

MMC3_SELECT     = $8000
MMC3_DATA       = $8001
MMC3_MIRRORING  = $A000
MMC3_RAM        = $A001
MMC3_IRQ_LATCH  = $C000
MMC3_IRQ_RELOAD = $C001
MMC3_IRQ_OFF    = $E000
MMC3_IRQ_ON     = $E001

; Maps a bank, and notes it only if an interrupt may need to map it again. Clobbers A.
.macro MAP_BANK number
    .if HAS_GAME || USES_BLOCKS
        lda #number
        sta current_bank
    .endif
    .repeat 2, half
        lda #6 + half
        sta MMC3_SELECT
        lda #number * 2 + half
        sta MMC3_DATA
    .endrepeat
.endmacro

; switch_bank in 27 cycles, for where X is free. Clobbers A and X.
.macro SWITCH_BANK_WITH_X
    sta current_bank
    asl
    ldx #6
    stx MMC3_SELECT
    sta MMC3_DATA
    inx
    ora #1
    stx MMC3_SELECT
    sta MMC3_DATA
.endmacro

; Asks for the IRQ at the end of `irq_line`, in constant time. When tiles come from $1000 it can be
; up to two lines early: https://www.nesdev.org/wiki/MMC3
; In: A = the line that is about to be rendered. Clobbers A.
.macro ARM_BORDER_IRQ
    eor #$FF
    sec
    adc irq_line
    sta MMC3_IRQ_LATCH
    sta MMC3_IRQ_RELOAD
    sta MMC3_IRQ_ON
    .if USES_BLOCKS
        lda #1
        sta z:blocks::bands_left
    .endif
.endmacro

; Only the last 8 KiB are sure to be mapped at power-on.
.segment "STARTUP"

; Maps the pattern tables and enables PRG-RAM, at power-on and at Reset.
.proc reset
    sei
    ldx #5
    stx MMC3_IRQ_OFF
    ; Pattern tables are mapped straight through, once.
:   stx MMC3_SELECT
    lda pattern_banks,x
    sta MMC3_DATA
    dex
    bpl :-
    lda #0
    sta MMC3_MIRRORING
    lda #$80
    sta MMC3_RAM
    jmp boot

pattern_banks: .byte 0, 2, 4, 5, 6, 7
.endproc

.code

; Maps bank A. Clobbers A only. An NMI that maps another bank meanwhile puts this one back, and
; leaves register 7 selected, so the writes that are left do no harm.
.proc switch_bank
    sta current_bank
    lda #6
    sta MMC3_SELECT
    lda current_bank
    asl
    sta MMC3_DATA
    lda #7
    sta MMC3_SELECT
    lda current_bank
    sec
    rol
    sta MMC3_DATA
    rts
.endproc

; A cart with `blocks` has its own `irq`, which comes to use_border in the other styles.
.if !USES_BLOCKS
.proc irq
    STAGE upload
    sta MMC3_IRQ_OFF
    pha
    FALLS_INTO use_border
.endproc
.endif

; Turns rendering off under the view and uploads until just before the NMI.
; In: A is on the stack. Returns from the IRQ, with every register as it was.
.proc use_border
    STAGE upload
    lda picture_waiting
    beq done
    lda border_lines
    beq done
    txa
    pha
    tya
    pha
    lda #0
    sta PPU_MASK
    lda border_lines
    ldx border_columns
    jsr upload
.if HAS_SPRITES
    ; Stopping in mid-frame can corrupt a row of OAM, but not until rendering starts again:
    ; https://www.nesdev.org/wiki/Errata. So it starts again here, on the blank
    ; tiles of the top border, and ends with the frame. The NMI's transfer then puts OAM right.
    lda #>NAMETABLES
    sta PPU_ADDRESS
    lda #0
    sta PPU_ADDRESS
    lda #MASK_BACKGROUND
    sta PPU_MASK
.endif
    pla
    tay
    pla
    tax
done:
    pla
    rti
.endproc
