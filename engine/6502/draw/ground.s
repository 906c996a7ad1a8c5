; The ground, which is drawn before any object. See geometry/horizon.s.

.code

; Draws the ground in the scene's style, as find_horizon left it. GROUND_BANK is mapped, and any
; bank may be afterwards.
.proc draw_ground
    STAGE draw
    IN_BLOCKS blocks::draw_background
.if USES_SOLID
    ; The last picture may still be in the picture map, so claim_picture_map paints it later.
    bit style
    bpl :+
    .repeat 2, end
        lda vertex_x + end
        sta horizon_x + end
        lda vertex_y + end
        sta horizon_y + end
    .endrepeat
    rts
:
.endif
.if USES_TILES
    jmp draw_horizon
.endif
.endproc

.if USES_WIRE
; Draws the horizon, if draw_horizon has left that until now.
.proc pay_horizon
    bit horizon_is_owed
    bpl done
    FAR_CALL GROUND_BANK, draw_horizon_line
done:
    rts
.endproc
.endif

.if USES_SOLID
; paint_ground, from another bank.
.proc far_paint_ground
    FAR_CALL FILL_BANK, paint_ground
    rts
.endproc
.endif

.if HAS_MARKS

; Draws a mark in the scene's style at each of vertices 0 to Y - 1, on the ground that draw_ground
; has just drawn. Y is from 1 to 25. GROUND_BANK is mapped, and any bank may be afterwards.
.proc draw_marks
    STAGE draw
    IN_BLOCKS blocks::draw_points
.if USES_SOLID
    bit style
    bpl :+
    lda #TILES_BANK
    jsr switch_bank
    jmp paint_marks
:
.endif
.if USES_TILES
    jmp draw_line_marks
.endif
.endproc

.endif
