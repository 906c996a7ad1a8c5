; Both pads, for a game. They are read in every NMI, so that no press is missed between pictures.

; Under the stack, to leave a game its share of RAM.
.segment "STACK_PAGE"
frame_pad_held:    .res 2
frame_pad_pressed: .res 2
pad_held:          .res 2
pad_pressed:       .res 2       ; since the picture before
unseen_presses:    .res 2

.export frame_pad_held, frame_pad_pressed, pad_held, pad_pressed

.code

.proc read_both_pads
    ldx #1
next_pad:
    ldy APU_STATUS
    jsr read_one_pad
    tya
    and #SAMPLE_PLAYS
    beq settled
    ; Fetching a sample can drop a bit, so read until two readings agree.
:   lda buttons
    pha
    jsr read_one_pad
    pla
    cmp buttons
    bne :-
settled:
    lda buttons
    tay
    eor frame_pad_held,x
    and buttons
    sta frame_pad_pressed,x
    ora unseen_presses,x
    sta unseen_presses,x
    tya
    sta frame_pad_held,x
    dex
    bpl next_pad
    rts
.endproc

IN_BANK GAME_BANK

.proc latch_pads
    ldx #1
next_pad:
    ldy clock
    lda frame_pad_held,x
    sta pad_held,x
    lda unseen_presses,x
    sta pad_pressed,x
    lda #0
    sta unseen_presses,x
    cpy clock
    beq :+
    ; An NMI came in the middle, and its presses may have been cleared unread.
    lda frame_pad_pressed,x
    ora pad_pressed,x
    sta pad_pressed,x
    lda #0
    sta unseen_presses,x
:   dex
    bpl next_pad
    rts
.endproc
