; The large arrays, and the variables that several files share.
;
; PRG-RAM is 32 pages, and each page is cut the same way:
;
;     bytes 0-31     one row of a cell map
;     bytes 32-63    the same row of the other cell map
;     bytes 64-255   pages 0-15: one row of every tile; pages 16-31: one array
;
; A cell map gives the tile in each 8x8 cell of a canvas 256 pixels square, with the view in its
; middle. So a step down is `inc cell+1`, and a tile's row is `tile_rows + row * 256,x`.

.segment "PRGRAM"
work_ram: .res $2000

cell_maps  = work_ram
OTHER_MAP  = 32                 ; toggled in a cell's address
tile_rows  = work_ram
PLANE      = 8 * 256            ; from a row in plane 0 to the same row in plane 1

; Tiles below FIXED_TILES never change, and have no rows in RAM. Those from FIRST_TILE to
; END_TILE are given out as pictures need them.
SCRATCH_TILE = END_TILE
LONGEST_LINE = 64               ; the most tiles that a line can ask for
TRASH_TILE   = 255              ; fills the cells outside the view, and is never shown

array_page .set 16
.macro PAGE_ARRAY name
    name = work_ram + array_page * 256 + 64
    array_page .set array_page + 1
.endmacro

; Vertices. Those from MAX_VERTICES up are made by clipping.
PAGE_ARRAY vertex_x             ; canvas pixels
PAGE_ARRAY vertex_y
PAGE_ARRAY vertex_outside       ; which planes it lies outside; see clip.s
PAGE_ARRAY clip_x_low           ; signed 16-bit, where the canvas is |x| <= z and |y| <= z
PAGE_ARRAY clip_y_low
PAGE_ARRAY clip_z_low
PAGE_ARRAY clip_x_high
PAGE_ARRAY clip_y_high
PAGE_ARRAY clip_z_high

; Bit 7 is set while a face shows. For filled styles the low four bits are its pattern: planes 0
; and 1 where x + y is even, then planes 0 and 1 where it is odd.
PAGE_ARRAY face_state
PATTERN_BITS = %00001111

; Lines, or sides of faces, that wait to be drawn. A queue saves a bank switch for each.
PAGE_ARRAY queue_from
queue_to      = queue_from + QUEUE_LENGTH
queue_pattern = queue_to + QUEUE_LENGTH

; Objects. Each byte of a field has a row of SLOTS bytes, and the last slot is the camera.
PAGE_ARRAY object_position      ; three signed 24-bit coordinates
object_model = object_position + 9 * SLOTS
object_flags = object_model + SLOTS
PAGE_ARRAY object_axes_low      ; three rows of three fractions: the columns are its axes
polygon      = object_axes_low + 9 * SLOTS
PAGE_ARRAY object_axes_high
next_polygon = object_axes_high + 9 * SLOTS
PAGE_ARRAY object_radius        ; 24 bits, of a sphere that holds it
object_stretch = object_radius + 3 * SLOTS      ; three unsigned 16-bit scales, at most ONE
object_order = object_stretch + 6 * SLOTS
PAGE_ARRAY object_angles        ; three 24-bit angles
hash_buckets = object_angles + 9 * SLOTS

CAMERA_SLOT = SLOTS - 1

.zeropage

; Working vectors, as Digits: 16-bit values with $8080 added. See multiply.s.
CAMERA = 0                      ; 9: where each world axis points in clip space
AXES   = 9                      ; 9: the object's rows; later its matrix if it is large, or else shared sums
VIEWED = 18                     ; 9: CAMERA, scaled and sheared for the object
OFFSET = 27                     ; 4: from the camera to the object, and its radius, at any scale; later LIGHT
RADIUS = 31                     ; 1: the radius again, to go with
CENTRE = 32                     ; 3: OFFSET in clip space
SPARE  = 35                     ; 3
EYE    = 38                     ; 4: OFFSET along the object's axes
SHRINK = 42                     ; 3: the inverse of the object's stretch
LIGHT  = OFFSET
vector_low:  .res 45
vector_high: .res 45

; AXES and VIEWED are finished with once an object's vertices are placed, so what draws the object
; keeps its variables there. Each half is a run of 18 bytes.
; Lines and faces are never drawn at once, so each starts a set of variables in the same bytes.
.macro DRAWING_VARIABLES
    drawing_used .set 2
.endmacro

drawing_used .set 0
.macro DRAWING_VARIABLE name, bytes
    .if drawing_used < 18 && drawing_used + bytes > 18
        drawing_used .set 18
    .endif
    .if drawing_used < 18
        name := vector_low + AXES + drawing_used
    .else
        name := vector_high + AXES + drawing_used - 18
    .endif
    drawing_used .set drawing_used + bytes
    .assert drawing_used <= 36, error, "too many drawing variables"
.endmacro

DRAWING_VARIABLE cell, 2        ; the one being drawn in

; Any routine may use these. One that calls another says which it keeps.
scratch: .res 8
pointer: .res 2

work_map:     .res 1            ; 0 or OTHER_MAP: the map being drawn in
next_tile:    .res 1
tile_limit:   .res 1            ; next_tile may grow while it stays below this
free_tile:    .res 1            ; the head of a list through row 0, of tiles that a merge gave back
queued:       .res 1
object:       .res 1
current_bank: .res 1

; The bounds, in canvas pixels, of what has been drawn since the last merge.
layer_left:   .res 1
layer_right:  .res 1
layer_top:    .res 1
layer_bottom: .res 1

; How the object's vertices reach the canvas. If it is neither large nor tiny, it is small.
projection: .res 1
MAY_CLIP = $80
IS_LARGE = $40
IS_TINY  = $01

; Shared with the interrupts.
clock:           .res 2         ; video frames
ppu_ctrl:        .res 1
display_on:      .res 1
picture_waiting: .res 1         ; a picture is being uploaded, or is about to be shown
columns_left:    .res 1
pairs_left:      .res 1         ; in this run of tiles; pairs_after_turn has the rest
upload_column:   .res 1
upload_tile:     .res 1

; The scene's settings sit under the stack.
.segment "STACK_PAGE"
.include "generated/settings.s"

.bss
region: .res 1                  ; 0 for NTSC, 1 for PAL, 2 for Dendy

; What the test harness and games read.
pictures_shown:  .res 1
coarse_pictures: .res 1         ; those that ran out of tiles
shown_time:      .res 2         ; `clock` at the moment that the picture on screen shows
scene_index:     .res 1

; Makes a pair of bounds hold A.
.macro WIDEN least, most
    cmp least
    bcs :+
    sta least
:   cmp most
    bcc :+
    sta most
:
.endmacro
