; The routines that a game calls. They share its first bank, so a call is a plain `jsr`.
;
; A 16-bit argument is in A (low) and Y (high). X is an object's slot, and comes back unchanged.

.zeropage
point_x: .res 2
point_y: .res 2
point_z: .res 2
point = point_x

.exportzp point_x, point_y, point_z
.export object_model, object_position, camera_theta, camera_phi, camera_roll, camera_rho, camera_target

IN_BANK GAME_BANK
.include "objects.s"
.include "rotating.s"
.include "moving.s"
.include "space.s"
.include "drawing.s"
.include "ground.s"
.include "sprites.s"
.if FRAME_COUNT
    .include "metasprites.s"
.endif
.include "text.s"
.if USES_VIEW_TEXT && HAS_FONT
    .include "view_text.s"
.endif
.include "numbers.s"
.if SAVE_BYTES
    .include "save.s"
.endif
