; The ground, which is drawn before any object. See geometry/horizon.s.

.code

; Draws the ground in the scene's style, as find_horizon left it. Any bank may be mapped afterwards.
.proc draw_ground
    STAGE draw
.if USES_SOLID
    bit style
    bpl draw_horizon
    rts
.endif
    FALLS_INTO draw_horizon
.endproc

; The ground of `wire` and `outline`: a line from vertex 0 to vertex 1, if the horizon shows.
.proc draw_horizon
    bit horizon_kind
    bvs :+
    rts
:   lda #<queue_horizon
    ldx #>queue_horizon
    jmp draw_line_layer

queue_horizon:
    ldx #1
    stx queue_to
    jsr bound_vertex
    dex
    stx queue_from
    stx projection
    jsr bound_vertex
    ldy #1
    jmp draw_queued_lines
.endproc
