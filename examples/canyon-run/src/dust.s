; Specks of dust that rush past under the ship, for a sense of speed.
;
; The manifest's `marks` would do this properly, for about 10,000 cycles a picture. These are sprites
; that fly out from the horizon, for a tenth of that, and they move in every frame. They are plain tiles,
; written straight into `sprites`, after all that show_metasprite will use.

.include "game.inc"

SPECKS     = 3
FIRST_DROP = 12                 ; pixels under the horizon
NEAR_DROP  = 32
LAST_DROP  = 54
FIRST_SPRITE = 64 - PICTURE_SPRITES - SPECKS
FAR_TILE   = FIRST_GAME_TILE + 1    ; a tall sprite's odd number chooses the second pattern table
PALETTE    = 3

.bss
; By speck, in pixels from the middle of the view.
speck_across: .res SPECKS
speck_drop:   .res SPECKS
next_lane:    .res 1

.segment "BANK0"

; Where a speck starts. None can reach the side of the view before it reaches the bottom.
lanes: .lobytes -17, 9, 20, -6, 15, -20, 4, -12

.proc reset_dust
    .repeat SPECKS, index
        lda #FIRST_DROP + index * index * 5 + index * 2
        sta speck_drop + index
        lda lanes + index
        sta speck_across + index
    .endrepeat
    lda #SPECKS
    sta next_lane
    rts
.endproc

; One beat, in which each goes an eighth further out.
.proc move_dust
    ldx #SPECKS - 1
next_speck:
    lda speck_across,x
    HALVE 3
    adc speck_across,x
    sta speck_across,x
    lda speck_drop,x
    lsr
    lsr
    lsr
    adc speck_drop,x
    cmp #LAST_DROP
    bcc :+
    inc next_lane
    lda next_lane
    and #%111
    tay
    lda lanes,y
    sta speck_across,x
    lda #FIRST_DROP
:   sta speck_drop,x
    dex
    bpl next_speck
    rts
.endproc

.proc show_dust
    .repeat SPECKS, index
        .scope
            sprite = sprites + 4 * (FIRST_SPRITE + index)
            lda speck_drop + index
            clc
            adc #MIDDLE_Y - 8
            sta sprite
            ldx #FAR_TILE
            cmp #MIDDLE_Y - 8 + NEAR_DROP
            bcc :+
            ldx #FAR_TILE + 2
        :   stx sprite+1
            lda #PALETTE
            sta sprite+2
            lda speck_across + index
            eor #MIDDLE_X
            sta sprite+3
        .endscope
    .endrepeat
    rts
.endproc
