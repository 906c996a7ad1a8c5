; The ground, which is drawn before any object. See geometry/horizon.s.

.code

; Draws the ground in the scene's style, as find_horizon left it. GROUND_BANK is mapped, and any
; bank may be afterwards.
.proc draw_ground
    STAGE draw
.if USES_SOLID
    bit style
    bpl :+
    rts
:
.endif
    jmp draw_horizon
.endproc

.if HAS_MARKS

; Draws a mark in the scene's style at each of vertices 0 to Y - 1, on the ground that draw_ground
; has just drawn. Y is from 1 to 25. GROUND_BANK is mapped, and any bank may be afterwards.
.proc draw_marks
    STAGE draw
.if USES_SOLID
    bit style
    bpl :+
    rts
:
.endif
    jmp draw_line_marks
.endproc

.endif
