; Drawing the queue of lines into plane 0 of the work map's tiles.
;
; Lines are drawn downward. Those that lean right and those that lean left have a bank each of
; generated code, which has a state for each pixel of a tile. See engine/src/generate/lines.rs.

.zeropage
; Lines and the sides of faces are never drawn at once, so the two share these.
width:        .res 1
height:       .res 1
slope:        .res 1            ; in 255ths
rows_to_go:   .res 1            ; cells
columns_to_go: .res 1
last_pixels:  .res 1            ; in the last row or column of cells, less one

.code

; Draws the first Y lines of the queue. Out: Y = 0.
.proc draw_queued_lines
    sty queued
    tya
    beq done
    bit projection
    bpl :+
    jsr draw_clipped_lines
:   jsr draw_unclipped_lines
    ldy #0
done:
    rts
.endproc

.proc draw_unclipped_lines
.if USES_FILL
    lda style
    beq :+
    jsr measure_line_rows
:
.endif
    lda current_bank
    pha
    MAP_BANK RIGHTWARD_BANK
    jsr first_line
    pla
    jmp switch_bank
.endproc

; The line banks pass a line to each other here. X and Y are its top and bottom vertices.
.proc lean_right
    MAP_BANK RIGHTWARD_BANK
    jmp rightward_line
.endproc

.proc lean_left
    MAP_BANK LEFTWARD_BANK
    jmp leftward_line
.endproc

; Takes the lines that leave the canvas out of the queue, and draws what is left of each.
.proc draw_clipped_lines
    lda queued
    sta unread_lines
next_line:
    ldy unread_lines
    ldx queue_from - 1,y
    lda queue_to - 1,y
    tay
    lda vertex_outside,x
    ora vertex_outside,y
    beq kept
    jsr clip_line
    bcc remove

    ; Its new ends last only until the next line is clipped, so it gets a queue of its own.
    lda queued
    pha
    lda queue_from
    pha
    lda queue_to
    pha
    stx queue_from
    sty queue_to
    lda #1
    sta queued
    jsr draw_unclipped_lines
    pla
    sta queue_to
    pla
    sta queue_from
    pla
    sta queued
remove:
    ldx queued
    ldy unread_lines
    lda queue_from - 1,x
    sta queue_from - 1,y
    lda queue_to - 1,x
    sta queue_to - 1,y
    dec queued
kept:
    dec unread_lines
    bne next_line
    rts

    .pushseg
    .bss
    unread_lines: .res 1
    .popseg
.endproc

.if USES_FILL
; Makes the layer tall enough for the queued lines. Only a layer that is merged needs this.
.proc measure_line_rows
    ldy queued
    beq done
next_line:
    ldx queue_from - 1,y
    jsr include_vertex
    ldx queue_to - 1,y
    jsr include_vertex
    dey
    bne next_line
done:
    rts

include_vertex:
    lda vertex_y,x
    TO_MAP_PAGE
    cmp layer_top
    bcs :+
    sta layer_top
:   cmp layer_bottom
    bcc :+
    sta layer_bottom
:   rts
.endproc
.endif

; Gives the empty cell a tile with a clear plane 0. In: X = 0. Out: X = the tile. Keeps Y and carry.
.proc new_line_tile
    lda next_tile
    sta (cell,x)
    tax
    inc next_tile
    lda #0
    .repeat 8, row
        sta tile_rows + row * 256,x
    .endrepeat
    rts
.endproc

; A = Y / X in 255ths, rounded, for a line too long for the table. Carry ends clear.
.proc divide_slope
    major = scratch
    bits  = scratch + 1

    ; The dividend is minor * 256 - minor + major / 2.
    stx major
    sty bits
    txa
    lsr
    sec
    sbc bits
    sta bits
    tya
    sbc #0
    asl bits
    .repeat 8
        rol
        bcs :+
        cmp major
        bcc :++
    :   sbc major
        sec
    :   rol bits
    .endrepeat
    lda bits
    clc
    rts
.endproc
