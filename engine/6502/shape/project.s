; From a vertex of the mesh to a pixel of the canvas. Included once for each shape.
; place_vertices, project_tiny and project_small are generated: see engine/src/generate/shape.

; Sets vertex_x and vertex_y for each vertex that the faces which show need, and vertex_outside too
; if `projection` then has MAY_CLIP. It loses that if nothing turns out to leave the canvas.
; Clobbers A, X, Y, scratch, AXES and LOCAL.
.proc project_vertices
    STAGE project
.if HAS_GROUND && SHAPE_STYLE = STYLE_IS_WIRE
    jsr project
    jmp pay_horizon
project:
.endif
    bit projection
    bmi :+
    jmp place_vertices
:   lda #MAX_VERTICES - 1
    sta made_vertex
    bvs large
    ldx #vertices::COUNT
    jsr start_flat_vertices
    jsr place_vertices
    ldx #vertices::COUNT
    jmp finish_flat_vertices
large:
    jsr place_vertices
    .if UNROLLS_LARGE
        ldy #ONLY_PROJECT
    .else
        ldy #SUM_AND_PROJECT
    .endif
    jmp far_finish_large_vertices
.endproc

.if !IS_UNROLLED

; Sets `projector` to the routine that places vertex X of this object. Clobbers A and X.
.proc choose_projector
    lda projection
    and #IS_LARGE | IS_TINY
    cmp #IS_LARGE
    bcc :+
    lda #2
:   tax
    lda low,x
    sta projector
    lda high,x
    sta projector+1
    rts

low:  .lobytes project_small, project_tiny, project_large
high: .hibytes project_small, project_tiny, project_large
.endproc

.endif

.if !UNROLLS_LARGE

; Lists vertex X for finish_large_vertices, with its own coordinates in clip_x and so on. Clobbers A.
.proc project_large
    .repeat 3, axis
        lda vertices::high + axis * vertices::COUNT,x
        sta clip_x_high + axis * 256,x
        lda vertices::low + axis * vertices::COUNT,x
        sta clip_x_low + axis * 256,x
    .endrepeat
    lda last_waiting
    sta vertex_outside,x
    stx last_waiting
    rts
.endproc

.endif
