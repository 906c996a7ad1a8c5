; The score, and the best one, which the cartridge's battery keeps. Both count tens of points.

.include "game.inc"

ON_START load_record

.bss
score:          .res 2
best_score:     .res 2          ; the whole of the save
has_new_record: .res 1

.segment "BANK0"

; With no save, best_score stays 0.
.proc load_record
    LOAD_WORD best_score
    jmp load_save
.endproc

; In: A = tens of points. Keeps X and Y.
.proc add_score
    clc
    adc score
    sta score
    bcc :+
    inc score+1
:   rts
.endproc

; Saves the score if it is the best yet.
.proc keep_record
    lda #0
    sta has_new_record
    lda best_score
    cmp score
    lda best_score+1
    sbc score+1
    bcc :+
    rts
:   inc has_new_record
    lda score
    ldy score+1
    STORE_WORD best_score
    LOAD_WORD best_score
    jmp store_save
.endproc
