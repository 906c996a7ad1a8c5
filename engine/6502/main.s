; The engine: one unit, in the order in which a picture is made.
; Files under generated/ are built by Rust, and can be read in the listing.

.include "generated/constants.s"
.include "macros.s"
.include "hardware.s"
.include "memory.s"
.include "banks.s"
.include "chosen_board.s"      ; the cart's file in board/; see sources.rs
.include "generated/tables.s"

.include "boot.s"
.include "scene.s"
.include "picture.s"
.include "pad.s"

.include "maths/divide.s"
.include "maths/multiply.s"
.include "maths/axes.s"
.include "maths/reciprocal.s"
.include "maths/byte_dot.s"
.include "maths/euler.s"
.include "maths/byte_euler.s"
.include "maths/exact_euler.s"

.include "geometry/spin.s"
.include "geometry/camera.s"
.include "geometry/offset.s"
.include "geometry/order.s"
.include "geometry/size.s"
.include "geometry/eye.s"
.include "geometry/object.s"
.include "geometry/stretch.s"
.include "geometry/small.s"
.include "geometry/tiny.s"
.include "geometry/large.s"
.include "geometry/clip.s"
.include "geometry/large_vertices.s"
.include "geometry/cut.s"
.include "geometry/clip_shapes.s"
.include "geometry/flat_clip.s"

.include "tiles/ring.s"
.include "draw/lines.s"
.if USES_TILES
    .scope steep
        .include "draw/steep.s"
        .include "generated/steep.s"
    .endscope
    .scope shallow
        .include "draw/shallow.s"
        .include "generated/shallow.s"
    .endscope
.endif

.include "draw/layer.s"
.if HAS_GROUND
    .include "draw/ground.s"
.endif

.include "tiles/merge.s"
.include "tiles/evict.s"
.include "tiles/nearest.s"
.include "tiles/share.s"

.if USES_FILL
    .include "fill/memory.s"
    .include "fill/layer.s"
    .if USES_SOLID && HAS_GROUND
        .include "fill/columns.s"
    .endif
    IN_BANK FILL_BANK
    .include "generated/edges.s"
    .include "fill/edges.s"
    .include "fill/cells.s"
    .include "fill/cut_edges.s"
    .if USES_SOLID && HAS_GROUND
        .include "fill/ground.s"
    .endif
    .include "fill/scan.s"
    .include "fill/tile_work.s"
    .include "fill/window.s"
    .if HAS_GAME
        .include "tiles/held.s"
    .endif
.endif
.if USES_LIGHT
    .include "geometry/stretched_light.s"
.endif
.if USES_SOLID
    .include "fill/thin_faces.s"
    .if HAS_MARKS
        .include "fill/marks.s"
    .endif
.endif

.if HAS_GROUND
    .include "generated/ground.s"
    ground_code:
    .include "geometry/horizon.s"
    .if HAS_MARKS
        marks_code:
        .include "geometry/marks.s"
        MARKS_BYTES = * - marks_code
    .endif
    .if USES_TILES
        .include "draw/ground_lines.s"
    .endif
    GROUND_BYTES = * - ground_code
    .assert GROUND_BYTES <= GROUND_CODE_ROOM, error, "the probe's cart must have the most code here"
.endif

.if SORTS_OVERLAPS
    .include "generated/overlap.s"
    overlap_code:
    .scope overlap
        .include "overlap/spheres.s"
        .include "overlap/pairs.s"
        .include "overlap/boxes.s"
        .include "overlap/guests.s"
    .endscope
    OVERLAP_BYTES = * - overlap_code
    .assert OVERLAP_BYTES <= OVERLAP_CODE_ROOM, error, "the probe's cart must have the most code here"
.endif

.include "display/upload.s"
.include "display/setup.s"
.include "display/submit.s"
.if HAS_GAME
    .include "generated/game.s"
    .include "game/hooks.s"
    .include "game/pads.s"
    .include "game/screen.s"
    .include "game/api.s"
    .if HAS_STILLS
        .include "game/still.s"
    .endif
    .if HAS_C
        .include "game/c_runtime.s"
        .include "game/c_api.s"
    .endif
    .if USES_ATTACHMENTS
        .include "game/attachments.s"
    .endif
    .if USES_LOOKS
        .include "generated/looks.s"
        .include "game/looks.s"
    .endif
    .if USES_TEST_BOX || USES_TEST_PARTS
        .include "generated/hits.s"
        .include "game/hits.s"
    .endif
.endif
.include "display/frame.s"

.if USES_BLOCKS
    .scope blocks
        .include "generated/blocks.s"
        .include "blocks/buffers.s"
        .include "blocks/spans.s"
        .include "blocks/edges.s"
        .include "blocks/background.s"
        .if HAS_GROUND
            .include "blocks/level_ground.s"
            .include "blocks/tilted_ground.s"
        .endif
        .include "blocks/faces.s"
        .include "blocks/lines.s"
        .include "blocks/submit.s"
        .include "blocks/bands.s"
        .include "blocks/upload.s"
        .include "blocks/setup.s"
    .endscope
    irq = blocks::irq
.endif

; Each shape has its own copy of the loops that read its tables, so that they need no pointers.
.repeat SHAPE_COUNT, index
    .scope .ident(.sprintf("shape%d", index))
        .include .sprintf("generated/shape%d.s", index)
        routines = *
        .include "shape/cull.s"
        .include "shape/project.s"
        .include "shape/shade.s"
        .include "shape/doubts.s"
        ROUTINE_BYTES = * - routines
        .assert ROUTINE_BYTES <= SHAPE_ROUTINE_BYTES, error, "Shape::probe must have the largest routines"
        .include "shape/host.s"
        HOST_BYTES = * - routines - ROUTINE_BYTES
        .assert HOST_BYTES <= SHAPE_HOST_BYTES, error, "Shape::probe must have the largest routines"
        BYTES = * - draw_shape
    .endscope
.endrepeat
.include "generated/cart.s"
