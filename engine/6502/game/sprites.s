; Sprites that belong to a picture.
;
; A picture reaches the screen some frames after its hooks ran, so a sprite written straight to
; `sprites` would lead what it marks. These wait in a list until the frame before their picture
; shows, and then fill `sprites` from its end.
;
; There are two lists, so that the next picture's can be made meanwhile. They are in the rows of 16
; tiles that the ring does not use, with their entries by turns: entry 2n + 1 is the second's nth.

.if HAS_SPRITES

.export sprites, draw_sprite, sprite_attributes

SPRITE_LIST_TILES = STATUS_TILES + 2 * STATUS_ROWS
.assert FIRST_TILE >= SPRITE_LIST_TILES + PICTURE_SPRITES / 2, error, "these tiles' rows are in use"

.pushseg
.bss
sprite_attributes: .res 1
listed_sprites:    .res 1       ; the next free entry
waiting_sprites:   .res 1       ; the same for the waiting picture, plus LIST_WAITS; or 0
shown_sprites:     .res 1       ; how many are in `sprites`
.popseg

SECOND_LIST = $01
LIST_WAITS  = $80

; Where an entry has each of its bytes, from `pointer`.
ENTRY_Y          = SPRITE_LIST_TILES
ENTRY_TILE       = ENTRY_Y + 4
ENTRY_ATTRIBUTES = ENTRY_Y + 8
ENTRY_X          = ENTRY_Y + 12

; `pointer` = entry Y. Clobbers A.
.macro POINT_AT_SPRITE
    tya
    lsr
    lsr
    ora #>tile_rows
    sta pointer+1
    tya
    and #3
    sta pointer
.endmacro

; In: A = a tile; X, Y = its top left pixel; sprite_attributes. Keeps X and Y.
; Past PICTURE_SPRITES in a picture, it is dropped.
.proc draw_sprite
    OVERLAY scratch
    VARIABLE tile
    VARIABLE row

.if SPRITE_HEIGHT = 16
    ora #1                      ; the second pattern table
.endif
    sta tile
    sty row
    lda listed_sprites
    cmp #2 * PICTURE_SPRITES
    bcs full
    tay
    adc #2
    sta listed_sprites
    POINT_AT_SPRITE
    lda row
    ldy #ENTRY_Y
    sta (pointer),y
    lda tile
    ldy #ENTRY_TILE
    sta (pointer),y
    lda sprite_attributes
    ldy #ENTRY_ATTRIBUTES
    sta (pointer),y
    txa
    ldy #ENTRY_X
    sta (pointer),y
    ldy row
full:
    rts
.endproc

.pushseg
IN_BANK TILES_BANK

; Hands over the list of the picture that is about to wait, unless no sprite is to change.
; Out: Z set if none is. Clobbers A.
.proc submit_sprites
    lda listed_sprites
    lsr
    ora shown_sprites
    beq done
    lda listed_sprites
    ora #LIST_WAITS
    sta waiting_sprites
    and #SECOND_LIST
    eor #SECOND_LIST
    sta listed_sprites
    lda waiting_sprites
done:
    rts
.endproc

; From the NMI: shows the waiting sprites if the next frame is sure to finish their picture's upload.
; The picture does not flip until that is done. Clobbers A, X and Y.
.proc show_sprites_if_due
    lda picture_waiting
    beq done
    lda columns_left
    bne done
    lda sample_top_lines
    sec
    sbc #GAME_ROW_LINES
    jsr count_sure_pairs
    sta upload_lines
    lda border_lines
    jsr count_sure_pairs
    clc
    adc upload_lines
    sbc pairs_left              ; and one more, which going round the ring may cost
    bcc done
    cmp pairs_after_turn
    bcs show_waiting_sprites
done:
    rts

; A = the pairs that `upload` sends in A lines, even if it goes round the ring.
count_sure_pairs:
    ldy #1
    clc
    sbc (column_schedule),y
    bcs :+
    lda #0
:   tay
    lda (pair_schedule),y
    rts
.endproc

; Puts the waiting sprites in place of the last picture's, with the first drawn in front.
; Clobbers A, X and Y. About 100 cycles a sprite.
.proc show_waiting_sprites
    .repeat 2, index
        lda pointer + index
        pha
    .endrepeat
    lda waiting_sprites
    and #<~LIST_WAITS
    sta waiting_sprites
    lsr
    pha
    ldx #0
next_sprite:
    ldy waiting_sprites
    dey
    dey
    bmi hide
    sty waiting_sprites
    POINT_AT_SPRITE
    .repeat 4, index
        dex
        ldy #ENTRY_X - 4 * index
        lda (pointer),y
        sta sprites,x
    .endrepeat
    dec sprites,x               ; the PPU shows a sprite a line late
    jmp next_sprite

hide:
    pla
    ldy shown_sprites
    sta shown_sprites
next_hidden:
    cpy shown_sprites
    beq done
    bcc done
    lda #$FF
    axs #4
    sta sprites,x
    dey
    bpl next_hidden
done:
    lda #0
    sta waiting_sprites
    .repeat 2, index
        pla
        sta pointer + 1 - index
    .endrepeat
    rts
.endproc

.popseg

.endif
