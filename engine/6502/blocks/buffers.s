; The style `blocks`: how a picture is kept.
;
; A block is 2 pixels wide and 4 high, in one of four inks. A byte holds four blocks side by side,
; with the leftmost in its top two bits, and tile N shows the blocks of byte N. So a picture is
; only nametable bytes, and no pattern is ever uploaded. bands.s says how a tile comes to be 4
; lines high.
;
; There are two buffers of BLOCK_ROWS rows: one is drawn in while the other waits to be uploaded.
; They take the place of the cell maps, and the other arrays here take that of tiles' rows. A row
; of the second buffer follows the same row of the first, so a column from 0 to 63 picks both.

BLOCK_COLUMNS = 32              ; bytes in a row
SECOND_BUFFER = BLOCK_COLUMNS

; The address of a row in the first buffer. Those past the 32 pages go at the ends of the first few.
.repeat BLOCK_ROWS, row
    .ident(.sprintf("block_row_%d", row)) = work_ram + (row & 31) * 256 + (row >> 5) * 192
.endrepeat
.define BLOCK_ROW(row) .ident(.sprintf("block_row_%d", row))

; Opens an overlay on the part of a page of tile rows that a game's save and screen leave.
.macro OVERLAY_TILE_PAGE page
    .assert page >= BLOCK_ROWS - 32 && page < 16, error, "this page has a row of blocks, or an array"
    OVERLAY work_ram + (page) * 256 + 256 - PICTURE_LINES, PICTURE_LINES
.endmacro

; The span of each row that is to be filled, as pixels. Each array has spare entries at both ends,
; for a sentinel and for the row under the view.
OVERLAY_TILE_PAGE 8
VARIABLE above_left_ends
VARIABLE left_ends, BLOCK_ROWS + 2
VARIABLE right_ends, BLOCK_ROWS + 2
LEFT_SIDE  = 0
RIGHT_SIDE = right_ends - left_ends
VARIABLE exact_height           ; see trace_edge
VARIABLE listed_lines

; A face's ink, as a byte of four blocks, by its state less $80.
OVERLAY_TILE_PAGE 7
FACE_STATES = 64
VARIABLE even_row_inks, FACE_STATES
VARIABLE odd_row_inks, FACE_STATES

OVERLAY_TILE_PAGE 9
VARIABLE run_jumps, 2 * BLOCK_ROWS      ; see spans.s
VARIABLE border_script, 2               ; see upload.s
VARIABLE vblank_script, 2
VARIABLE later_bands                    ; how many follow the first
VARIABLE first_band_line                ; the IRQ for the second band comes at the end of this line

; A game's lines, which wait until the objects are drawn.
.repeat 4, index
    OVERLAY_TILE_PAGE 10 + index
    VARIABLE .ident(.sprintf("line_list_%d", index)), PICTURE_LINES
.endrepeat

; What must last through geometry, or is shared with the interrupts, takes the place of the tile
; upload's variables.
OVERLAY upload_variables
KEEP_VARIABLE upload_time, 1
bands_left = upload_time        ; IRQs until one that has more to do than swap the nametables
VARIABLE bands_to_come          ; later_bands until the frame's first IRQ, and then 0
VARIABLE irq_a                  ; A, during an IRQ
VARIABLE upload_has_begun
VARIABLE frame_had_upload
VARIABLE sent_buffer            ; 0 or SECOND_BUFFER
VARIABLE drawn_buffer
VARIABLE block_columns, 2       ; points at the table from a pixel to its column in drawn_buffer

; While drawing. Clipping a face may overwrite these.
OVERLAY_VECTORS vector_low, AXES, VIEWED
VARIABLE ink, 2                 ; a byte of four blocks, for even and for odd rows
VARIABLE top_row                ; the spans to fill
VARIABLE end_row
VARIABLE span_mask
VARIABLE block_jump, 2
VARIABLE edge_x                 ; see trace_edge
VARIABLE edge_height
VARIABLE edge_rows
VARIABLE edge_end
VARIABLE edge_step
VARIABLE edge_fraction

; Calls a routine in the bank that draws blocks, as FAR_CALL does, and returns.
.macro FAR_BLOCKS routine
    lda current_bank
    pha
    MAP_BANK BLOCK_FILL_BANK
    jsr routine
    pla
    jmp switch_bank
.endmacro
