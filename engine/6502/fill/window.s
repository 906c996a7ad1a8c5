; A layer that needs more tiles than there are is drawn in several windows, from the top down.
; The work map's cells outside the window hold the trash tile, like those outside the view.

IN_BANK TILES_BANK

; Frees some of the picture's tiles. If it has none, the layer has them all, and gives up the lowest
; row of its window. Clobbers A, X, Y and pointer.
.proc evict_for_edges
    jsr evict_tiles
    bcc done
    dec window_end
    ldx window_end
    stx window_is_cut
    stx pointer+1
    lda #0
    sta pointer
    sta row_patterns,x
    ldy #31
next_cell:
    lax (pointer),y
    cpx #FIXED_TILES
    bcc :+
    RELEASE_TILE
:   lda #TRASH_TILE
    sta (pointer),y
    dey
    bpl next_cell
done:
    rts
.endproc

; Moves the window to the rows under it. If there are none, it is the whole view again, and
; window_is_cut is cleared. The work map must have no tiles. Clobbers A, X, Y and pointer.
.proc move_window
    ldx window_end
    cpx view_end_page
    bne :+
    ldx #0
    stx window_is_cut
    ldx view_top_page
:   stx window_top
    lda view_end_page
    sta window_end
    lda #0
    sta pointer
    ldx view_top_page
next_row:
    stx pointer+1
    lda #0
    cpx window_top
    bcs :+
    lda #TRASH_TILE
:   ldy #31
:   sta (pointer),y
    dey
    bpl :-
    inx
    cpx view_end_page
    bne next_row
    rts
.endproc
