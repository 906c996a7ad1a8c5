; From a line's two ends to the state that draws its first pixel. Included once for each line bank.

.if LEFTWARD
    IN_BANK ::LEFTWARD_BANK
.else
    IN_BANK ::RIGHTWARD_BANK
.endif

.if !.definedmacro(START_LINE)
    ; Sets one byte of `cell` from the top vertex, X. Leaves the coordinate in Y.
    .macro FIND_COLUMN
        ldy vertex_x,x
        lda cell_columns,y
        ora work_map
        sta cell
    .endmacro

    .macro FIND_ROW
        ldy vertex_y,x
        lda cell_pages,y
        sta cell+1
    .endmacro

    ; Starts one of the generated machines. In: A = cells_to_go; X = the state; carry clear.
    .macro START_LINE machine, major, minor
        .local long, sloped, empty_cell, no_room
        ; One test here for every cell that the line could touch keeps tests out of the machines.
        ldy minor
        adc cells_spanned,y
        adc next_tile
        bcs no_room
        cmp tile_limit
        bcs no_room
        lda line_states_low + machine * 64,x
        sta first_state
        lda line_states_high + machine * 64,x
        sta first_state+1
        ldx major
        cpx #SHORT_LINE
        bcs long
        lda slope_rows_low,x
        sta pointer
        lda slope_rows_high,x
        sta pointer+1
        lda (pointer),y
    sloped:
        sta slope
        ldy #128
        ldx #0
        lax (cell,x)
        beq empty_cell
        jmp (first_state)
    empty_cell:
        CLEAR_NEW_TILE
        jmp (first_state)
    long:
        jsr divide_bytes
        bcc sloped
    no_room:
        jmp find_room
    .endmacro

    ; In: A = how far into its cell the line starts, along the longer axis; X = the state.
    .macro START_MACHINES machine, end_machine, major, minor
        .local short
        adc major
        tay
        and #7
        sta last_pixels
        lda cell_columns,y
        beq short
        sta cells_to_go
        START_LINE machine, major, minor
    short:
        ldy major
        sty last_pixels
        START_LINE end_machine, major, minor
    .endmacro
.endif

; Draws the queue. Each machine jumps back here when its line ends.
.proc next_line
    ldy queued
    beq done
    dec queued
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    lda vertex_y,y
    sec
    sbc vertex_y,x
    bcs downward
    eor #$FF
    adc #1
    sta height
    stx scratch
    tya
    tax
    ldy scratch
    ; X is the top vertex, and Y the bottom one.
across:
    sec
    bcs :+
done:
    rts
downward:
    sta height
:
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
:   sta width
    cmp height
    bcc steep
    jmp shallow

    ; A state's number is row * 8 + column, within the tile.
steep:
    FIND_COLUMN
    FIND_ROW
    lda vertex_x,x
    and #7
    ora state_rows,y
    tax
    tya
    and #7
    START_MACHINES STEEP_MACHINE, STEEP_END_MACHINE, height, width

shallow:
    FIND_COLUMN
    FIND_ROW
    lda vertex_x,x
    anc #7
    sta scratch
    ora state_rows,y
    tax
    lda scratch
.if LEFTWARD
    eor #7
.endif
    START_MACHINES SHALLOW_MACHINE, SHALLOW_END_MACHINE, width, height

    ; The line goes back into the queue. In: A = next_tile + the tiles that it wants.
find_room:
    inc queued
    sec
    sbc next_tile
.if LEFTWARD
    ldx #LEFTWARD_BANK
.else
    ldx #RIGHTWARD_BANK
.endif
    stx current_bank
    jsr make_room
    jmp next_line
.endproc
