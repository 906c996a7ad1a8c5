; Calls, jumps and an interrupt whose cycles are known. Every second frame counts as a picture.

.include "strict/prelude.s"

.zeropage
pictures_shown:  .res 1
coarse_pictures: .res 1
scene_index:     .res 1
frames:          .res 1

.segment "STARTUP"

.proc main
    jsr warm_up
    lda #0
    sta pictures_shown
    sta scene_index
    sta frames
    store PPUMASK, SHOW_BACKGROUND
    store PPUCTRL, $80
again:
    jsr wait_for_frame
    jsr outer
    jmp again
.endproc

.proc wait_for_frame
    IN_STAGE_wait = *
    lda frames
:   cmp frames
    beq :-
    rts
.endproc

.proc outer
    jsr leaf            ; 6
    lda #>(onward - 1)  ; 2
    pha                 ; 3
    lda #<(onward - 1)  ; 2
    pha                 ; 3
    rts                 ; 6, as a jump
.endproc

.proc onward
    jsr leaf            ; 6
    rts                 ; 6
.endproc

.proc leaf
    nop                 ; 2
    rts                 ; 6
.endproc

.proc nmi               ; 7
    IN_STAGE_upload = *
    pha                 ; 3
    sta PPUDATA         ; 4
    inc frames          ; 5
    lda frames          ; 3
    lsr a               ; 2
    bcc :+              ; 2, then 3
    inc pictures_shown  ; 5, then 0
:   pla                 ; 4
    rti                 ; 6
.endproc
