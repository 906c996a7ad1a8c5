; Sprites that belong to a picture.
;
; A picture reaches the screen some frames after its hooks ran, so a sprite written straight to
; `sprites` would lead what it marks. These wait in a list until the picture is handed over, and
; then fill `sprites` from its end. The list is in the rows of eight tiles that the ring does not
; use, with two sprites to a row.

.if HAS_SPRITES

.export sprites, draw_sprite, sprite_attributes

SPRITE_LIST_TILES = STATUS_TILES + 2 * STATUS_ROWS
.assert FIRST_TILE >= SPRITE_LIST_TILES + PICTURE_SPRITES / 4, error, "these tiles' rows are in use"

.pushseg
.bss
sprite_attributes: .res 1
listed_sprites:    .res 1
shown_sprites:     .res 1
sprites_are_changing: .res 1
.popseg

; `pointer` = the list's entry A. Clobbers A.
.macro POINT_AT_SPRITE
    lsr
    ora #>tile_rows
    sta pointer+1
    lda #SPRITE_LIST_TILES
    bcc :+
    lda #SPRITE_LIST_TILES + 4
:   sta pointer
.endmacro

; In: A = a tile; X, Y = its top left pixel; sprite_attributes. Keeps X and Y.
; Past PICTURE_SPRITES in a picture, it is dropped.
.proc draw_sprite
    OVERLAY scratch
    VARIABLE tile
    VARIABLE row

    sta tile
    lda listed_sprites
    cmp #PICTURE_SPRITES
    bcs full
    inc listed_sprites
    POINT_AT_SPRITE
    sty row
    dey                         ; the PPU shows a sprite a line late
    tya
    ldy #0
    sta (pointer),y
    iny
    lda tile
    sta (pointer),y
    iny
    lda sprite_attributes
    sta (pointer),y
    iny
    txa
    sta (pointer),y
    ldy row
full:
    rts
.endproc

.pushseg
IN_BANK TILES_BANK

; Puts the listed sprites in place of the last picture's, with the first drawn in front.
.proc show_listed_sprites
    OVERLAY scratch
    VARIABLE count

    ldx #0
    lda listed_sprites
    sta count
    beq hide
next_sprite:
    dec listed_sprites
    lda listed_sprites
    POINT_AT_SPRITE
    ldy #3
    .repeat 4
        dex
        lda (pointer),y
        sta sprites,x
        dey
    .endrepeat
    lda listed_sprites
    bne next_sprite
hide:
    ldy count
next_hidden:
    cpy shown_sprites
    bcs done
    lda #$FF
    axs #4
    sta sprites,x
    iny
    bne next_hidden
done:
    lda count
    sta shown_sprites
    rts
.endproc

.popseg

.endif
