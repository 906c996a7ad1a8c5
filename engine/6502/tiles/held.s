; A game draws its lines before the objects are drawn, and they must end up in front. So in the
; filled styles their tiles are held aside, in a list of their own, and placed last.

; A row of cells, and the horizon, must still find tiles. Lines past this many are placed at once.
MOST_HELD = RING_TILES - RING_GAP - 32 - HORIZON_TILES

held_pages   = tile_rows + PLANE + 256      ; where each tile's cell is
held_columns = tile_rows + PLANE + 2 * 256

.bss
held_tile: .res 1               ; the first, or 0
held_room: .res 1

IN_BANK TILES_BANK

; Takes the game's lines out of the work map, and empties the layer's bounds.
.proc hold_lines
    ldx layer_right
    cpx layer_left
    bcc done
    jsr list_tiles
    ldx #MOST_HELD
    stx held_room
    lda #<hold
    ldx #>hold
    jsr for_each_line_tile
    lda held_room
    bne :+
    jsr merge_lines
:   jmp empty_layer_bounds

hold:
    lda held_room
    beq put_back
    dec held_room
    lda held_tile
    sta tile_links,x
    stx held_tile
    lda picture_cell+1
    sta held_pages,x
    tya
    clc
    adc picture_cell
    sta held_columns,x
done:
    rts
put_back:
    txa
    sta (cell),y
    rts
.endproc

; Puts the held lines on top of the picture. Clobbers all that merge_lines does.
.proc place_held_lines
    lda held_tile
    beq done
    jsr claim_picture_map
    lda #0
    sta picture_cell
    ldx held_tile
next_tile:
    lda tile_links,x
    sta held_tile
    lda held_pages,x
    sta picture_cell+1
    ldy held_columns,x
    tya
    and #OTHER_MAP - 1
    WIDEN picture_left, picture_right
    jsr place_lines
    ldx held_tile
    bne next_tile
    txa
    jmp age_layer
done:
    rts
.endproc
