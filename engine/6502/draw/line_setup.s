; What every line starts with. Included in both line banks.

.if !.definedmacro(SORT_LINE)
    ; A = -A, which must not be 0. Carry must be clear, and is left set.
    .macro NEGATE
        sbc #0
        eor #$FF
    .endmacro

    ; Goes to a routine with X = the vertex in the register `from`.
    .macro START_FROM from, routine
        .if .xmatch(from, y)
            tya
            tax
        .endif
        jmp routine
    .endmacro

    ; A steep line starts from its left end, and a shallow one from its right.
    ; In: the registers that hold those two; A = its width; carry set.
    .macro SORT_LINE left, right
        .local rises
        sta line_width
        lda vertex_y,right
        sbc vertex_y,left
        bcc rises
        sta line_height
        cmp line_width
        bcc :+
        START_FROM left, steep_line_down
    :   START_FROM right, shallow_line_up
    rises:
        NEGATE
        sta line_height
        cmp line_width
        bcc :+
        START_FROM left, steep_line_up
    :   START_FROM right, shallow_line_down
    .endmacro

    ; A = the slope. One test here for every cell that the line could touch keeps tests out of the
    ; unrolled routines. A line that fails it goes to TAKE_CARE, as do all that are too long for the
    ; table.
    .macro LOOK_UP_SLOPE major, minor
        ldy major
        lda most_tiles,y
        adc next_tile
        bcs take_care
        cmp tile_limit
        bcs take_care
    has_room:
        lda slope_rows_high,y
        sta minor+1
        lda slope_rows_low,y
        tay
        lda (minor),y
    .endmacro

    ; The slow side of LOOK_UP_SLOPE, which branches to `take_care` here. Once there is room, a line
    ; that is in the table goes back to `has_room` there. A longer one divides, and carries on after
    ; this with Y = its slope and A = what to add to its position. Keeps X, in line_slope meanwhile.
    .macro TAKE_CARE major, minor
    take_care:
        stx line_slope
        jsr make_room_for_line
        ldx line_slope
        cpy #LONG_LINE
        bcs :+
        jmp has_room
    :   ldx major
        ldy minor
        jsr divide_bytes
        tay
        ; The slope's rounding adds up along a line. From a length of 128, half of it is taken at
        ; the start: (length / 2 - remainder) / 16.
        txa
        bmi :+
        lda #0
        beq :++
    :   lsr
        sec
        sbc remainder
        eor #$80
        .repeat 4
            lsr
        .endrepeat
        adc #<-8
    :   ldx line_slope
    .endmacro

    ; X = the cell's tile, which is a clear one if it had none. Keeps Y and carry.
    .macro FETCH_TILE
        .local has_tile
        ldx #0
        lax (cell,x)
        bne has_tile
        lda next_tile
        sta (cell,x)
        tax
        lda tile_links,x
        sta next_tile
        lda #0
        .repeat 8, row
            sta tile_rows + row * 256,x
        .endrepeat
    has_tile:
    .endmacro
.endif

; Draws the queue. Each unrolled routine jumps back here when its line ends.
.proc next_line
    ldy queued
    beq done
    dec queued
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    sec
    lda vertex_x,y
    sbc vertex_x,x
    bcc backward
    SORT_LINE x, y
done:
    rts
backward:
    NEGATE
    SORT_LINE y, x
.endproc

; Keeps Y. If the picture has run out of tiles, this does not return: the line goes back into the
; queue, which starts again once some have been freed.
.proc make_room_for_line
    ; It touches at most (width + height) / 8 + 3 cells, and no more than any line can.
    lda line_width
    clc
    adc line_height
    ror
    lsr
    lsr
    cmp #LONGEST_LINE - 3
    bcc :+
    lda #LONGEST_LINE - 3 - 1
:   adc #3
    sta tiles_wanted
    adc next_tile
    bcs look
    cmp tile_limit
    bcs look
done:
    rts
look:
    lda tiles_wanted
    jsr reserve_tiles
    bcc done
    pla
    pla
    inc queued
    lda #THIS_BANK
    sta current_bank
    lda tiles_wanted
    jsr make_room
    jmp start_lines
.endproc
