; How far a point is from straight ahead, for the raiders' steering and the player's arrow.

.include "game.inc"

.bss
off_axis:      .res 2
off_direction: .res 1

.segment "BANK0"

; In: point, from locate_object. Out: A = an Aim, and off_direction = the way that it is further
; out. Keeps X and point.
.proc measure_aim
    lda point_x
    ldy point_x+1
    jsr take_magnitude
    STORE_WORD off_axis
    lda #Direction::RIGHT
    adc #0
    sta off_direction

    lda point_y
    ldy point_y+1
    jsr take_magnitude
    cpy off_axis+1
    bne :+
    cmp off_axis
:   bcc grade
    STORE_WORD off_axis
    lda point_y+1
    asl
    lda #Direction::UP
    adc #0
    sta off_direction

    ; WIDE is within a quarter of the distance, CLOSE an eighth, and TRUE a thirty-second.
grade:
    ldy #Aim::AWAY
    bit point_z+1
    bmi done
next_grade:
    lda doublings - 1,y
:   asl off_axis
    rol off_axis+1
    bcs done
    sbc #0                      ; less 1, since carry is clear
    bne :-
    lda off_axis
    cmp point_z
    lda off_axis+1
    sbc point_z+1
    bcs done
    dey
    bne next_grade
done:
    tya
    rts

doublings: .byte 2, 1, 2
.endproc

; A, Y = the magnitude of A, Y. Carry is set if it was negative.
.proc take_magnitude
    cpy #$80
    bcc :+
    NEGATE
    sec
:   rts
.endproc
