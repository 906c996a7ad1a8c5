; The edges that clipping makes.
;
; Each face is clipped on its own, so an edge that two share comes out twice. Drawing it twice would
; be right, but slow. So it waits here, in case the same two points come again the other way round.

IN_BANK FILL_BANK

; Draws the edges of `polygon` that have an end which clipping made, or keeps them for later.
; The queue must be empty.
.proc draw_cut_edges
    lda #0
    sta queue_index
    ldx corners
    cpx #3
    bcc done
    ldy polygon
next_edge:
    stx cut_corner
    lda polygon - 1,x
    tax
    cpx #MAX_VERTICES
    bcs is_cut
    cpy #MAX_VERTICES
    bcc :+
is_cut:
    jsr add_cut_edge
:   ldx cut_corner
    ldy polygon - 1,x
    dex
    bne next_edge
done:
    rts
.endproc

; Deals with the edge from vertex X to vertex Y, of the face in face_inks.
.proc add_cut_edge
    OVERLAY scratch
    VARIABLE from_x
    VARIABLE from_y
    VARIABLE to_x
    VARIABLE to_y
    VARIABLE from
    VARIABLE to

    lda face_inks
    and #OWN_INK
    sta edge_inks
    ; An edge along the border has no other face. One that just runs that way is rare.
    lda vertex_x,x
    sta from_x
    cmp vertex_x,y
    beq draw
    lda vertex_y,x
    sta from_y
    cmp vertex_y,y
    beq draw
    lda vertex_x,y
    sta to_x
    lda vertex_y,y
    sta to_y
    stx from
    sty to

    ldx cut_edge_count
next_waiting:
    dex
    bmi unpaired
    lda to_x
    cmp cut_from_x,x
    bne next_waiting
    lda to_y
    cmp cut_from_y,x
    bne next_waiting
    lda from_x
    cmp cut_to_x,x
    bne next_waiting
    lda from_y
    cmp cut_to_y,x
    bne next_waiting
    lda cut_inks,x
    .repeat 3
        lsr
    .endrepeat
    ora edge_inks
    sta edge_inks
    ; The last in the list takes its place.
    dec cut_edge_count
    ldy cut_edge_count
    lda cut_from_x,y
    sta cut_from_x,x
    lda cut_from_y,y
    sta cut_from_y,x
    lda cut_to_x,y
    sta cut_to_x,x
    lda cut_to_y,y
    sta cut_to_y,x
    lda cut_inks,y
    sta cut_inks,x
no_room:
    ldx from
    ldy to
draw:
    jmp draw_edge

unpaired:
    ldx cut_edge_count
    cpx #CUT_EDGE_ROOM
    bcs no_room
    inc cut_edge_count
    lda from_x
    sta cut_from_x,x
    lda from_y
    sta cut_from_y,x
    lda to_x
    sta cut_to_x,x
    lda to_y
    sta cut_to_y,x
    lda edge_inks
    sta cut_inks,x
    rts
.endproc

; Draws the edges that are still waiting, of which there is at least one.
.proc draw_unpaired_edges
    ; The first vertices that clipping makes are kept for later layers, so these take the last.
    ENDS = LAST_VERTEX - 1
    .assert ENDS >= MAX_VERTICES + KEPT_CUTS, error, "these would overwrite a kept cut"

    lda #0
    sta queue_index
    dec cut_edge_count
    ldx cut_edge_count
    lda cut_from_x,x
    sta vertex_x + ENDS
    lda cut_from_y,x
    sta vertex_y + ENDS
    lda cut_to_x,x
    sta vertex_x + ENDS + 1
    lda cut_to_y,x
    sta vertex_y + ENDS + 1
    lda cut_inks,x
    sta edge_inks
    ldx #ENDS
    ldy #ENDS + 1
    jsr draw_edge
    lda cut_edge_count
    bne draw_unpaired_edges
    rts
.endproc
