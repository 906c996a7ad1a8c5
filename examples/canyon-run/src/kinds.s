; What each kind of thing is like, and what it does.

.include "game.inc"

; radius   From the middle of the model's box to its farthest corner, in the units of its file
; lift     The height of that middle when it stands on the ground, or 0 for what flies
; width    How far from its middle it can be shot. For scenery, how far it reaches to each side.
; hits     How many shots destroy it
; worth    Its points
; step     Is called in each step
; meet     Is called once, as it reaches the ship's depth
; show     Is called for each picture
.macro KINDS column
    ;           model        radius lift width hits worth step          meet         show
    ROW column, NO_MODEL,        0,   0,   0,  0,    0, do_nothing,   do_nothing,  do_nothing
    ROW column, MODEL_BUTTE,   330, 230, 200,  0,    0, step_wall,    do_nothing,  place_thing
    ROW column, MODEL_MESA,    320, 144, 255,  0,    0, step_wall,    do_nothing,  place_thing
    ROW column, MODEL_TOWER,   329, 280, 150,  0,    0, step_wall,    do_nothing,  place_thing
    ROW column, MODEL_HALL,    329, 210, 230,  0,    0, step_wall,    do_nothing,  place_thing
    ROW column, MODEL_CRYSTAL, 360, 264, 200,  0,    0, step_wall,    do_nothing,  place_thing
    ROW column, MODEL_SPIRE,   229, 200,  95,  0,    0, step_solid,   meet_solid,  place_thing
    ROW column, MODEL_COLUMN,  210, 200,  55,  0,    0, step_solid,   meet_solid,  place_thing
    ROW column, MODEL_FALLER,  405,   0,   0,  0,    0, step_faller,  meet_solid,  tilt_thing
    ROW column, MODEL_BARRIER, 295,   0, 255,  0,    0, step_solid,   meet_solid,  place_thing
    ROW column, MODEL_DOOR,    181, 145, 105,  0,    0, step_door,    meet_solid,  place_thing
    ROW column, MODEL_ARCH,    254, 130, 215,  0,    0, step_solid,   meet_arch,   place_thing
    ROW column, MODEL_GATE,    209, 125, 165,  0,    0, step_solid,   meet_arch,   place_thing
    ROW column, MODEL_DART,    140,   0,  90,  4,  200, step_dart,    meet_enemy,  tilt_thing
    ROW column, MODEL_DART,    120,   0,  85,  1,  100, step_swooper, meet_enemy,  show_swooper
    ROW column, MODEL_MINE,     95,   0,  80,  2,   50, step_mine,    meet_enemy,  tilt_thing
    ROW column, MODEL_TURRET,  135,  62,  95,  2,  150, step_turret,  meet_enemy,  place_thing
    ROW column, MODEL_CORE,    190,   0, 125, 40, 2500, step_core,    do_nothing,  show_core
    ROW column, MODEL_BLADE,   134,   0,   0,  6,  500, do_nothing,   do_nothing,  do_nothing
    ROW column, NO_MODEL,        0,   0,   0,  0,    0, do_nothing,   meet_bolt,   show_bolt
    ROW column, NO_MODEL,        0,   0,   0,  0,    0, do_nothing,   meet_repair, show_repair
    ROW column, NO_MODEL,        0,   0,   0,  0,    0, step_blast,   do_nothing,  show_blast
.endmacro

; The 6502 indexes bytes, so each column becomes an array of its own.
.macro ROW column, model, radius, lift, width, hits, worth, step, meet, show
    .if column = 0
        .byte model
    .elseif column = 1
        .byte (radius + 1) / 2
    .elseif column = 2
        .byte lift / 2
    .elseif column = 3
        .byte width
    .elseif column = 4
        .byte hits
    .elseif column = 5
        .byte worth / 10
    .elseif column = 6
        .word step - 1
    .elseif column = 7
        .word meet - 1
    .else
        .word show - 1
    .endif
.endmacro

models:      KINDS 0
half_radii:  KINDS 1
half_lifts:  KINDS 2
half_widths: KINDS 3
strengths:   KINDS 4
worths:      KINDS 5
steps:       KINDS 6
meets:       KINDS 7
shows:       KINDS 8

; Jumps to thing X's routine in a table, by pushing its address less 1 and returning.
.macro DISPATCH table
    lda kind,x
    asl
    tay
    lda table+1,y
    pha
    lda table,y
    pha
    rts
.endmacro

; Each takes a thing in X, and keeps X.
run_step: DISPATCH steps
run_meet: DISPATCH meets
run_show: DISPATCH shows
