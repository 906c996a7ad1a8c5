; The API as polycart.h declares it: each function moves C's arguments to where its routine takes them.
;
; cc65 passes the last argument in A (low) and X (high), and the others on its own stack, which the
; function must empty. A result goes back in A and X, and even a byte must have its high half in X.

.import popa, popax

; Gives C the symbol of this name: the one in the scope `c`, or else the engine's own.
.macro FOR_C name
    .export .ident(.concat("_", .string(name))) := name
.endmacro

; A function that calls `take` if it is given, then the routine of its own name, then `give` likewise.
.macro ADAPT name, take, give
    FOR_C name
    .proc name
        .ifnblank take
            jsr take
        .endif
        .ifblank give
            jmp ::name
        .else
            jsr ::name
            jmp give
        .endif
    .endproc
.endmacro

IN_BANK GAME_BANK
.scope c

; Taking arguments. Each clobbers what it does not give.

; (byte). Out: X.
.proc take_object
    tax
    rts
.endproc

; (word). Out: A, Y.
.proc take_word
    pha
    txa
    tay
    pla
    rts
.endproc

; (byte, byte). Out: X = the first; A and Y = the second.
.proc take_bytes
    pha
    jsr popa
    tax
    pla
    tay
    rts
.endproc

; (byte, byte, byte). Out: A, X, Y.
.proc take_three_bytes
    jsr take_bytes
    sty tmp1
    jsr popa
    ldy tmp1
    rts
.endproc

; (byte, word). Out: X; A, Y.
.proc take_object_and_word
    sta tmp1
    stx tmp2
    jsr popa
    tax
    lda tmp1
    ldy tmp2
    rts
.endproc

; (word, word). Out: A, Y; point_x.
.proc take_words
    sta point_x
    stx point_x+1
    jsr popax
    jmp take_word
.endproc

; (word, word, word). Out: point.
.proc take_point
    sta point_z
    stx point_z+1
    jsr popax
    sta point_y
    stx point_y+1
    jsr popax
    sta point_x
    stx point_x+1
    rts
.endproc

; (byte, word, word, word). Out: X; point.
.proc take_object_and_point
    jsr take_point
    jsr popa
    tax
    rts
.endproc

; (byte, struct vector *). Out: X; ptr1.
.proc take_object_and_vector
    sta ptr1
    stx ptr1+1
    jsr popa
    tax
    rts
.endproc

; (byte, byte, struct vector *). Out: X, Y; ptr1.
.proc take_objects_and_vector
    jsr take_object_and_vector
    txa
    jmp take_bytes
.endproc

; Giving results.

.proc give_byte
    ldx #0
    rts
.endproc

.proc give_signed_byte
    ldx #0
    cmp #$80
    bcc :+
    dex
:   rts
.endproc

; In: A, Y.
.proc give_word
    pha
    tya
    tax
    pla
    rts
.endproc

.proc give_carry
    lda #0
    tax
    rol
    rts
.endproc

; Copies `point` to the struct at ptr1. Keeps the carry.
.proc give_point
    ldy #5
:   lda point,y
    sta (ptr1),y
    dey
    bpl :-
    rts
.endproc

; Time and the pads

FOR_C elapsed_ticks
FOR_C elapsed
FOR_C clock
FOR_C region
FOR_C scene_index
FOR_C pictures_shown
FOR_C pad_held
FOR_C pad_pressed
FOR_C frame_pad_held
FOR_C frame_pad_pressed

; Objects

FOR_C object_model

FOR_C create_object
.proc create_object
    NO_OBJECT = $FF

    jsr ::create_object
    txa
    bcs :+
    lda #NO_OBJECT
:   jmp give_byte
.endproc

ADAPT remove_object, take_object
ADAPT set_radius, take_object_and_word
ADAPT set_scale, take_object_and_point
ADAPT set_backdrop, take_bytes
ADAPT set_position, take_object_and_point
ADAPT get_position, take_object_and_vector, give_point
ADAPT move_by, take_object_and_point
ADAPT copy_pose, take_bytes

; Rotating and moving

FOR_C camera_theta
FOR_C camera_phi
FOR_C camera_roll
FOR_C camera_rho
FOR_C camera_target
FOR_C orbit_camera
ADAPT set_angles, take_object_and_point
ADAPT pitch, take_object_and_word
ADAPT roll, take_object_and_word
ADAPT yaw, take_object_and_word
ADAPT move_forward, take_object_and_word
ADAPT move_right, take_object_and_word
ADAPT move_up, take_object_and_word
ADAPT jump_forward, take_object_and_word
ADAPT get_side, take_object_and_vector, give_point
ADAPT get_roof, take_object_and_vector, give_point
ADAPT get_nose, take_object_and_vector, give_point

; Hit tests and projection

ADAPT locate_object, take_objects_and_vector, give_point
ADAPT test_spheres, take_bytes, give_carry
ADAPT test_ray, take_bytes, give_carry

FOR_C project_point
.proc project_point
    sta ptr1
    stx ptr1+1
    jsr popax
    jsr take_point
    jsr ::project_point
    bcc :+
    stx point_x
    sty point_y
    lda #0
    sta point_x+1
    sta point_y+1
    jsr give_point
:   jmp give_carry
.endproc

; The ground

.if HAS_GROUND
    ADAPT set_ground, take_word
    FOR_C remove_ground
.endif
.if HAS_MARKS
    ADAPT set_marks, take_word
.endif

; Drawing

ADAPT draw_point, take_bytes
ADAPT set_view_colour, take_bytes
ADAPT set_colour, take_bytes

FOR_C draw_line
.proc draw_line
    jsr take_bytes
    sty tmp1
    jsr popa
    sta point_y
    jsr popa
    sta point_x
    ldy tmp1
    jmp ::draw_line
.endproc

.if HAS_SPRITES
    FOR_C sprites
    FOR_C sprite_attributes
    ADAPT draw_sprite, take_three_bytes
.endif
.if FRAME_COUNT
    ADAPT draw_metasprite, take_three_bytes
    .if USES_FRAME_SPRITES
        FOR_C frame_sprite_attributes
        ADAPT show_metasprite, take_three_bytes
    .endif
.endif

.if USES_VIEW_TEXT && HAS_FONT
    FOR_C draw_text
    .proc draw_text
        sta point_y
        jsr popa
        sta tmp1
        jsr popax
        jsr take_word
        ldx tmp1
        jmp ::draw_text
    .endproc
.endif

; Text

.if HAS_FONT
    ADAPT glyph_tile, , give_byte
.endif
.if PRINTS
    FOR_C print_char
    FOR_C clear_status
    ADAPT set_cursor, take_bytes
    ADAPT print_text, take_word

    FOR_C print_number
    .proc print_number
        sta tmp1
        jsr popax
        jsr take_word
        ldx tmp1
        jmp ::print_number
    .endproc
.endif

; Numbers and scenes

FOR_C random_seed
FOR_C change_scene
ADAPT times_ticks, take_word, give_word
ADAPT random, , give_byte
ADAPT sine, , give_signed_byte
ADAPT cosine, , give_signed_byte
ADAPT multiply_fraction, take_words, give_word
ADAPT divide_words, take_words, give_word

FOR_C multiply_bytes
.proc multiply_bytes
    jsr take_bytes
    txa
    jsr ::multiply_bytes
    jmp give_word
.endproc

; Saves

.if SAVE_BYTES
    ADAPT load_save, take_word, give_carry
    ADAPT store_save, take_word
.endif

.endscope
