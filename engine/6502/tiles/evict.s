; Taking tiles back from a picture that has used them all.
;
; A sweep goes round the picture map, stops as soon as it has freed a few tiles, and carries on from
; there when more are needed. So the cost goes with the number of tiles that are missing.
;
; Each lap swaps the oldest tiles for the nearest fixed ones. Pictures are drawn from back to front,
; so the oldest are the farthest away.

FIRST_BATCH   = 4               ; tiles; the more a picture has needed, the more it is likely to need
LARGEST_BATCH = 24
ROWS_IN_AGE   = 8               ; of layers' cells, which hold about 32 tiles
NO_AGE        = $FF             ; later than any note

OVERLAY eviction_variables, EVICTION_BYTES
VARIABLE layer_age              ; for the tiles that are placed now
VARIABLE rows_at_age
VARIABLE oldest_left            ; of those that this lap has passed, or that were placed during it
VARIABLE evicting_below         ; an age
VARIABLE more_ages              ; than one, that the next lap takes
VARIABLE sweep_page
VARIABLE sweep_column
VARIABLE batch
VARIABLE tiles_to_evict
VARIABLE merging_pays           ; in bit 7
VARIABLE signature              ; for nearest.s
VARIABLE picture_was_full       ; in bit 7; this and the rest are for share.s
VARIABLE is_sharing
VARIABLE tiles_shared
VARIABLE pictures_to_rest

IN_BANK TILES_BANK

; Gets ready for a picture map that has no tiles yet. Clobbers A and X.
.proc reset_eviction
    ldx view_end_page
    dex
    stx sweep_page
    lda #0
    sta sweep_column
    sta layer_age
    sta rows_at_age
    sta oldest_left
    sta more_ages
    sta merging_pays
    lda #FIRST_BATCH - 1
    sta batch
    rts
.endproc

; Notes that a layer of A rows of cells has been placed. Clobbers A.
.proc age_layer
    clc
    adc rows_at_age
    sta rows_at_age
    lda layer_age
    cmp oldest_left
    bcs :+
    sta oldest_left
:   cmp #SHARED - 1
    bcs done
    lda rows_at_age
    cmp #ROWS_IN_AGE
    bcc done
    inc layer_age
    lda #0
    sta rows_at_age
done:
    rts
.endproc

; Gives up one cell's use of tile X, which is in the picture and of the ring.
; Out: carry clear if that has freed it. Clobbers A.
.proc release_picture_tile
    lda tile_notes,x
    cmp #SHARED + 1
    bcs shared
    RELEASE_TILE
    rts
shared:
    dec tile_notes,x
    rts
.endproc

; Frees some tiles for a layer of lines. The lines that have been drawn so far become part of the
; picture if it has no tile to give, or if sharing theirs has paid. Clobbers all that merge_lines does.
.proc evict_for_lines
    bit merging_pays
    bmi merge
    jsr evict_tiles
    bcc done
merge:
    lda tiles_shared
    pha
    lda #0
    sta tiles_shared
    jsr merge_lines
    lda tiles_shared
    cmp #WORTH_SHARING
    ror merging_pays
    pla
    ora tiles_shared
    sta tiles_shared
    lda tiles_wanted
    jsr reserve_tiles
    bcc done
    jsr evict_tiles
.if HAS_GAME && USES_FILL
    bcc done
    jmp place_held_lines
.endif
done:
    rts
.endproc

; Frees a batch of the picture's tiles. Out: carry set if it has none. Clobbers A, X, Y and pointer.
.proc evict_tiles
    lda pictures_to_rest
    bne :+
    lda #$80
    sta is_sharing
:   lda picture_is_claimed
    beq none
    lda batch
    cmp #LARGEST_BATCH
    bcs :+
    adc #1
    sta batch
:   sta tiles_to_evict
    lda work_map
    eor #OTHER_MAP
    sta pointer
    lda sweep_page
    sta pointer+1
    ldy sweep_column
    bpl next_cell

keep:
    cmp oldest_left
    bcs next_cell
    sta oldest_left
next_cell:
    lda #FIRST_TILE - 1
:   .repeat 4
        dey
        bmi next_row
        cmp (pointer),y
        bcc has_tile
    .endrepeat
    bcs :-
has_tile:
    lax (pointer),y
    lda tile_notes,x
    cmp evicting_below
    bcs keep
    sty sweep_column
    stx picture_is_coarse
    jsr nearest_fixed_tile
    ldy sweep_column
    sta (pointer),y
    jsr release_picture_tile
    bcs next_cell
    dec tiles_to_evict
    bne next_cell
stop:
    lda pointer+1
    sta sweep_page
    lda tiles_to_evict
    cmp batch
    rts
none:
    sec
    rts

next_row:
    ldy #32
    inc pointer+1
    lda pointer+1
    cmp view_end_page
    bne next_cell

    ; Each lap takes one more age than the last, so that there are few, up to the older half.
    ldx oldest_left
    inx
    beq no_tile_left
    txa
    bmi all_ages
    lda layer_age
    sec
    sbc oldest_left
    lsr
    cmp more_ages
    bcc :+
    lda more_ages
    inc more_ages
:   sec
    adc oldest_left
    bpl :+
all_ages:
    lda #NO_AGE                 ; shared tiles go last, and all in one lap
:   sta evicting_below
    lda #NO_AGE
    sta oldest_left
    lda view_top_page
    sta pointer+1
    jmp next_cell
no_tile_left:
    dec pointer+1
    stx sweep_column
    jmp stop
.endproc
