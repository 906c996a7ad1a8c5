; Clipping lines and polygons, by one plane after another.

IN_BANK TILES_BANK

; Cuts the queued lines down to what is on the canvas. If there is no room for more new vertices,
; those that are done are drawn first. Clobbers A, X, Y, scratch, and as cut_line does.
.proc clip_queued_lines
    MOST_CUTS = 4

    lda queued
    sta lines_to_clip
    lda #0
    sta queued
    sta lines_clipped
restart:
    lda #MAX_VERTICES - 1
    sta made_vertex
next_line:
    ldy lines_clipped
    cpy lines_to_clip
    beq done
    inc lines_clipped
    ldx queue_from,y
    lda queue_to,y
    tay
    lda vertex_outside,x
    ora vertex_outside,y
    beq keep
    jsr clip_line
    bcc dropped
keep:
    tya
    ldy queued
    inc queued
    sta queue_to,y
    txa
    sta queue_from,y
dropped:
    lda made_vertex
    cmp #LAST_VERTEX - MOST_CUTS + 1
    bcc next_line
    jsr draw_unclipped_lines
    jmp restart
done:
    lda #LAST_VERTEX            ; these are no cuts for clip_polygon to keep
    sta made_vertex
    rts
.endproc

; Clips the line between vertices X and Y. Out: carry set, and X and Y, if any of it is left.
.proc clip_line
    kept = scratch + 4

next_cut:
    lda vertex_outside,x
    and vertex_outside,y
    bne nothing_left
    lda vertex_outside,x
    ora vertex_outside,y
    sec
    beq done
    ; The planes are taken in order, from the highest bit.
    sta kept
    lda #OUTSIDE_LEFT * 2
:   lsr
    bit kept
    beq :-
    sta plane
    and vertex_outside,x
    beq :+
    stx kept
    tya
    tax
    ldy kept
:   stx kept
    jsr cut_line
    ldy kept
    jmp next_cut
nothing_left:
    clc
done:
    rts
.endproc

.if USES_FACES

; Clips `polygon`, by Sutherland and Hodgman's method. Fewer than 3 `corners` may be left.
; Clobbers A, X, Y, scratch, and as cut_line does. Vertices that it made earlier may be lost.
;
; Neighbouring faces share their edges, so the cuts that one made are kept for the next, for as long
; as there is room for the two that each plane may need.
.proc clip_polygon
    OVERLAY scratch + 4, 4
    VARIABLE previous
    VARIABLE read
    VARIABLE written
    VARIABLE current
    .assert MAX_VERTICES + KEPT_CUTS + 4 * 2 <= VERTEX_ROOM, error, "clipping has too little room"

    lda made_vertex
    cmp #MAX_VERTICES + KEPT_CUTS
    bcc :+
    lda #MAX_VERTICES - 1
    sta made_vertex
:   lda #OUTSIDE_LEFT
    sta plane
next_plane:
    ldx corners
    ; Planes that no corner is outside are passed over.
    lda #0
:   ldy polygon - 1,x
    ora vertex_outside,y
    dex
    bne :-
:   bit plane
    bne :+
    lsr plane
    bne :-
    rts
:   ldx corners
    lda polygon - 1,x
    sta previous
    lda #0
    sta read
    sta written
next_corner:
    ldx read
    ldy polygon,x
    sty current
    ldx previous
    sty previous
    lda vertex_outside,x
    eor vertex_outside,y
    and plane
    beq :++
    and vertex_outside,y
    bne :+
    txa
    tay
    ldx current
:   jsr find_cut
    jsr keep
:   ldx current
    lda vertex_outside,x
    and plane
    bne :+
    jsr keep
:   inc read
    lda read
    cmp corners
    bne next_corner

    ldx written
    stx corners
    beq finished
:   lda next_polygon - 1,x
    sta polygon - 1,x
    dex
    bne :-
    lsr plane
    bne next_plane
finished:
    rts

keep:
    ldy written
    cpy #POLYGON_ROOM
    bcs finished
    txa
    sta next_polygon,y
    inc written
    rts
.endproc

; As cut_line, unless that edge has been cut already. The first plane that parts two vertices is
; always the same one, so they are enough to know the cut by.
.proc find_cut
    inner = scratch

    stx inner
    ldx #MAX_VERTICES - 1
next:
    cpx made_vertex
    inx
    bcs is_new
    cpx #MAX_VERTICES + KEPT_CUTS
    bcs cut
    tya
    cmp cut_outer_ends - MAX_VERTICES,x
    bne next
    lda inner
    cmp cut_inner_ends - MAX_VERTICES,x
    bne next
    rts
is_new:
    cpx #MAX_VERTICES + KEPT_CUTS
    bcs cut
    tya
    sta cut_outer_ends - MAX_VERTICES,x
    lda inner
    sta cut_inner_ends - MAX_VERTICES,x
cut:
    ldx inner
    jmp cut_line
.endproc

.endif
