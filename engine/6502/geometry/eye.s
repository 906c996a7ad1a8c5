; The camera and the light along an object's own axes, where its faces are culled and lit.

.zeropage
eye_constant: .res 1            ; 64 - |eye|^2 / 256, for the vector in eye_squares

.bss
light_constant: .res 1          ; 64 - |light|^2 / 256, near enough, for the vector in light_squares
eye_state:      .res 1
EYE_IS_SET    = $80
CULLS_EXACTLY = $40             ; a face that bytes misjudge could be several pixels wide

; Puts the high digits of a vector of four in eye_squares.
.macro POINT_AT_VECTOR vector
    .repeat 4, index
        lda vector_high + vector + index
        sta eye_squares + index * 2
    .endrepeat
.endmacro

; Takes the byte vector in three pointers from the world's axes to those in axis_bytes.
; Its length may be given, if that is known. Clobbers A, X, Y and scratch. About 140 cycles.
.macro ROTATE_BYTES pointers, length
    ; 128, less the square of an axis, and 1 more for what three lookups round away
    .ifblank length
        DOT_CONSTANT pointers, #67 - 64
    .else
        clc
        lda #67 - (length * length + 128) / 256
    .endif
    tax
    .repeat 3, axis
        .if axis > 0
            sta scratch + axis
            txa
        .endif
        .repeat 3, row
            ldy axis_bytes + row * 3 + axis
            adc (pointers + row * 2),y
        .endrepeat
    .endrepeat
    sta pointers + 4
    lda scratch + 1
    sta pointers
    lda scratch + 2
    sta pointers + 2
.endmacro

.code

; Sets EYE, in 16 bits, unless that has been done.
; Clobbers A, X, Y, `pointer` and LOCAL. About 1,000 cycles the first time, if the object is rotated.
.proc refine_eye
    bit eye_state
    bmi done
    lda #EYE_IS_SET | CULLS_EXACTLY
    sta eye_state
    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne copy
    ldy #OFFSET
    jsr to_own_axes
    ldx #EYE
    jsr store_local
    LOAD_FACTOR OFFSET + 3
    STORE_FACTOR EYE + 3
done:
    rts
copy:
    .repeat 4, index
        LOAD_FACTOR OFFSET + index
        STORE_FACTOR EYE + index
    .endrepeat
    rts
.endproc

IN_BANK GEOMETRY_BANK

; Sets eye_squares and eye_constant from OFFSET, through axis_bytes. Clobbers A, X, Y and scratch.
.proc rotate_eye
    POINT_AT_VECTOR OFFSET
    ROTATE_BYTES eye_squares
    FALLS_INTO measure_eye
.endproc

; Sets eye_constant for the vector in eye_squares. Clobbers A and Y.
.proc measure_eye
    ldy eye_squares
    lda byte_squares,y
    clc
    .repeat 3, index
        ldy eye_squares + 2 + index * 2
        adc byte_squares,y
    .endrepeat
    bcc :+
    lda #$FF
:   eor #$FF
    lsr
    lsr
    adc #0
    sta eye_constant
    rts
.endproc

; The same for an object that is not rotated.
.proc copy_eye
    POINT_AT_VECTOR OFFSET
    jmp measure_eye
.endproc

; The same from EYE, which is first made as long as it may be, since a stretch shortens it.
.proc take_refined_eye
    lda #8                      ; it may be nothing at all
    sta scratch
    ldx #EYE
:   jsr lengthen
    bcs :+
    dec scratch
    bne :-
:   POINT_AT_VECTOR EYE
    jmp measure_eye
.endproc

.if USES_LIGHT

; Sets light_squares and light_constant, if the style has light. They go through axis_bytes unless
; the object is unrotated. Clobbers A, X, Y and scratch.
.proc aim_light
    bit style
    bmi :+
    rts
:   .repeat 3, axis
        lda light + axis
        sta light_squares + axis * 2
    .endrepeat
    ldx object
    lda object_flags,x
    and #OBJECT_IS_UNROTATED
    bne measure
    ROTATE_BYTES light_squares, LIGHT_LENGTH
measure:
    DOT_CONSTANT light_squares, #0
    sta light_constant
    rts
.endproc

.endif

; Calls aim_light in a cart that has any light.
.macro AIM_LIGHT
    .if USES_LIGHT
        jsr aim_light
    .endif
.endmacro
