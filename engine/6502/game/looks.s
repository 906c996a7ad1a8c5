; Hiding one object, or changing its shade.

.export set_hidden, set_shade

; The bits of object_look.
LOOK_IS_HIDDEN = %10000000
LOOK_SHADE     = %00111000      ; where a row of shaded_states starts
LOOK_IS_UNLIT  = %00000001      ; it is blinking, and was left out of the last picture

.bss
object_look: .res SLOTS

IN_BANK GAME_BANK

; In: A = 0 to show object X, or else to hide it. Keeps X and Y.
.proc set_hidden
    asl object_look,x
    cmp #1
    ror object_look,x
    rts
.endproc

; In: A = one of the SHADE_ constants. Keeps X and Y.
.proc set_shade
    asl
    asl
    asl
    eor object_look,x
    and #LOOK_SHADE
    beq done                    ; so that a blink goes on
    eor object_look,x
    and #<~LOOK_IS_UNLIT
    sta object_look,x
done:
    rts
.endproc

; For a new scene. Clobbers A and X.
.proc forget_looks
    lda #0
    ldx #SLOTS - 1
:   sta object_look,x
    dex
    bpl :-
    rts
.endproc

.code

; Out: carry set if object X is to be left out of this picture. Called once for each. Keeps X and Y.
.proc is_left_out
    lda object_look,x
.if USES_WIRE || USES_OUTLINE
    ; Lines have only one shade, so a flash is a blink.
    bit style
    bmi steady
    and #<~LOOK_IS_UNLIT
    cmp #SHADE_FLASH << 3
    bne steady
    lda object_look,x
    eor #LOOK_IS_UNLIT
    sta object_look,x
    lsr
    rts
steady:
.endif
    asl
    rts
.endproc

.if USES_LIGHT

; Changes the inks of the first X faces of `object`, as set_shade asked. Clobbers A, X, Y and scratch.
; 25 cycles for SHADE_NORMAL, and otherwise about 20 for each face.
.proc change_shades
    STAGE cull
    INK_BITS = %111
    row = scratch

    ldy object
    lda object_look,y
    and #LOOK_SHADE
    beq done
    sta row
next_face:
    lda face_state - 1,x
    bpl :+
    and #INK_BITS
    ora row
    tay
    lda shaded_states - (1 << 3),y
    sta face_state - 1,x
:   dex
    bne next_face
done:
    rts
.endproc

.endif

.if HAS_C
    IN_BANK GAME_BANK
    .scope looks_in_c
        ADAPT set_hidden, c::take_bytes
        ADAPT set_shade, c::take_bytes
    .endscope
.endif
