; Shows text and sprites over a still scene, whose every picture is uploaded afresh. While
; `is_busy` is set, the frame hook takes about 1.4 frames, most of them in another bank, and starts
; a sample if there is one.

ON_SCENE start
ON_PICTURE picture
ON_FRAME frame

.bss
is_busy:     .res 1
hooks_run:   .res 1
wrong_banks: .res 1

.segment "BANK0"

start:
    ldx #19
    lda #$2A
    jsr set_colour
    ldx #1
    ldy #0
    jsr set_cursor
    LOAD_WORD text
    jsr print_text
    ldx #4
    LOAD_WORD 51234
    jsr print_number
    ldx #31
    ldy #STATUS_ROWS - 1
    jsr set_cursor
    lda #128
    jmp print_char

text: .asciiz "Hi "

picture:
    lda #FIRST_GAME_TILE
    ldx #8
    ldy #100
    jsr draw_sprite
    lda #41
    sec
    CALL_FAR add_carry
    cmp #42
    beq :+
    inc wrong_banks
:   rts

frame:
    lda is_busy
    beq done
    inc hooks_run
.ifdef PLAYS
    lda #$4F                    ; looping, at the highest rate
    sta $4010
    lda #0
    sta $4012
    lda #$FF
    sta $4013
    lda #$10
    sta $4015
.endif
    jsr long_wait
done:
    rts

; Of many lengths, so that it ends at many points in a frame.
long_wait:
    lda hooks_run
    and #15
    clc
    adc #25
    tax
    CALL_FAR wait
    rts

.segment "BANK1"

add_carry:
    adc #0
    ldy #1
    CALL_FAR multiply_bytes
    rts

wait:
    ldy #0
:   dey
    bne :-
    dex
    bne :-
    rts
