; From the side of a face to the state that toggles its first column.
;
; A side from x0 to x1 toggles columns x0 to x1 - 1, each at the first row on or below the true
; line. That is exact, so the sides of a face never cross, and faces that meet leave no crack.
; The merge fills even and odd rows apart, for the sake of the chequer patterns, so each toggle is
; made in two rows. See engine/src/generate/fill.rs.

side_error  = slope
last_column = last_pixels

.zeropage
even_planes: .res 1             ; which to toggle, in bits 7 and 6, where x + y is even
odd_planes:  .res 1

IN_BANK FILL_BANK

; Draws the queue of sides.
.proc toggle_sides
    ldy queued
:   jsr toggle_side
    dec queued
    ldy queued
    bne :-
    rts
.endproc

; Draws side Y - 1 of the queue.
.proc toggle_side
    left    = scratch
    start_y = scratch + 1
    end_y   = scratch + 2

    lda queue_pattern - 1,y
    .repeat 4
        asl
    .endrepeat
    sta even_planes
    asl
    asl
    sta odd_planes
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    sec
    lda vertex_x,y
    sbc vertex_x,x
    bne :+
done:
    rts
:   bcs rightward
    eor #$FF
    adc #1
    stx scratch
    sty scratch+1
    ldx scratch+1
    ldy scratch
rightward:
    sta width

    ; Row 255 has no row under it for the second toggle.
    lda vertex_y,y
    cmp #255
    bcc :+
    lda #254
:   sta end_y
    lda vertex_y,x
    cmp #255
    bcc :+
    lda #254
:   sta start_y

    lda vertex_x,x
    sta left
    TO_MAP_COLUMN
    sta cell
    cmp layer_left
    bcs :+
    sta layer_left
    ; There is no pixel 256, so a side that ends at 255 takes that column too.
:   lda vertex_x,y
    cmp #255
    sbc #0
    tax
    and #7
    sta last_column
    txa
    TO_MAP_COLUMN
    cmp layer_right
    bcc :+
    sta layer_right
:   sec
    sbc cell
    sta columns_to_go

    lda end_y
    sbc start_y
    bcc upward
    sta height
    lda #0
    sta side_error
    ldx start_y
    ldy end_y
    bcs measure
upward:
    eor #$FF
    adc #1
    sta height
    ldx width
    dex
    stx side_error
    lda #64
    ldx end_y
    ldy start_y
measure:
    sta pointer                 ; which half of the table of states
    iny
    tya
    TO_MAP_PAGE
    cmp layer_bottom
    bcc :+
    sta layer_bottom
:   txa
    TO_MAP_PAGE
    cmp layer_top
    bcs :+
    sta layer_top
:   cmp view_end_page
    bcc :+
    rts

:   lda start_y
    TO_MAP_PAGE
    sta cell+1
    lda start_y
    asl
    asl
    asl
    eor left
    and #%11111000
    eor left
    and #%00111111
    ora pointer
    tax
    lda fill_states_high,x
    pha
    lda fill_states_low,x
    pha
    ; Y is the column to stop after, or past the last while more cells are to come.
    ldy #8
    lda columns_to_go
    bne fetch_tile
    ldy last_column
    ; falls through, and returns into the state
.endproc

; X = the cell's tile, which is given out if need be. Keeps Y.
.proc fetch_tile
    ldx #0
    lax (cell,x)
    beq :+
    rts
:   jsr take_tile
    txa
    ldx #0
    sta (cell,x)
    tax
    lda #0
    .repeat 16, row
        sta tile_rows + row * 256,x
    .endrepeat
    rts
.endproc

; The second toggle of a pixel in a tile's last row: A = its mask. Keeps Y, and X is the tile again.
.macro TOGGLE_BELOW planes
    bit planes
    bmi :+
    bvs :+
    rts
:   pha
    inc cell+1
    jsr fetch_tile
    pla
    bit planes
    bpl :+
    pha
    eor tile_rows,x
    sta tile_rows,x
    pla
:   bvc :+
    eor tile_rows + PLANE,x
    sta tile_rows + PLANE,x
:   dec cell+1
    ldx #0
    lax (cell,x)
    rts
.endmacro

.proc toggle_even_below
    TOGGLE_BELOW even_planes
.endproc

.proc toggle_odd_below
    TOGGLE_BELOW odd_planes
.endproc
