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
:   jsr is_past_view
    bcs nothing_left
    stx kept
    jsr cut_line
    ldy kept
    jmp next_cut
nothing_left:
    clc
done:
    rts
.endproc

; Out: carry set if vertex X is on the canvas, but between the view and `plane`. An edge that goes on
; from there through the plane is never seen, and needs no cut. Keeps X and Y.
.proc is_past_view
    lda vertex_outside,x
    bne no
    lda vertex_y,x
    .repeat 3
        lsr
    .endrepeat
    ora #>cell_maps
    cmp view_end_page
    bcs below
    cmp view_top_page
    bcs no
    lda #OUTSIDE_TOP
    eor plane
    bne no
    sec
    rts
below:
    lda #OUTSIDE_BOTTOM
    cmp plane
    rts
no:
    clc
    rts
.endproc

.if USES_FACES

; A = the outcodes of the X corners of `polygon`, ORed together. Out: X = 0. Clobbers Y.
.macro GATHER_OUTCODES
    lda #0
:   ldy polygon - 1,x
    ora vertex_outside,y
    dex
    bne :-
.endmacro

; Clips `polygon`, by Sutherland and Hodgman's method. Fewer than 3 `corners` may be left.
; Clobbers A, X, Y, scratch, and as cut_line does. Vertices that it made earlier may be lost.
.proc clip_polygon
    ldx corners
    GATHER_OUTCODES
    tay
    FALLS_INTO clip_outside
.endproc

; The same, with the corners' outcodes ORed together in Y.
;
; Neighbouring faces share their edges, so the cuts that one made are kept for the next, for as long
; as there is room for the two that each plane may need.
.proc clip_outside
    OVERLAY scratch + 4, 4
    VARIABLE previous
    VARIABLE read
    VARIABLE written
    .assert MAX_VERTICES + KEPT_CUTS + 4 * 2 <= VERTEX_ROOM, error, "clipping has too little room"

    ; Y = the corner before index X, and `previous` = the one after that. Z is set if Y is inside.
    .macro STEP_BACK
        dex
        bmi plane_is_done
        sty previous
        ldy polygon,x
        lda vertex_outside,y
        and plane
    .endmacro

    lda made_vertex
    cmp #MAX_VERTICES + KEPT_CUTS
    bcc :+
    lda #MAX_VERTICES - 1
    sta made_vertex
:   lda #OUTSIDE_LEFT
    sta plane
    tya

    ; Planes that no corner is outside are passed over. The corners that a plane keeps fill
    ; next_polygon from its end.
next_plane:
    bit plane
    bne clip
    lsr plane
    bne next_plane
done:
    rts
clip:
    lda #POLYGON_ROOM
    sta written
    ldx corners
    ldy polygon
    lda vertex_outside,y
    and plane
    bne outside
inside:
    STEP_BACK
    bne goes_out
keep_corner:
    stx read
    ldx written
    beq :+
    dex
    stx written
    tya
    sta next_polygon,x
:   ldx read
    bpl inside

goes_out:
    stx read
    ldx previous
    jsr keep_cut
outside:
    STEP_BACK
    bne outside
    stx read
    tya
    tax
    ldy previous
    jsr keep_cut
    bpl keep_corner

plane_is_done:
    inx
    ldy written
    bpl test
copy:
    lda next_polygon,y
    sta polygon,x
    inx
    iny
test:
    cpy #POLYGON_ROOM
    bne copy
    stx corners
    txa
    beq done
    lsr plane
    beq done
    GATHER_OUTCODES
    jmp next_plane

; Keeps the cut from vertex X, inside, to vertex Y. Out: X and Y as STEP_BACK left them, and N clear.
keep_cut:
    lda plane
    cmp #OUTSIDE_RIGHT
    bcs cut
    jsr is_past_view
    bcs :+
cut:
    jsr find_cut
    ldy written
    beq :+
    dec written
    txa
    sta next_polygon - 1,y
:   ldx read
    ldy polygon,x
    txa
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
