; The sight, and the pair of sprites that fly from the wings to it when the ship fires.
;
; They are only for show. The frame hook moves them, so that they leave the ship where it is now, and
; not where it was when the picture was begun. What they hit is worked out in lasers.s.

.include "game.inc"

TRACER_BEATS = 9
WING_SPAN    = 20               ; pixels from the ship's middle to a gun

.bss
tracer_age: .res 1              ; in beats
; By axis, in pixels right and up.
target:     .res 2              ; from the middle of the view
gap:        .res 2              ; from the target to between the tracers
spread:     .res 1              ; from there to each
middle_x:   .res 1
middle_y:   .res 1

.segment "BANK0"

; By age. They shrink with distance.
tracer_frames:
    .repeat TRACER_BEATS, beat
        .byte SPRITE_LASER + beat * SPRITE_LASER_FRAMES / TRACER_BEATS
    .endrepeat

; By axis: where the ship shows at an offset of 0.
ship_homes: .byte 0, <-CAMERA_ABOVE

; Takes a quarter off the signed byte at `place`.
.macro SHRINK place
    lda place
    HALVE 2
    eor #$FF
    sec
    adc place
    sta place
.endmacro

.proc reset_tracers
    lda #TRACER_BEATS
    sta tracer_age
    rts
.endproc

.proc start_tracers
    ldx #UP
:   lda ship_offset,x
    jsr find_sight
    sta target,x
    lda ship_offset,x
    clc
    adc ship_homes,x
    sec
    sbc target,x
    sta gap,x
    dex
    bpl :-
    lda #WING_SPAN
    sta spread
    lda #0
    sta tracer_age
    rts
.endproc

; One beat of their flight.
.proc move_tracers
    lda tracer_age
    cmp #TRACER_BEATS
    beq done
    inc tracer_age
    SHRINK gap + ACROSS
    SHRINK gap + UP
    SHRINK spread
done:
    rts
.endproc

; Shows the sight, and the tracers if they are in flight.
.proc show_tracers
    jsr show_sight
    lda tracer_age
    cmp #TRACER_BEATS
    bcc :+
    rts
:   lda #MIDDLE_Y
    sec
    sbc target + UP
    sec
    sbc gap + UP
    sta middle_y
    lda #MIDDLE_X
    clc
    adc target + ACROSS
    clc
    adc gap + ACROSS
    sta middle_x
    sec
    sbc spread
    jsr show_one
    lda middle_x
    clc
    adc spread
show_one:
    tax
    ldy tracer_age
    lda tracer_frames,y
    ldy middle_y
    jmp show_metasprite
.endproc

.proc show_sight
    ldx #UP
    lda ship_offset + UP
    jsr find_sight
    eor #$FF
    sec
    adc #MIDDLE_Y
    sta middle_y
    ldx #ACROSS
    lda ship_offset + ACROSS
    jsr find_sight
    clc
    adc #MIDDLE_X
    tax
    ldy middle_y
    lda #SPRITE_SIGHT
    jmp show_metasprite
.endproc
