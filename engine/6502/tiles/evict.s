; Taking tiles back from a picture that has used them all.
;
; A sweep goes round the picture map, stops as soon as it has freed a few tiles, and carries on from
; there when more are needed. So the cost goes with the number of tiles that are missing.
;
; Each lap swaps the oldest tiles for the nearest fixed ones. Pictures are drawn from back to front,
; so the oldest are the farthest away. In `solid`, the sweep first goes over the bounding boxes of the
; first few layers, which is usually enough.

FIRST_BATCH   = 4               ; tiles; the more a picture has needed, the more it is likely to need
LARGEST_BATCH = 24
ROWS_IN_AGE   = 8               ; of layers' cells, which hold about 32 tiles
NO_AGE        = $FF             ; later than any note
BOXED_AGES    = 2               ; a layer's box is kept if it is younger than this
WHOLE_VIEW    = 0               ; the box that laps go round. The others are taken from the last down.

OVERLAY eviction_variables, EVICTION_BYTES
VARIABLE layer_age              ; for the tiles that are placed now
VARIABLE rows_at_age
VARIABLE oldest_left            ; of those that this lap has passed, or that were placed during it
VARIABLE evicting_below         ; an age
VARIABLE more_ages              ; than one, that the next lap takes
VARIABLE sweep_box
VARIABLE next_box               ; to be kept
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
    stx box_end_pages + WHOLE_VIEW
    dex
    stx sweep_page
    lda view_top_page
    sta box_top_pages + WHOLE_VIEW
    lda #32
    sta box_widths + WHOLE_VIEW
    lda #SWEPT_BOXES - 1
    sta next_box
    lda #0
    sta box_addresses + WHOLE_VIEW
    sta sweep_box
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
    ldx sweep_box
    ora box_addresses,x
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
    ldx sweep_box
    ldy box_widths,x
    inc pointer+1
    lda pointer+1
    cmp box_end_pages,x
    bne next_cell
.if USES_SOLID
    txa
    beq lap_is_over
    dex
    cpx next_box
    bne :+
    ldx #WHOLE_VIEW
    stx next_box
    inc evicting_below
    lda #NO_AGE
    sta oldest_left
:   stx sweep_box
    lda box_addresses,x
    ora #OTHER_MAP
    sta pointer
    ldy box_widths,x
    bne start_box
lap_is_over:
.endif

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
    ldx #WHOLE_VIEW
start_box:
    lda box_top_pages,x
    sta pointer+1
    jmp next_cell
no_tile_left:
    dec pointer+1
    stx sweep_column
    jmp stop
.endproc
