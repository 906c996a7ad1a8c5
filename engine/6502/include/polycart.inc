; polycart's API for a game. `.include "polycart.inc"` in each file that uses it.
; docs/api.md describes every name.

.ifndef POLYCART_INCLUDED
POLYCART_INCLUDED = 1

.include "polycart-cart.inc"

.globalzp point_x, point_y, point_z, current_bank, far_call_a, clock
.global elapsed, elapsed_ticks, region, scene_index, pictures_shown
.global pad_held, pad_pressed, frame_pad_held, frame_pad_pressed
.global camera_theta, camera_phi, camera_roll, camera_rho, camera_target
.global object_model, object_position, random_seed, sprites, sprite_attributes, frame_sprite_attributes

.global create_object, remove_object, set_backdrop, set_radius, set_scale
.global set_position, get_position, move_by, copy_pose
.global set_angles, pitch, roll, yaw, get_side, get_roof, get_nose
.global move_forward, move_right, move_up, jump_forward, orbit_camera
.global locate_object, test_spheres, test_ray, project_point
.global draw_line, draw_point, draw_sprite, draw_metasprite, show_metasprite, draw_text
.global attach_object, detach_object, set_hidden, set_shade, test_box, test_parts
.global set_ground, remove_ground, set_marks
.global random, sine, cosine, multiply_bytes, multiply_fraction, divide_words, times_ticks
.global set_colour, set_view_colour, glyph_tile
.global set_cursor, print_char, print_text, print_number, clear_status
.global load_save, store_save
.global change_scene, switch_bank, far_return

; The camera's slot, for any routine that places, turns or moves an object.
CAMERA = MAX_OBJECTS
; The model of an object that is not drawn.
NO_MODEL = $FF
; The unit of elapsed_ticks, in every region.
TICKS_A_SECOND = 300

; Each asks the engine to call a routine in BANK0 or the fixed bank. There may be any number of each.
.macro ADD_HOOK list, routine
    .assert .bank(routine) = 0 || routine >= $C000, error, "a hook must be in BANK0 or the fixed bank"
    .pushseg
    .segment list
    jsr routine
    .popseg
.endmacro

.macro ON_START routine
    ADD_HOOK "CODE_ON_START", routine
.endmacro

.macro ON_SCENE routine
    ADD_HOOK "CODE_ON_SCENE", routine
.endmacro

.macro ON_PICTURE routine
    ADD_HOOK "CODE_ON_PICTURE", routine
.endmacro

.macro ON_FRAME routine
    ADD_HOOK "CODE_ON_FRAME", routine
.endmacro

; Calls a routine in any of the game's banks, from any other. A, X, Y and carry go both ways.
.macro CALL_FAR routine
    .local far_call
    jsr far_call
    .pushseg
    .segment "CODE_FAR_CALLS"
far_call:
    sta far_call_a
    lda current_bank
    pha
    php
    lda #<.bank(routine)
    jsr switch_bank
    plp
    lda far_call_a
    jsr routine
    jmp far_return
    .popseg
.endmacro

; Loads a 16-bit argument: A is its low byte, and Y its high one.
.macro LOAD_WORD value
    lda #<(value)
    ldy #>(value)
.endmacro

.macro SET_POINT along_x, along_y, along_z
    LOAD_WORD along_x
    sta point_x
    sty point_x+1
    LOAD_WORD along_y
    sta point_y
    sty point_y+1
    LOAD_WORD along_z
    sta point_z
    sty point_z+1
.endmacro

.endif
