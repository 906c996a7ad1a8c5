; From a vertex of the mesh to a pixel of the canvas. Included once for each shape.
; project_tiny and project_small are generated: see engine/src/generate/shape/projection.rs.

; Sets `projector` to the routine that places vertex X of this object. Clobbers A and X.
.proc choose_projector
    lda projection
    .repeat 2
        cmp #$80
        rol
    .endrepeat
    and #%111
    tax
    lda low,x
    sta projector
    lda high,x
    sta projector+1
    rts

    ; By IS_TINY, MAY_CLIP and IS_LARGE.
    .define PROJECTORS project_small, 0, project_flat, project_large, project_tiny, 0, project_flat
low:  .lobytes PROJECTORS
high: .hibytes PROJECTORS
    .undefine PROJECTORS
.endproc

; A tiny or small object that may leave the canvas. Its lines find the bounds once they are clipped.
.proc project_flat
    lda layer_left
    pha
    lda layer_right
    pha
    lda projection
    lsr
    bcs :+
    jsr project_small
    jmp :++
:   jsr project_tiny
:   pla
    sta layer_right
    pla
    sta layer_left
    jmp move_flat_vertex
.endproc

; A large object's vertex waits for finish_large_vertices, with its own coordinates in clip_x and so on.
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
