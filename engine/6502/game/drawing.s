; Lines and points in the picture, in screen pixels. They go in front of every object, and what
; lies above or below the view is left out.

.export draw_line, draw_point, set_colour, set_view_colour

CANVAS_MARGIN = 8               ; canvas rows above the screen, before any scroll

; In: X, Y = the pixel.
.proc draw_point
    stx point_x
    sty point_y
    FALLS_INTO draw_line
.endproc

; In: X, Y = one end, and the low bytes of point_x and point_y = the other.
; Out: that other end is now X, Y, so that lines join up.
.proc draw_line
    UNLESS_STILL
    lda point_x
    sta vertex_x
    lda point_y
    jsr to_canvas_row
    sta vertex_y
    stx point_x
    sty point_y
    stx vertex_x+1
    tya
    jsr to_canvas_row
    sta vertex_y+1
    IN_BLOCKS blocks::list_line
    ldx #1
    stx queued
    stx queue_to
    jsr bound_vertex
    dex
    stx queue_from
    stx projection
    jsr bound_vertex
    jmp draw_unclipped_lines

to_canvas_row:
    cmp #240
    bcc :+
    lda #240
    clc
:   adc #CANVAS_MARGIN
    adc view_scroll
    rts
.endproc

; In: X = an entry of the PPU's palette, 0 to 31; A = a colour. Keeps X.
.proc set_colour
    and #$3F
    cmp #$0D                    ; blacker than black, which upsets televisions
    bne :+
    lda #$0F
:   pha
    txa
    and #3
    beq background
    txa
    lsr
    lsr
    cmp #BORDER_PALETTE
    bne :+
.if HAS_STILLS
    bit scene_is_still
    bmi :+
.endif
    pla
    rts
:   txa
    and #15
    ora #>tile_rows
    sta pointer+1
    lda #PALETTE_TILES
    cpx #16
    adc #0
    sta pointer
    pla
    ldy #0
    cmp (pointer),y
    beq done
    sta (pointer),y
    jmp changed
    ; Every fourth entry is the one background colour.
background:
    pla
    cmp tile_rows + PALETTE_TILES
    beq done
    jsr keep_background
changed:
    lda changed_rows
    ora #1
    sta changed_rows
done:
    rts
.endproc

; In: X = an entry of the manifest's `palette`, 0 to 3; A = a colour. Lines take entry 3.
.proc set_view_colour
    bit style
    bpl lines
    ldy view_entries,x
    pha
    tya
    tax
    pla
    jmp set_colour
lines:
    cpx #0
    beq set_colour
    cpx #3
    bne done
:   pha
    jsr set_colour
    pla
    dex
    bne :-
done:
    rts
.endproc
