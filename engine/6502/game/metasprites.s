; Metasprites: figures that are made of several sprites. See generate/art/mod.rs.
;
; A frame is a list of sprites. Each has its offset across and down from the centre, its tile and its
; attributes. Each scene has its own, since it has its own tiles and palettes.

.export draw_metasprite

FLIPS_ACROSS = $40
FLIPS_DOWN   = $80
BEHIND_BACKGROUND = $20

; Points `pointer` at frame Y. In: carry clear. Out: the same address in X and A.
.macro POINT_AT_FRAME
    ldx scene_index
    lda scene_frames_low,x
    sta pointer
    lda scene_frames_high,x
    sta pointer+1
    lax (pointer),y
    lda pointer
    adc #FRAME_COUNT
    sta pointer
    bcc :+
    inc pointer+1
:   lda (pointer),y
    sta pointer+1
    stx pointer
.endmacro

; Adds a centre to the signed offset in A, or goes to `off_screen` if the sum is no byte. The centre is
; held as a signed distance from the middle of the screen, so that is just when the sum overflows.
.macro ADD_CENTRE centre, off_screen
    clc
    adc centre
    bvs off_screen
    eor #$80
.endmacro

; Stores the pixel in X and Y as such a centre. Out: Y = what A was.
.macro STORE_CENTRE across, down
    pha
    txa
    eor #$80
    sta across
    tya
    eor #$80
    sta down
    pla
    tay
.endmacro

; Negates the offset in A if a flip is set, so that it is to the sprite's other side.
.macro MIRROR flips, unless_flipped, size
    bit flips
    unless_flipped :+
    eor #$FF
    sec
    sbc #size - 1
:
.endmacro

; In: A = a frame; X, Y = its centre; sprite_attributes. About 200 cycles a sprite.
.proc draw_metasprite
    OVERLAY scratch + 2, 6      ; draw_sprite has the first two
    VARIABLE frame, 2
    VARIABLE centre_x
    VARIABLE centre_y
    VARIABLE index
    VARIABLE flips

    STORE_CENTRE centre_x, centre_y
    cpy #FRAME_COUNT
    bcc :+
    rts
:   POINT_AT_FRAME
    sta frame+1
    stx frame
    lda sprite_attributes
    pha
    and #FLIPS_ACROSS | FLIPS_DOWN | BEHIND_BACKGROUND
    sta flips
    ldy #0
next_sprite:
    lda (frame),y
    cmp #END_OF_FRAME
    beq done
    sty index
    MIRROR flips, bvc, 8
    ADD_CENTRE centre_x, passed
    tax
    iny
    lda (frame),y
    MIRROR flips, bpl, SPRITE_HEIGHT
    ADD_CENTRE centre_y, passed
    pha
    iny
    iny
    lda (frame),y
    eor flips
    sta sprite_attributes
    dey
    lda (frame),y
    sta scratch
    pla
    tay
    lda scratch
    jsr draw_sprite
passed:
    lda index
    clc
    adc #4
    tay
    bne next_sprite
done:
    pla
    sta sprite_attributes
    rts
.endproc

.if USES_FRAME_SPRITES

.export show_metasprite, frame_sprite_attributes

FRAME_SPRITE_BYTES = 256 - 4 * PICTURE_SPRITES

.pushseg
.bss
next_frame_sprite: .res 1       ; an index into `sprites`
frame_centre:      .res 2
frame_flips:       .res 1
; A frame hook may interrupt a use of sprite_attributes, so it has its own.
frame_sprite_attributes: .res 1

.segment "CODE_ON_FRAME"
    jsr hide_frame_sprites
.popseg

; Comes before the game's frame hooks.
.proc hide_frame_sprites
    ldx next_frame_sprite
    beq done
:   lda #$FF
    axs #4
    sta sprites,x
    bne :-
    stx next_frame_sprite
done:
    rts
.endproc

; Fills the sprite at index X of `sprites` from the entry at index Y of the frame, and moves both on.
; If it is off the screen, goes to `passed` with Y at the entry's second byte. In: A = its first.
.macro SHOW_SPRITE may_flip, passed
    iny
    .if may_flip
        MIRROR frame_sprite_attributes, bvc, 8
    .endif
    ADD_CENTRE frame_centre, passed
    sta sprites+3,x
    lda (pointer),y
    .if may_flip
        MIRROR frame_sprite_attributes, bpl, SPRITE_HEIGHT
    .endif
    ADD_CENTRE frame_centre+1, passed
    sec
    sbc #1                      ; the PPU shows a sprite a line late
    sta sprites,x
    iny
    lda (pointer),y
    sta sprites+1,x
    iny
    lda (pointer),y
    .if may_flip
        eor frame_flips
    .endif
    sta sprites+2,x
    txa
    axs #<-4
    iny
.endmacro

; Shows the sprites of the frame at `pointer`, and goes to `placed`.
.macro SHOW_SPRITES may_flip, placed
    .local next_sprite, passed
next_sprite:
    lda (pointer),y
    cmp #END_OF_FRAME
    beq placed
    SHOW_SPRITE may_flip, passed
    .assert FRAME_SPRITE_BYTES = $80, error, "the sign is taken to tell when they run out"
    txa
    bpl next_sprite
    bmi placed
passed:
    iny
    iny
    iny
    bne next_sprite
.endmacro

; From a frame hook. In: A = a frame; X, Y = its centre; frame_sprite_attributes.
; About 85 cycles a sprite, or 105 with any attribute.
.proc show_metasprite
    cmp #FRAME_COUNT
    bcs refused
    bit next_frame_sprite
    bpl :+
refused:
    rts
:   STORE_CENTRE frame_centre, frame_centre+1
    ; The picture that this has interrupted needs it again.
    .repeat 2, index
        lda pointer + index
        pha
    .endrepeat
    POINT_AT_FRAME
    ldx next_frame_sprite
    ldy #0
    lda frame_sprite_attributes
    and #FLIPS_ACROSS | FLIPS_DOWN | BEHIND_BACKGROUND
    bne is_flipped
    SHOW_SPRITES 0, placed
placed:
    stx next_frame_sprite
    .repeat 2, index
        pla
        sta pointer + 1 - index
    .endrepeat
    rts

is_flipped:
    sta frame_flips
    SHOW_SPRITES 1, placed
.endproc

.endif
