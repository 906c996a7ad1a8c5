; Macros that make no code. They state what the code relies on, for the assembler to check or
; the profiler to read.

; The profiler charges the enclosing .proc to a stage: turn, cull, project, draw, clear, wait,
; game or upload. A routine with no stage takes that of the routine that was last called.
.macro STAGE name
    .assert .defined(.ident(.concat("STAGE_", .string(name)))), error, "there is no such stage"
    .ident(.concat("IN_STAGE_", .string(name))) = *
.endmacro
