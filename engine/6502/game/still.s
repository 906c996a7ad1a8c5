; A scene that is a still picture: the first nametable shows it, from the first pattern table.
;
; Nothing is drawn, so the cell maps are free. One holds the picture's cells with the text on them, which
; the NMI sends a row at a time, and the other holds them bare.

STILL_ROWS  = 30
shown_cells = cell_maps
bare_cells  = cell_maps + OTHER_MAP
still_rows_changed = cell_maps + STILL_ROWS * 256   ; for each, unless 0

.code

; The main loop of such a scene. A "picture" is complete once all its text has been sent.
.proc show_still
    STAGE game
    jsr advance_time
    jsr run_game
    jsr wait_for_still
.if HAS_SPRITES
    MAP_NOTED_BANK TILES_BANK
    jsr submit_sprites
    beq :+
    jsr show_waiting_sprites
:
.endif
    lda #1
    sta picture_waiting
    jsr wait_for_flip
    lda scene_must_change
    beq show_still
    jmp main_loop
.endproc

IN_BANK GAME_BANK

; Waits until the next NMI can send all the rows that have changed, and readies note_flip.
.proc wait_for_still
    STAGE wait
    .repeat 2, index
        lda picture_time + index
        sta waiting_time + index
    .endrepeat
    lda #0
    sta waiting_is_coarse
count:
    ldy rows_to_send            ; the palette takes as long as a row
    ldx #STILL_ROWS
:   lda still_rows_changed - 1,x
    beq :+
    iny
:   dex
    bne :--
    cpy #refresh_still::ROWS_A_FRAME + 1
    bcs count
    rts
.endproc

; The NMI's part. Vblank has time for the sprites and two rows, or the palette and one.
; Clobbers A, X and Y.
.proc refresh_still
    STAGE upload
    ROWS_A_FRAME = 2
    OVERLAY upload_variables
    VARIABLE row, 2
    VARIABLE rows_left

    lda #0
    sta PPU_MASK
    sta row
.if HAS_SPRITES
    SEND_SPRITES
.endif
    lda #ROWS_A_FRAME
    sta rows_left
    lda rows_to_send
    beq :+
    dec rows_left
    ldy #0
    sty rows_to_send
    lda #>PALETTE
    jsr send_changed_row::send_row
:   ldx #STILL_ROWS
next_row:
    lda still_rows_changed - 1,x
    bne send
sent:
    dex
    bne next_row

start_rendering:
    lda #CTRL_NMI | CTRL_SPRITES
    sta PPU_CTRL
    lda #0
    sta PPU_SCROLL
    sta PPU_SCROLL
    lda #MASK_SHOWN
    sta PPU_MASK
    lda picture_waiting
    beq :+
    jmp note_flip
:   rts

send:
    dex
    txa
    ora #>shown_cells
    sta row+1
    txa
    lsr
    lsr
    lsr
    ora #>NAMETABLES
    sta PPU_ADDRESS
    txa
    .repeat 5
        asl
    .endrepeat
    sta PPU_ADDRESS
    lda #0
    sta still_rows_changed,x
    tay
:   .repeat 8
        lda (row),y
        sta PPU_DATA
        iny
    .endrepeat
    cpy #32
    bne :-
    inx
    dec rows_left
    bne :+
    jmp start_rendering
:   jmp sent
.endproc

; print_char for a still picture. In: A = the tile. Keeps X.
.proc print_on_still
    ldy cursor_row
    cpy #STILL_ROWS
    bcs done
    ldy cursor_column
    cpy #32
    bcs done
    inc cursor_column
    ; The game's own tiles are in the other pattern table.
    cmp #FIRST_GAME_TILE
    bcc :+
    lda #0
:   pha
    lda cursor_row
    jsr point_at_still_row
    pla
    jmp set_still_cell
done:
    rts
.endproc

; clear_status for a still picture. About 25,000 cycles.
.proc clear_still
    ldx #STILL_ROWS - 1
next_row:
    txa
    jsr point_at_still_row
    ldy #31
:   lda #0
    jsr set_still_cell
    dey
    bpl :-
    dex
    bpl next_row
    rts
.endproc

; Points `pointer` at row A of shown_cells, and `divisor` at that of bare_cells. Keeps X and Y.
.proc point_at_still_row
    ora #>cell_maps
    sta pointer+1
    sta divisor+1
    lda #<shown_cells
    sta pointer
    lda #<bare_cells
    sta divisor
    rts
.endproc

; Puts tile A in column Y of that row, or the picture's own if A is 0. Keeps X and Y.
.proc set_still_cell
    cmp #0
    bne :+
    lda (divisor),y
:   cmp (pointer),y
    beq done
    sta (pointer),y
    tya
    pha
    ldy pointer+1
    tya
    sta still_rows_changed - >cell_maps,y
    pla
    tay
done:
    rts
.endproc
