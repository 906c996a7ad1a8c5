; Sending the waiting picture to the PPU: its nametable in columns, then its tiles in pairs.
;
; The NMI has to know to a few cycles how long this took, so every job of a kind takes the same
; time, and tables from Rust do the arithmetic. They give how long each number of jobs takes, in
; scanlines as 8.8 fixed point. That for pairs starts at SCHEDULE_TIMES, after a table of how many
; fit in each number of scanlines, the first of which may be nearly over.
;
; Rust builds them from the counts of the named .cycles blocks here. The assumptions in `upload`
; pick the path on which nothing is sent, and each block is what one kind of work adds to that.

.zeropage
upload_variables: .res 10
OVERLAY upload_variables
VARIABLE upload_time, 2         ; scanlines, 8.8
VARIABLE upload_lines
VARIABLE column_schedule, 2
VARIABLE pair_schedule, 2
VARIABLE column_to_address      ; XORed with a column's address in the map, gives it in the PPU
VARIABLE back_nametable         ; the high byte of its address
VARIABLE back_table             ; 0 or 1

.bss
pairs_after_turn: .res 1        ; at the start of the ring, for when pairs_left have gone

.code

; Sends what it can in A scanlines, which have room for X columns, and sets upload_time.
; Rendering must be off. Clobbers A, X and Y.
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
    .assume same_page
    lda (column_schedule),y
    sta upload_time
    iny
    .assume same_page
    lda (column_schedule),y
    sta upload_time+1
    txa
    .assume taken
    beq pairs
    .cycles "start_columns"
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
    .endcycles

pairs:
    ; A line is kept back for going round the ring, if that is still to come.
    lda #0
    cmp pairs_after_turn
    lda upload_lines
    sbc upload_time+1
    tay
    .assume same_page
    lda (pair_schedule),y
    cmp pairs_left
    bcc :+
    lda pairs_left
:   tax
    asl
    adc #SCHEDULE_TIMES
    tay
    .assume same_page
    lda (pair_schedule),y
    adc upload_time
    sta upload_time
    iny
    .assume same_page
    lda (pair_schedule),y
    adc upload_time+1
    sta upload_time+1
    txa
    .assume taken
    beq done
    .cycles "start_pairs"
    eor #$FF
    sec
    adc pairs_left
    sta pairs_left
    txa
    tay
    asl
    ldx upload_tile
    adc upload_tile
    sta upload_tile
    jsr send_pairs

    ldx pairs_after_turn
    .assume taken
    beq done
    .cycles "wrap_ring"
    lda pairs_left
    .assume taken
    beq turn
    .endcycles
    .endcycles
done:
    rts

turn:
    stx pairs_left
    lda #0
    sta pairs_after_turn
    lda #FIRST_TILE
    sta upload_tile
    ADD_CONSTANT RING_WRAP_TIME, upload_time, upload_time+1, upload_time, upload_time+1
    jmp pairs

    ; The routines that these lead to are counted on their own.
    JUMP_CYCLES = 5
send_pairs:
    .assume cycles JUMP_CYCLES
    jmp (view_send_pairs)
send_columns:
    .assume cycles JUMP_CYCLES
    jmp (view_send_columns)
.endproc

.macro SEND_ROWS count, tile
    .repeat count, row
        .assume same_page
        lda tile_rows + row * 256 + tile,x
        sta PPU_DATA
    .endrepeat
.endmacro

; In: Y = X + back_table.
.macro ADDRESS_PAIR low_bytes, tile
    .assume same_page
    lda pair_addresses_high + tile,y
    sta PPU_ADDRESS
    .assume same_page
    lda low_bytes + tile,x
    sta PPU_ADDRESS
.endmacro

.if USES_WIRE || USES_OUTLINE || !MAKES_ROOM_IN_FIXED_BANK
; A power of two. The smaller group saves 680 bytes, and takes 5% longer.
LINE_PAIR_GROUP = 8 >> (2 * MAKES_ROOM_IN_FIXED_BANK)

; Sends Y pairs of tiles, from tile X to upload_tile, one plane of each. The first goes into plane 1
; and the second into plane 0, which are next to each other, so a pair needs one address. Both show
; as one colour.
;
; The loop takes LINE_PAIR_GROUP pairs a turn, so the first turn starts part of the way through if
; some are left over.
.proc send_line_pairs
    .cycles "enter_line_pairs"
    tya
    and #LINE_PAIR_GROUP - 1
    tay
    .assume same_page
    lda entries_high,y
    pha
    .assume same_page
    lda entries_low,y
    pha
    txa
    clc
    .assume same_page
    adc skipped_tiles,y
    tax
    ora back_table
    tay
    clc
    rts
    .endcycles

group:
    .repeat LINE_PAIR_GROUP, pair
        .cycles "line_pair"
        ADDRESS_PAIR line_pair_addresses_low, pair * 2
        SEND_ROWS 8, pair * 2
        SEND_ROWS 8, pair * 2 + 1
        .endcycles
    .endrepeat
    PAIR_BYTES = (* - group) / LINE_PAIR_GROUP
    .cycles "line_pair_group"
    txa
    adc #LINE_PAIR_GROUP * 2
    tax
    ora back_table
    tay
    cpx upload_tile
    .endcycles
    beq done
    jmp group
done:
    rts

    .macro ENTRIES half
        .repeat LINE_PAIR_GROUP, left_over
            .byte half(group - 1 + (-left_over & (LINE_PAIR_GROUP - 1)) * PAIR_BYTES)
        .endrepeat
    .endmacro
entries_low:   ENTRIES <
entries_high:  ENTRIES >
skipped_tiles:
    .repeat LINE_PAIR_GROUP, left_over
        .byte <(-2 * (-left_over & (LINE_PAIR_GROUP - 1)))
    .endrepeat
.endproc
.endif

.if USES_SOLID
; Sends the pairs of tiles from tile X to upload_tile, both planes of each.
.proc send_fill_pairs
    .cycles "enter_fill_pairs"
    txa
    ora back_table
    tay
    ADDRESS_PAIR fill_pair_addresses_low, 0
    .endcycles
next_pair:
    .cycles "fill_pair"
    SEND_ROWS 16, 0
    SEND_ROWS 16, 1
    inx
    inx
    cpx upload_tile
    .endcycles
    beq done
    jmp next_pair
done:
    rts
.endproc
.endif
