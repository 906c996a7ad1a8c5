; The save. docs/saves.md gives its place and layout, which must never change.
;
; There are two slots, and a new save goes in the one that does not hold the last. Each takes one
; plane of the rows of SAVE_TILES tiles, so a slot's bytes run down eight pages and then on to the
; next tile. `pointer` walks them, with X at 0 throughout.

.export load_save, store_save

.scope save

FIRST_SLOT  = >save_slots
SECOND_SLOT = >(save_slots + PLANE)

; The bytes of a slot's header.
SIGNATURE       = 0
SIGNATURE_BYTES = 4
CHECKSUM        = 4             ; of all that follows it
GENERATION      = 6             ; 1 more than the other slot's, when it was written
LAST_INDEX      = 7             ; of the game's bytes, which come next

OVERLAY scratch
VARIABLE game_bytes, 2
VARIABLE slot                   ; its first page
VARIABLE last_index
VARIABLE crc, 2
VARIABLE folded

; Copies the latest whole save to RAM.
; In: A, Y = the address. Out: carry set if there was one. Clobbers A, X and Y.
.proc load
    jsr find_latest
    bcc done
    lda #LAST_INDEX
    jsr point_at_header
    ldy #$FF
:   iny
    jsr next_byte
    lda (pointer,x)
    sta (game_bytes),y
    cpy last_index
    bne :-
done:
    rts
.endproc

; Saves SAVE_BYTES bytes. The slot counts as empty from the first write to the last.
; In: A, Y = their address. Clobbers A, X and Y.
.proc store
    jsr find_latest
    lda #GENERATION
    jsr point_at_header
    lda (pointer,x)
    tay
    iny
    jsr choose_other_slot
    lda #SIGNATURE
    jsr point_at_header
    txa
    sta (pointer,x)

    lda #GENERATION
    jsr point_at_header
    tya
    sta (pointer,x)
    inc pointer+1
    lda #SAVE_BYTES - 1
    sta (pointer,x)
    sta last_index
    ldy #$FF
:   iny
    jsr next_byte
    lda (game_bytes),y
    sta (pointer,x)
    cpy last_index
    bne :-

    jsr work_out_crc
    lda crc
    sta (pointer,x)
    inc pointer+1
    lda crc+1
    sta (pointer,x)
    dec pointer+1
    ldy #SIGNATURE_BYTES - 1
:   dec pointer+1
    lda signature,y
    sta (pointer,x)
    dey
    bpl :-
    rts
.endproc

signature: .byte "SAVE"

; In: A, Y = the address of the game's bytes, which it notes.
; Out: X = 0; carry set if `slot` holds a whole save, and then its `last_index`.
.proc find_latest
    sta game_bytes
    sty game_bytes+1
    ldx #0
    ldy #FIRST_SLOT
    lda save_slots + GENERATION * 256
    cmp save_slots + PLANE + GENERATION * 256
    bpl :+
    ldy #SECOND_SLOT
:   sty slot
    jsr check_slot
    bcc :+
    rts
:   jsr choose_other_slot
    FALLS_INTO check_slot
.endproc

; Out: carry set if `slot` holds a whole save that the game has room for, and then its `last_index`.
.proc check_slot
    lda #SIGNATURE
    jsr point_at_header
    ldy #0
:   lda (pointer,x)
    cmp signature,y
    bne empty
    inc pointer+1
    iny
    cpy #SIGNATURE_BYTES
    bne :-

    lda #LAST_INDEX
    jsr point_at_header
    lda (pointer,x)
    sta last_index
    lda #SAVE_BYTES - 1
    cmp last_index
    bcc empty

    jsr work_out_crc
    lda (pointer,x)
    cmp crc
    bne empty
    inc pointer+1
    lda (pointer,x)
    cmp crc+1
    bne empty
    rts
empty:
    clc
    rts
.endproc

; In: `slot`, `last_index`. Out: `crc`; `pointer` is at the slot's checksum. Clobbers A and Y.
.proc work_out_crc
    ldy #$FF
    sty crc
    sty crc+1
    lda #GENERATION
    jsr point_at_header
    jsr add_to_crc
    jsr add_to_crc
:   iny
    jsr add_to_crc
    cpy last_index
    bne :-
    lda #CHECKSUM
    FALLS_INTO point_at_header
.endproc

; `pointer` = byte A of the header of `slot`. Clobbers A.
.proc point_at_header
    ora slot
    sta pointer+1
    lda #<save_slots
    sta pointer
    rts
.endproc

; Takes the byte at `pointer` into `crc`, and moves on. The polynomial is x^16 + x^12 + x^5 + 1, so
; the byte that leaves the top is folded on itself, and comes back shifted by 12, 5 and 0. Clobbers A.
.proc add_to_crc
    lda (pointer,x)
    eor crc+1
    sta folded
    .repeat 4
        lsr
    .endrepeat
    eor folded
    sta folded
    .repeat 3
        lsr
    .endrepeat
    eor crc
    sta crc+1
    lda folded
    .repeat 4
        asl
    .endrepeat
    sta crc
    eor crc+1
    sta crc+1
    lda crc
    asl
    eor folded
    sta crc
    FALLS_INTO next_byte
.endproc

; Moves `pointer` to the slot's next byte. Clobbers A.
.proc next_byte
    inc pointer+1
    lda pointer+1
    and #>PLANE - 1
    bne :+
    lda slot
    sta pointer+1
    inc pointer
:   rts
.endproc

; Clobbers A.
.proc choose_other_slot
    lda slot
    eor #FIRST_SLOT ^ SECOND_SLOT
    sta slot
    rts
.endproc

.endscope

load_save  := save::load
store_save := save::store
