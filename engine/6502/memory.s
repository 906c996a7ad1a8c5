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
LONGEST_LINE = 64               ; the most tiles that a line can ask for
TRASH_TILE   = 255              ; fills the cells outside the view, and is never shown

; The tiles after the fixed ones lend their rows to a game: first to its save, and then to its screen.
save_slots := tile_rows + FIXED_TILES
SAVE_END_TILE = FIXED_TILES + SAVE_TILES

ARRAY_BYTES  = 192
POLYGON_ROOM = 32               ; the most corners that clipping may leave a face with
KEPT_CUTS    = 8                ; see clip_shapes.s
EVICTION_BYTES = 17
SWEPT_BOXES  = 5

; Takes the next page for an array of `bytes`. VARIABLE can then name the rest of that page.
array_page .set 16
.macro PAGE_ARRAY name, bytes
    .assert array_page < .sizeof(work_ram) / 256, error, "PRG-RAM has no page left for this array"
    OVERLAY work_ram + (array_page + 1) * 256 - ARRAY_BYTES, ARRAY_BYTES
    VARIABLE name, bytes
    array_page .set array_page + 1
.endmacro

; Vertices. Those from MAX_VERTICES up are made by clipping.
VERTEX_ROOM = LAST_VERTEX + 1
PAGE_ARRAY vertex_x, VERTEX_ROOM        ; canvas pixels
PAGE_ARRAY vertex_y, VERTEX_ROOM
PAGE_ARRAY vertex_outside, VERTEX_ROOM  ; which planes it lies outside; see clip.s
PAGE_ARRAY clip_x_low, VERTEX_ROOM      ; signed 16-bit, where the canvas is |x| <= z and |y| <= z
PAGE_ARRAY clip_y_low, VERTEX_ROOM
PAGE_ARRAY clip_z_low, VERTEX_ROOM
PAGE_ARRAY clip_x_high, VERTEX_ROOM
PAGE_ARRAY clip_y_high, VERTEX_ROOM
PAGE_ARRAY clip_z_high, VERTEX_ROOM
.assert MAX_VERTICES < VERTEX_ROOM, error, "clipping has no room to make vertices"

VERTEX_ARRAYS = array_page - 16

; Few meshes reach the last entries of those arrays, where each object has two columns. One is for
; geometry/offset.s. While a host is drawn, the other has where each guest is in its space.
KEPT_COLUMNS  = MAX_VERTICES - MAX_OBJECTS
GUEST_COLUMNS = KEPT_COLUMNS - MAX_OBJECTS
guest_radii = vertex_x + GUEST_COLUMNS  ; 0 for an object that is no guest, or else 1 more
guest_eyes  = vertex_y + GUEST_COLUMNS  ; a page for each low digit, and then for each high one
IS_HIDDEN   = $80                       ; in guest_radii

; Bit 7 is set while a face shows. In the filled styles the rest is its ink: see fill/memory.s.
PAGE_ARRAY face_state, MAX_FACES + 1

; Lines that wait to be drawn. A queue saves a bank switch for each.
PAGE_ARRAY queue_from, QUEUE_LENGTH
VARIABLE   queue_to, QUEUE_LENGTH

; Objects. Each byte of a field has a row of SLOTS bytes, and the last slot is the camera.
PAGE_ARRAY object_position, 9 * SLOTS   ; three signed 24-bit coordinates
VARIABLE   object_model, SLOTS
VARIABLE   object_flags, SLOTS
VARIABLE   spun_fraction                ; of the camera's spin: the byte below spun_theta
VARIABLE   horizon_kind                 ; what part of the view is ground
VARIABLE   marks_to_draw
VARIABLE   is_hosting                   ; in bit 7; for overlap/guests.s
VARIABLE   hosted_layer
PAGE_ARRAY object_axes_low, 9 * SLOTS   ; three rows of three fractions: the columns are its axes
VARIABLE   polygon, POLYGON_ROOM
VARIABLE   box_addresses, SWEPT_BOXES   ; these four are for tiles/evict.s
VARIABLE   horizon_is_owed              ; in bit 7
VARIABLE   shown_is_coarse              ; unless 0; for the test harness
PAGE_ARRAY object_axes_high, 9 * SLOTS
VARIABLE   next_polygon, POLYGON_ROOM
VARIABLE   box_widths, SWEPT_BOXES
VARIABLE   host_vertices
VARIABLE   host_faces
PAGE_ARRAY object_radius, 3 * SLOTS     ; 24 bits, of a sphere that holds it
VARIABLE   object_stretch, 6 * SLOTS    ; three unsigned 16-bit scales, at most ONE
VARIABLE   object_order, MAX_OBJECTS
VARIABLE   object_rotations, SLOTS      ; counts pitches, rolls and yaws; see game/rotating.s
VARIABLE   box_top_pages, SWEPT_BOXES
VARIABLE   guests_waiting
PAGE_ARRAY object_angles, 9 * SLOTS     ; three 24-bit angles
VARIABLE   eviction_variables, EVICTION_BYTES
VARIABLE   cut_inner_ends, KEPT_CUTS    ; of the edges that the first vertices made by clipping lie on
VARIABLE   cut_outer_ends, KEPT_CUTS
VARIABLE   box_end_pages, SWEPT_BOXES

CAMERA_SLOT = SLOTS - 1
ALREADY_DRAWN = $FF             ; in object_order

.zeropage

; Working vectors, as Digits: 16-bit values with $8080 added. See multiply.s.
; Each name is an index into vector_low and vector_high.
vector_elements .set 0
.macro WORKING_VECTOR name, elements
    name = vector_elements
    vector_elements .set vector_elements + elements
    .ident(.concat(.string(name), "_END")) = vector_elements
.endmacro

WORKING_VECTOR AXES, 9          ; the matrix for the object's vertices, as rows for x, y and depth
WORKING_VECTOR VIEWED, 9        ; room for whatever is being worked out on the way to that
WORKING_VECTOR OFFSET, 4        ; from the object to the camera, and its radius, at any scale
WORKING_VECTOR LOCAL, 4         ; plain words: what maths/axes.s gives, and a radius beside it
WORKING_VECTOR CENTRE, 3        ; plain words: a large object's centre in clip space
WORKING_VECTOR SPARE, 3
WORKING_VECTOR EYE, 4           ; OFFSET along the object's axes
WORKING_VECTOR SHRINK, 3        ; the inverse of the object's stretch
vector_low:  .res vector_elements
vector_high: .res vector_elements

; Opens an overlay that overwrites the working vectors from `first` to `last`, in vector_low or
; vector_high.
.macro OVERLAY_VECTORS half, first, last
    OVERLAY half + first, .ident(.concat(.string(last), "_END")) - first
.endmacro

; AXES and VIEWED are finished with once an object's vertices are placed, so lines, faces and the
; merge keep their variables there. They all share this one.
OVERLAY_VECTORS vector_low, AXES, VIEWED
VARIABLE cell, 2                ; the address, in a cell map, of the cell being drawn in

; Any routine may use these. One that calls another says which it keeps.
scratch: .res 8
pointer: .res 2

work_map:     .res 1            ; 0 or OTHER_MAP: the map being drawn in
next_tile:    .res 1            ; these three give out tiles: see tiles/ring.s
ring_tile:    .res 1
tile_limit:   .res 1            ; a line need not ask for tiles below this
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

; The values of horizon_kind: see geometry/horizon.s. It stays 0 in a cart with no ground.
NO_GROUND     = $00
ALL_GROUND    = $80
HORIZON_SHOWS = $40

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
