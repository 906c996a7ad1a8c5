; Giving out tiles.
;
; Tiles from FIRST_TILE to END_TILE are a ring. A picture takes the run that follows the last
; picture's, so it can be drawn while that one is still being uploaded.

RING_TILES = END_TILE - FIRST_TILE

.bss
picture_first:   .res 1         ; the picture's first tile
ring_end:        .res 1         ; where it left off, if it has gone round to FIRST_TILE
uncovered_tile:  .res 1         ; unless 0, lines have left plane 1 undefined from here to next_tile
first_unshared:  .res 1         ; a tile below this may be in several cells
tiles_wanted:    .res 1
oldest_tile:     .res 1         ; the first that is still needed
pairs_to_upload: .res 1         ; pairs_left, when oldest_tile was found
picture_is_coarse: .res 1
picture_is_merged: .res 1       ; the picture map has been cleared, and belongs to this picture

.code

.proc begin_picture
    ; The limit that find_free_tiles would set, while all of the last picture is still to be sent:
    ; one before its first tile, or END_TILE + 1.
    ldx picture_first
    lda next_tile
    cmp picture_first
    bcc :+
    ldx #<(END_TILE + 2)
:   dex
    stx tile_limit
    sta picture_first
    sta uncovered_tile
    lda #0
    sta free_tile
    sta picture_is_coarse
    sta picture_is_merged
    lda #FIRST_TILE
    sta first_unshared
    jmp empty_layer_bounds
.endproc

; X = a tile with undefined rows. Keeps Y. Other tiles may be renumbered.
.proc take_tile
    ldx free_tile
    beq :+
    lda tile_rows,x
    sta free_tile
    rts
:   ldx next_tile
    inx
    cpx tile_limit
    bcs no_room
    stx next_tile
    dex
    rts
no_room:
    tya
    pha
    lda #1
    jsr make_room
    pla
    tay
    jmp take_tile
.endproc

; Returns when A tiles in a row are free at next_tile, or there is one for take_tile. Tiles may be
; renumbered, and a layer of lines may be merged. Clobbers A, X, Y, scratch, pointer, remainder
; and the variables of lines.
.proc make_room
    sta tiles_wanted
look:
    jsr find_free_tiles
    bcc done
    FAR_CALL TILES_BANK, reclaim_tiles
    ; Only lines need their tiles in a row.
    lda uncovered_tile
    bne look
    lda free_tile
    beq look
done:
    rts
.endproc

; Goes round the ring, or waits for the upload, until tiles_wanted are free at next_tile.
; Out: carry set if the picture has so many that neither helps.
; Keeps Y and scratch, so that a line can carry on afterwards.
.proc find_free_tiles
look:
    ldx upload_tile
    lda pairs_left
    sta pairs_to_upload
    bne :+
    ldx picture_first
:   stx oldest_tile
    lda next_tile
    cmp oldest_tile
    bcs ahead
    ; A pair is left between the two ends, so that a full ring does not look empty.
    dex
    jsr try_limit
    bcc done
    bcs blocked
ahead:
    ldx #END_TILE + 1
    jsr try_limit
    bcc done
    lda tiles_wanted
    adc #FIRST_TILE             ; and the carry
    cmp oldest_tile
    bcs blocked
    lda #FIRST_TILE
    ldx next_tile
    stx ring_end
    sta next_tile
    cpx picture_first
    bne look
    sta picture_first
    beq look
blocked:
    lda pairs_to_upload
    beq done
    jsr wait_for_upload
    jmp look

; Carry is clear if the tiles fit below limit X.
try_limit:
    stx tile_limit
    lda next_tile
    clc
    adc tiles_wanted
    bcs done
    cmp tile_limit
done:
    rts
.endproc

; Returns when the upload that had A pairs of tiles to go has sent some more.
.proc wait_for_upload
    STAGE wait
:   cmp pairs_left
    beq :-
    rts
.endproc
