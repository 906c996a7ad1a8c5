; Taking tiles back from a picture that has used them all.
;
; A sweep goes round the picture map, stops as soon as it has freed a few tiles, and carries on from
; there when more are needed. So the cost goes with the number of tiles that are missing.
;
; Its first laps lose nothing: a cell whose tile equals its neighbour's shares that one. When that
; no longer pays, each lap swaps the oldest tiles for the nearest fixed ones. Pictures are drawn from
; back to front, so the oldest are the farthest away.

TILES_AT_ONCE = 4
WORTH_A_LAP   = 16              ; tiles that a lap of sharing must free for another to follow
RESTING_PICTURES = 7            ; that do without sharing, after one in which it did not pay
ROWS_IN_AGE   = 8               ; of layers' cells, which hold about 32 tiles
NO_AGE        = $FF             ; later than any note
MOST_SHARED   = $F0

OVERLAY eviction_variables, EVICTION_BYTES
VARIABLE layer_age              ; for the tiles that are placed now
VARIABLE rows_at_age
VARIABLE oldest_left            ; of those that this lap has passed, or that were placed during it
VARIABLE evicting_below         ; an age, or 0 in a lap of sharing
VARIABLE sweep_page
VARIABLE sweep_column
VARIABLE tiles_shared           ; in this lap
VARIABLE tiles_to_evict
VARIABLE pictures_to_rest
VARIABLE laps_started           ; a bit for each
VARIABLE signature              ; for nearest.s

IN_BANK TILES_BANK

; Gets ready for a picture map that has no tiles yet. Clobbers A and X.
.proc reset_eviction
    ldx view_end_page
    dex
    stx sweep_page
    lda #0
    sta sweep_column
    sta evicting_below
    sta layer_age
    sta rows_at_age
    sta oldest_left
    sta laps_started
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

; Frees some tiles for a layer of lines. If the picture has none to give, the lines that have been
; drawn so far become part of it. Clobbers all that merge_lines does.
.proc evict_for_lines
    jsr evict_tiles
    bcc done
    jsr merge_lines
    jsr evict_tiles
.if HAS_GAME && USES_FILL
    bcc done
    jmp place_held_lines
.endif
done:
    rts
.endproc

; Frees up to TILES_AT_ONCE of the picture's tiles. Out: carry set if it has none.
; Clobbers A, X, Y and pointer.
.proc evict_tiles
    lda picture_is_claimed
    beq none
    lda #TILES_AT_ONCE
    sta tiles_to_evict
    lda work_map
    eor #OTHER_MAP
    sta pointer
    lda sweep_page
    sta pointer+1
    ldy sweep_column
    bpl next_cell

keep:
    lda tile_notes,x
    cmp oldest_left
    bcs next_cell
    sta oldest_left
next_cell:
    dey
    bmi next_row
    lax (pointer),y
    cpx #FIRST_TILE
    bcc next_cell
    lda evicting_below
    beq share
    cmp tile_notes,x
    bcc keep
    beq keep
    sta picture_is_coarse
    sty sweep_column
    jsr nearest_fixed_tile
replace:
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
    cmp #TILES_AT_ONCE
    rts
none:
    sec
    rts

share:
    lda tile_notes,x
    bmi keep
    sty sweep_column
    jsr find_equal_neighbour
    bcs replace
    ldy sweep_column
    bpl keep

next_row:
    ldy #32
    inc pointer+1
    lda pointer+1
    cmp view_end_page
    bne next_cell
    jsr start_lap
    bcc next_cell
    dec pointer+1
    lda #0
    sta sweep_column
    beq stop
.endproc

; Chooses what the next lap does, and points at its first row.
; Out: carry set, and nothing is changed, if the picture has no tile left. Keeps Y.
.proc start_lap
    ldx oldest_left
    cpx #NO_AGE
    bcs done
    lda laps_started
    bne :+
    dec pictures_to_rest
    bpl lossy
    inc pictures_to_rest
    beq started
:   lda tiles_shared
    cmp #WORTH_A_LAP
    bcs started
    lda laps_started
    lsr
    ora evicting_below
    bne lossy
    lda #RESTING_PICTURES
    sta pictures_to_rest
lossy:
    inx
    bpl :+
    ldx #NO_AGE                 ; shared tiles go last, and all in one lap
:   stx evicting_below
started:
    sec
    rol laps_started
    lda #0
    sta tiles_shared
    lda #NO_AGE
    sta oldest_left
    lda view_top_page
    sta pointer+1
    clc
done:
    rts
.endproc

; Looks for a tile that equals tile X, to the right of the cell at (pointer),y or above it.
; Out: carry set if there is one. A is then that tile, and it counts one more cell. Keeps X.
.proc find_equal_neighbour
    cpy #31
    beq above
    iny
    lda (pointer),y
    jsr try_neighbour
    bcs done
    ldy sweep_column
above:
    lda view_top_page
    cmp pointer+1
    clc
    beq done
    dec pointer+1
    lda (pointer),y
    inc pointer+1
try_neighbour:
    cmp #FIRST_TILE
    bcs compare
done:
    rts

compare:
    stx signature
    cmp signature
    beq differs
    tay
    .repeat 16, step
        .if step = 8
            bit style
            bpl equal
        .endif
        ; The middle rows are the likeliest to differ.
        lda tile_rows + ((step & 8) + ((step * 3 + 4) & 7)) * 256,x
        cmp tile_rows + ((step & 8) + ((step * 3 + 4) & 7)) * 256,y
        .if step = 0
            beq :+
        differs:
            clc
            rts
        :
        .elseif step < 8
            bne differs
        .else
            bne too_shared
        .endif
    .endrepeat
equal:
    lda tile_notes,y
    bmi :+
    lda #SHARED
:   cmp #MOST_SHARED
    bcs too_shared
    adc #1
    sta tile_notes,y
    cmp oldest_left
    bcs :+
    sta oldest_left
:   inc tiles_shared
    tya
    sec
    rts
too_shared:
    clc
    rts
.endproc
