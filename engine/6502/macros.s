; Macros that make no code. They state what the code relies on, for the assembler to check or
; the profiler to read.

; The profiler charges the enclosing .proc to a stage: turn, cull, project, draw, clear, wait,
; game or upload. A routine with no stage takes that of the routine that was last called.
.macro STAGE name
    .assert .defined(.ident(.concat("STAGE_", .string(name)))), error, "there is no such stage"
    .ident(.concat("IN_STAGE_", .string(name))) = *
.endmacro

; Ends code that runs on into the next routine, and checks that it is still next.
.macro FALLS_INTO routine
    .assert * = routine, error, .sprintf("this no longer falls into %s", .string(routine))
.endmacro

; Overlays. RAM is scarce, so phases that never run at once keep their variables in the same bytes.
; A phase names the area that it overwrites, and then lists its variables:
;
;     OVERLAY scratch
;     VARIABLE text, 2
;     VARIABLE index
;
; The build fails if they do not fit. An overlay inside a .proc is private to it. Any other stays
; open until the next, even across files.

; Opens an overlay on `area`: a label on a .res, or any address if `bytes` is given.
.macro OVERLAY area, bytes
    overlay_next .set area
    .ifblank bytes
        overlay_end .set area + .sizeof(area)
    .else
        overlay_end .set area + bytes
    .endif
.endmacro

; Names the next `bytes` of the overlay, or the next one.
.macro VARIABLE name, bytes
    name := overlay_next
    KEEP_VARIABLE name, bytes
.endmacro

; Steps over a variable that another overlay has put here, and that this phase uses too.
.macro KEEP_VARIABLE name, bytes
    .assert name = overlay_next, error, .sprintf("%s is not next in this overlay", .string(name))
    .ifblank bytes
        overlay_next .set overlay_next + 1
    .else
        overlay_next .set overlay_next + bytes
    .endif
    .assert overlay_next <= overlay_end, error, .sprintf("%s does not fit its overlay", .string(name))
.endmacro
