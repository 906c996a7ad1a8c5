; Sending the waiting picture to the PPU: its nametable in columns, then its tiles in pairs.
;
; The NMI has to know to a few cycles how long this took, so every job of a kind takes the same
; time, and tables from Rust do the arithmetic. They give how long each number of jobs takes, in
; scanlines as 8.8 fixed point. That for pairs starts at SCHEDULE_TIMES, after a table of how many
; fit in each number of scanlines.

.zeropage
column_schedule:   .res 2
pair_schedule:     .res 2
upload_time:       .res 2       ; scanlines, 8.8
upload_lines:      .res 1
column_to_address: .res 1       ; XORed with a column's address in the map, gives it in the PPU
back_nametable:    .res 1       ; high bytes of addresses in the PPU
back_table:        .res 1

.code

; Sends what it can in A scanlines, which have room for X columns, and sets upload_time.
; Rendering must be off.
.align 128
.proc upload
    sta upload_lines
    txa
    cmp columns_left
    bcc :+
    lda columns_left
:   tax
    asl
    tay
    lda (column_schedule),y
    sta upload_time
    iny
    lda (column_schedule),y
    sta upload_time+1
    txa
    beq pairs
    tay
    eor #$FF
    sec
    adc columns_left
    sta columns_left
    lda ppu_ctrl
    ora #CTRL_GO_DOWN
    sta PPU_CTRL
    ldx upload_column
    jsr send_columns
    stx upload_column
    lda ppu_ctrl
    sta PPU_CTRL

pairs:
    lda upload_lines
    clc
    sbc upload_time+1
    tay
    lda (pair_schedule),y
    cmp pairs_left
    bcc :+
    lda pairs_left
:   tax
    asl
    adc #SCHEDULE_TIMES
    tay
    lda (pair_schedule),y
    adc upload_time
    sta upload_time
    iny
    lda (pair_schedule),y
    adc upload_time+1
    sta upload_time+1
    txa
    beq done
    tay
    eor #$FF
    sec
    adc pairs_left
    sta pairs_left
    ldx upload_tile
    jmp (view_send_pairs)
done:
    rts

send_columns:
    jmp (view_send_columns)
.endproc

.macro SEND_ROWS count, tile
    .repeat count, row
        .assume same_page
        lda tile_rows + row * 256 + tile,x
        sta PPU_DATA
    .endrepeat
.endmacro

.macro ADDRESS_PAIR low_bytes
    .assume same_page
    lda pair_addresses_high,x
    ora back_table
    sta PPU_ADDRESS
    .assume same_page
    lda low_bytes,x
    sta PPU_ADDRESS
.endmacro

; Sends Y pairs of tiles from tile X, one plane of each. The first goes into plane 1 and the second
; into plane 0, which are next to each other, so a pair needs one address. Both show as one colour.
.align 128
.proc send_line_pairs
    .cycles LINE_PAIR_CYCLES - 3
    ADDRESS_PAIR line_pair_addresses_low
    SEND_ROWS 8, 0
    SEND_ROWS 8, 1
    .assume same_page
    lda next_pairs,x
    tax
    dey
    .endcycles
    bne send_line_pairs
    .assert >send_line_pairs = >*, error, "a page crossing would change the time"
    stx upload_tile
    rts
.endproc

.if USES_SOLID
; Sends Y pairs of tiles from tile X, both planes of each. Going round the ring takes a new
; address, so a run that does not go round waits as long instead.
.proc send_fill_pairs
    ADDRESS_PAIR fill_pair_addresses_low
next_pair:
    .cycles FILL_PAIR_CYCLES - 9
    SEND_ROWS 16, 0
    SEND_ROWS 16, 1
    inx
    inx
    cpx #END_TILE
    .endcycles
    beq go_round
    dey
    beq done
    jmp next_pair
go_round:
    ldx #FIRST_TILE
    dey
    beq done
    jmp send_fill_pairs
done:
    cpx upload_tile
    stx upload_tile
    bcc :++
    ldx #4
:   dex
    bne :-
:   rts
.endproc
.endif
