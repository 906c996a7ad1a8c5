; What the parts of the filler share.
;
; An ink is 0 for nothing, or 1 to 5 for the shades from dark to light. Its pattern is four bits:
; planes 0 and 1 where x + y is even, then planes 0 and 1 where it is odd. The fixed tile that is
; all one ink has that ink's number.

; In face_state, a face that shows has its ink twice, so that one XOR with its neighbour's state
; gives the pair of inks for the edge between them.
OWN_INK      = %00111000
OTHER_INK    = %00000111

; In the filled styles the work map is always the first. No view reaches the top four rows of the
; picture map or the bottom four, so they hold small arrays. Row 3 stays empty, for share_tile.
.assert TALLEST_VIEW_ROWS <= 24, error, "the view would cover the filler's arrays"
.macro IN_HIDDEN_ROW row
    OVERLAY cell_maps + OTHER_MAP + row * 256, 32
.endmacro

; Edges that wait to be drawn. A queue saves a bank switch for each.
IN_HIDDEN_ROW 0
VARIABLE edge_queue_from, EDGE_QUEUE_LENGTH
IN_HIDDEN_ROW 1
VARIABLE edge_queue_to, EDGE_QUEUE_LENGTH
IN_HIDDEN_ROW 2
VARIABLE edge_queue_inks, EDGE_QUEUE_LENGTH

; The pattern that each row of cells starts with, which only the left border of the canvas changes.
; It is in the high four bits.
IN_HIDDEN_ROW 31
VARIABLE row_patterns_start, 32
row_patterns = row_patterns_start - >cell_maps  ; by the row's page

; Edges that clipping has cut, and that wait for the face on their other side. See cut_edges.s.
CUT_EDGE_ROOM = 10
IN_HIDDEN_ROW 28
VARIABLE cut_from_x, CUT_EDGE_ROOM
VARIABLE cut_from_y, CUT_EDGE_ROOM
VARIABLE cut_inks, CUT_EDGE_ROOM
VARIABLE cut_edge_count
VARIABLE cut_corner
IN_HIDDEN_ROW 29
VARIABLE cut_to_x, CUT_EDGE_ROOM
VARIABLE cut_to_y, CUT_EDGE_ROOM

; The rows of cells, as pages, that edges are drawn in. It is the view, unless a layer has run out
; of tiles on its own. See window.s.
VARIABLE window_top
VARIABLE window_end
VARIABLE window_is_cut
VARIABLE layer_data, 2

; See ground.s.
HORIZON_TILES = 16
IN_HIDDEN_ROW 30
VARIABLE horizon_tiles, HORIZON_TILES
VARIABLE horizon_x, 2
VARIABLE horizon_y, 2

; See thin_faces.s.
DOUBT_ROOM = 10
VARIABLE doubted_faces, DOUBT_ROOM
VARIABLE faces_in_doubt
VARIABLE turned_away            ; how many of the first failed the culling test

; For each tile of the work map, a bit for each ink that its edges have on either side. No line is
; queued while a layer is filled.
OVERLAY queue_from, ARRAY_BYTES
VARIABLE tile_inks_start, 256 - FIXED_TILES
tile_inks = tile_inks_start - FIXED_TILES
SEVERAL_INKS = $80              ; more than two

; A layer of faces keeps its bounds in cells, where one of lines has pixels.
layer_first_column = layer_left
layer_last_column  = layer_right
layer_first_page   = layer_top
layer_last_page    = layer_bottom

OVERLAY_VECTORS vector_low, AXES, VIEWED
KEEP_VARIABLE cell, 2
VARIABLE row_masks, 8 * 2       ; for each row of a tile, a pointer that the edge's position indexes

OVERLAY_VECTORS vector_high, AXES, VIEWED
VARIABLE record, 2
VARIABLE face_inks
VARIABLE fresh_kernel, 2        ; see engine/src/generate/fill/kernels.rs
VARIABLE xor_kernel, 2
VARIABLE start_kernel           ; the numbers of the kernels for the cells at the edge's two ends
VARIABLE end_kernel
VARIABLE edge_change            ; the XOR of the patterns on its two sides
VARIABLE edge_toggle            ; that or 0: what a cell that it passes through gets by default
VARIABLE edge_note              ; for such a cell, if it is the first edge there
VARIABLE edge_ink_set
VARIABLE edge_position
VARIABLE edge_slope
VARIABLE end_page               ; of its last cell
VARIABLE end_column
VARIABLE queue_index            ; how many edges have not been looked at for the first time
