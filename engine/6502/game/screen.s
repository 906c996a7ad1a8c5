; A game's part of the PPU: the palette, the status rows and sprites.
;
; The palette and each status row are 32 bytes. They are kept as the rows of two tiles that the
; ring does not use, and the NMI sends one of them in each frame in which any has changed.

PALETTE_TILES = SAVE_END_TILE
STATUS_TILES  = PALETTE_TILES + 2
.assert FIRST_TILE >= STATUS_TILES + 2 * STATUS_ROWS, error, "these tiles' rows are in use"

.segment "OAM"
sprites: .res 256

.bss
changed_rows: .res 1            ; bit 0 for the palette, and the next for each status row
rows_to_send: .res 1            ; the same bits, for the NMI
held_rows:    .res 1            ; rows_to_send, while the hooks run

.macro SEND_SPRITES
    lda #0
    sta OAM_ADDRESS
    lda #>sprites
    sta OAM_DMA
.endmacro

.code

; Keeps the NMI from sending a row that a hook has half written.
.proc hold_rows
    lda rows_to_send
    sta held_rows
    lda #0
    sta rows_to_send
    rts
.endproc

; Rows that have waited go first, so that one which changes in every picture starves no other.
.proc release_rows
    lda held_rows
    bne :+
    lda changed_rows
    ldx #0
    stx changed_rows
:   sta rows_to_send
    rts
.endproc

.proc wait_for_rows
    STAGE wait
:   lda rows_to_send
    bne :-
    rts
.endproc

; Sends one changed row. Out: A = the whole scanlines that this added to the time.
.align 128
.proc send_changed_row
    ldx rows_to_send
    .assume not_taken           ; the NMI's own count leaves the row out
    bne :+
    txa
    rts
    .cycles GAME_ROW_LINES * 341 / 3 + 7 - 1, GAME_ROW_LINES * 341 / 3 + 7 + 2
:   txa
    dex
    sax rows_to_send            ; less its lowest bit
    tax
    .assume index 1, (2 << STATUS_ROWS) - 1
    ldy first_changed,x
    .assume index 0, STATUS_ROWS
    lda first_nametable,y
    jsr send_row
    .assume index 0, STATUS_ROWS
    lda second_nametable,y
    jsr send_row
    ldx #17
pad:
    dex
    .loop 17
    bne pad
    lda #GAME_ROW_LINES
    rts
    .endcycles

first_changed:
    .byte 0
    .repeat (2 << STATUS_ROWS) - 1, index
        .byte (index & 1) * (1 + (index >> 1 & 1) * (1 + (index >> 2 & 1) * (1 + (index >> 3 & 1))))
    .endrepeat
first_nametable:
    .byte >PALETTE
    .repeat STATUS_ROWS, row
        .byte >(STATUS_ADDRESS + row * 32)
    .endrepeat
second_nametable:
    .byte >PALETTE
    .repeat STATUS_ROWS, row
        .byte >(STATUS_ADDRESS + row * 32 + $400)
    .endrepeat
addresses_low:
    .byte <PALETTE
    .repeat STATUS_ROWS, row
        .byte <(STATUS_ADDRESS + row * 32)
    .endrepeat

; Sends row Y to the page in A. Keeps Y.
send_row:
    sta PPU_ADDRESS
    .assume index 0, STATUS_ROWS
    lda addresses_low,y
    sta PPU_ADDRESS
    tya
    asl
    tax
    SEND_ROWS 16, PALETTE_TILES
    SEND_ROWS 16, PALETTE_TILES + 1
    rts
.endproc

IN_BANK TILES_BANK

; What set_up_display leaves for a game. Rendering is off.
.proc set_up_game_screen
    lda #$FF
    ldx #0
:   sta sprites,x
    inx
    bne :-

    txa
    ldx #STATUS_TILES + 2 * STATUS_ROWS - 1
:   .repeat 16, row
        sta tile_rows + row * 256,x
    .endrepeat
    dex
    cpx #PALETTE_TILES
    bcs :-

    ; Every palette starts with the same colours: the view's own, dark to light, for sprites, and
    ; the view's in the PPU's order for the background.
    .repeat 16, entry
        lda view_palette + (entry & 3)
        sta tile_rows + entry * 256 + PALETTE_TILES
        lda view_colours + (entry & 3)
        sta tile_rows + entry * 256 + PALETTE_TILES + 1
    .endrepeat
    .repeat 4, entry
        lda view_colours + entry
        sta tile_rows + (STATUS_PALETTE * 4 + entry) * 256 + PALETTE_TILES
    .endrepeat
    lda view_colours
    jsr keep_background
    lda #0
    sta rows_to_send
    lda #1
    sta changed_rows
    rts
.endproc

.code

; Makes A the background colour, and every colour of the borders' palette if there are borders.
.proc keep_background
    sta tile_rows + PALETTE_TILES
    sta tile_rows + PALETTE_TILES + 1
    UNLESS_STILL
    .repeat 3, entry
        sta tile_rows + (BORDER_PALETTE * 4 + 1 + entry) * 256 + PALETTE_TILES
    .endrepeat
    rts
.endproc
