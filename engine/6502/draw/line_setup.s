; From a line's two ends to the state that draws its first pixel. Included once for each line bank.

.if LEFTWARD
    IN_BANK ::LEFTWARD_BANK
.else
    IN_BANK ::RIGHTWARD_BANK
.endif

.if !.definedmacro(START_LINE)
    ; Finds the slope, and jumps into one of the generated machines. X = major, Y = minor.
    .macro START_LINE machine
        .local long, sloped, empty_cell
        cpx #SHORT_LINE
        bcs long
        lda slope_rows_low,x
        sta pointer
        lda slope_rows_high,x
        sta pointer+1
        lda (pointer),y
    sloped:
        sta slope
        ldx first_state
        lda line_states_low + machine * 64,x
        sta pointer
        lda line_states_high + machine * 64,x
        sta pointer+1
        ldy #128
        ldx #0
        lax (cell,x)
        beq empty_cell
        jmp (pointer)
    empty_cell:
        jsr new_line_tile
        jmp (pointer)
    long:
        jsr divide_slope
        bcc sloped
    .endmacro
.endif

; Draws the queue. Each machine jumps back here when its line ends.
.proc next_line
    first_state = scratch + 2

    ldy queued
    beq done
    dec queued
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    lda vertex_y,y
    cmp vertex_y,x
    bcs downward
    stx scratch
    tya
    tax
    ldy scratch

    ; X is the top vertex, and Y the bottom one.
downward:
    sec
.if LEFTWARD
    lda vertex_x,x
    sbc vertex_x,y
    bcs :+
    jmp lean_right
.else
    lda vertex_x,y
    sbc vertex_x,x
    bcs :+
    jmp lean_left
.endif
done:
    rts

no_room:
    txa
    pha
    tya
    pha
.if LEFTWARD
    lda #LEFTWARD_BANK
.else
    lda #RIGHTWARD_BANK
.endif
    sta current_bank
    lda rows_to_go
    sec
    adc columns_to_go
    jsr make_room
    pla
    tay
    pla
    tax
    jmp downward

:   sta width
    lda vertex_y,y
    sbc vertex_y,x
    sta height

.if LEFTWARD
    lda vertex_x,y
.else
    lda vertex_x,x
.endif
    TO_MAP_COLUMN
.if LEFTWARD
    sta columns_to_go
.else
    sta cell
.endif
    cmp layer_left
    bcs :+
    sta layer_left
:
.if LEFTWARD
    lda vertex_x,x
    TO_MAP_COLUMN
    sta cell
.else
    lda vertex_x,y
    TO_MAP_COLUMN
.endif
    cmp layer_right
    bcc :+
    sta layer_right
:   sec
.if LEFTWARD
    sbc columns_to_go
.else
    sbc cell
.endif
    sta columns_to_go

    lda vertex_y,x
    TO_MAP_PAGE
    sta cell+1
    lda vertex_y,y
    TO_MAP_PAGE
    sec
    sbc cell+1
    sta rows_to_go

    ; One test here for every cell that the line could touch keeps tests out of the machines.
    adc columns_to_go
    adc next_tile
    bcs no_room
    cmp tile_limit
    bcs no_room

    ; first_state = row * 8 + column, within the tile
    lda vertex_y,x
    asl
    asl
    asl
    eor vertex_x,x
    and #%11111000
    eor vertex_x,x
    and #%00111111
    sta first_state

    ldx width
    cpx height
    bcs shallow
    lda rows_to_go
    beq short_steep
    lda vertex_y,y
    and #7
    sta last_pixels
    ldx height
    ldy width
    START_LINE STEEP_MACHINE
short_steep:
    ldx height
    stx last_pixels
    ldy width
    START_LINE STEEP_END_MACHINE

shallow:
    lda columns_to_go
    beq short_shallow
    lda vertex_x,y
.if LEFTWARD
    eor #7
.endif
    and #7
    sta last_pixels
    ldy height
    START_LINE SHALLOW_MACHINE
short_shallow:
    stx last_pixels
    ldy height
    START_LINE SHALLOW_END_MACHINE
.endproc
