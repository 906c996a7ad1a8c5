; Getting the PPU and the cell maps ready for a scene. Rendering is off throughout.

IN_BANK TILES_BANK

; Loads the fixed tiles, attributes and palette, and starts with empty pictures. It takes a few frames.
; Clobbers A, X, Y, scratch and `pointer`.
.proc set_up_display
    jsr clear_video_memory
    lda #>NAMETABLES + $03
    jsr load_attributes
    lda #>NAMETABLES + $07
    jsr load_attributes
    lda #$00
    jsr load_fixed_tiles
    lda #$10
    jsr load_fixed_tiles
    jsr clear_cell_maps
.if HAS_GAME
    jsr set_up_game_screen
.endif

    lda #FIRST_TILE
    sta ring_tile
    lda #$80
    sta tiles_are_listed        ; so that the first picture links them
    sta is_sharing
    sta picture_was_full
    asl
    sta pictures_to_rest
    ldx #2
:   lda #$FF
    sta picture_left,x
    lda #0
    sta picture_right,x
    dex
    bpl :-
    .repeat 2, index
        lda view_column_schedule + index
        sta column_schedule + index
        lda view_pair_schedule + index
        sta pair_schedule + index
    .endrepeat

    ; Outside vblank, each colour would show as it was written.
    jsr wait_for_frame
    lda #>PALETTE
    sta PPU_ADDRESS
    ldx #0
    stx PPU_ADDRESS
:   lda view_palette,x
    sta PPU_DATA
    inx
    cpx #4
    bne :-
    lda view_palette
:   sta PPU_DATA
    inx
    cpx #16
    bne :-
    lda #0
    sta PPU_ADDRESS
    sta PPU_ADDRESS
    rts
.endproc

; Zeroes both pattern tables and both nametables. `wire` relies on the planes it never sends being
; clear. Clobbers A, X and Y.
.proc clear_video_memory
    bit PPU_STATUS
    lda #0
    sta PPU_ADDRESS
    sta PPU_ADDRESS
    ldy #>(NAMETABLES + $800)
    tax
:   .repeat 8
        sta PPU_DATA
    .endrepeat
    inx
    cpx #256 / 8
    bne :-
    tax
    dey
    bne :-
    rts
.endproc

; Gives the view, the status rows and the borders their palettes.
; In: A = the high byte of the address of a nametable's attributes. Clobbers A, X and Y.
.proc load_attributes
    sta PPU_ADDRESS
    lda #$C0
    sta PPU_ADDRESS
    ldx #0
next_row:
    lda view_attributes,x
    ldy #8
:   sta PPU_DATA
    dey
    bne :-
    inx
    cpx #8
    bne next_row
    rts
.endproc

; Loads the style's set of fixed tiles.
; In: A = the high byte of a pattern table's address. Clobbers A, X and Y.
.proc load_fixed_tiles
    sta PPU_ADDRESS
    lda #0
    sta PPU_ADDRESS
    ldx fixed_set
    ldy #FIXED_TILES
next_fixed_tile:
    .repeat 16, row
        lda fixed_rows + row * FIXED_STRIDE,x
        sta PPU_DATA
    .endrepeat
    inx
    dey
    bne next_fixed_tile
    rts
.endproc

; Empties the cells of the view, and sets those above and below it. Clobbers A, X, Y, scratch and
; `pointer`.
.proc clear_cell_maps
    OVERLAY scratch
    VARIABLE work_tile
    VARIABLE picture_tile

    ldy #0
    sty work_map
    sty pointer
    ldx #>cell_maps
next_row:
    stx pointer+1
    lda #TRASH_TILE
    tay
    cpx view_end_page
    bcs hidden
    cpx view_top_page
    bcs empty
hidden:
    ldx style                   ; the filler has arrays in the picture map's hidden rows
    beq fill
    ldy #0
    beq fill
empty:
    lda #0
    tay
fill:
    sta work_tile
    sty picture_tile
    ldy #2 * OTHER_MAP - 1
    lda picture_tile
:   sta (pointer),y
    dey
    cpy #OTHER_MAP
    bcs :-
    lda work_tile
:   sta (pointer),y
    dey
    bpl :-
    ldx pointer+1
    inx
    cpx #>cell_maps + 32
    bne next_row
.if USES_FILL
    lda style
    beq :+
    lda view_top_page
    sta window_top
    lda view_end_page
    sta window_end
:
.endif
    rts
.endproc
