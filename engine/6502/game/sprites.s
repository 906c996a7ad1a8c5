; Sprites that belong to a picture.
;
; A picture reaches the screen some frames after its hooks ran, so a sprite written straight to
; `sprites` would lead what it marks. These wait in a list until the picture is handed over, and
; then fill `sprites` from its end.

.if HAS_SPRITES

.export sprites, draw_sprite, sprite_attributes

.pushseg
.bss
sprite_attributes: .res 1
listed_sprites:    .res 1
shown_sprites:     .res 1
sprite_x:          .res PICTURE_SPRITES
sprite_y:          .res PICTURE_SPRITES
sprite_tile:       .res PICTURE_SPRITES
sprite_flags:      .res PICTURE_SPRITES
.popseg

; In: A = a tile; X, Y = its top left pixel; sprite_attributes. Keeps X and Y.
; Past PICTURE_SPRITES in a picture, it is dropped.
.proc draw_sprite
    stx scratch
    ldx listed_sprites
    cpx #PICTURE_SPRITES
    bcs full
    inc listed_sprites
    sta sprite_tile,x
    lda scratch
    sta sprite_x,x
    dey                         ; the PPU shows a sprite a line late
    tya
    iny
    sta sprite_y,x
    lda sprite_attributes
    sta sprite_flags,x
full:
    ldx scratch
    rts
.endproc

.endif

.pushseg
.code

; Puts the listed sprites in place of the last picture's, with the first drawn in front.
.proc finish_game_picture
.if HAS_SPRITES
    ldx #0
    ldy listed_sprites
    beq hide
copy:
    txa
    axs #4
    lda sprite_y - 1,y
    sta sprites,x
    lda sprite_tile - 1,y
    sta sprites + 1,x
    lda sprite_flags - 1,y
    sta sprites + 2,x
    lda sprite_x - 1,y
    sta sprites + 3,x
    dey
    bne copy
hide:
    ldy listed_sprites
next_hidden:
    cpy shown_sprites
    bcs done
    lda #$FF
    axs #4
    sta sprites,x
    iny
    bne next_hidden
done:
    lda listed_sprites
    sta shown_sprites
    lda #0
    sta listed_sprites
.endif
    rts
.endproc

.popseg
