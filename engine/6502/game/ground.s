; The ground and its marks. Each routine is linked only if a scene's view has its key.

.if HAS_GROUND

.export set_ground, remove_ground

; In: word = its height. A scene with no `ground` has faces of its shade, and so stays without.
; Keeps X and Y.
.proc set_ground
    sta ground_height+1
    sty ground_height+2
    lda #0
    sta ground_height
    bit ground_flags
    bvc :+
    lda #GROUND_IS_ALLOWED | GROUND_SHOWS
    sta ground_flags
:   rts
.endproc

; Keeps X and Y.
.proc remove_ground
    lda ground_flags
    and #<~GROUND_SHOWS
    sta ground_flags
    rts
.endproc

.endif

.if HAS_MARKS

.export set_marks

; In: word = their spacing, which is rounded down to a power of two; or 0 for none. Keeps X.
.proc set_marks
    cpy #0
    beq :+
    tya
    ldy #8
:   dey
    cmp #0
    beq done
:   iny
    lsr
    bne :-
done:
    sty marks_shift
    rts
.endproc

.endif
