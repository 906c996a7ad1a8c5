; The level: everything that comes toward the player, in order. zones.s adds the walls.
;
; The ship can go 240 units to either side, and from 24 to 240 high. What stands still takes 88 steps
; to reach it. A picture's time goes on the things in view, so they are spaced to keep two to four
; there besides the walls.

.include "game.inc"

steps .set 0

; Each event is followed by a wait, in steps.
.macro EVENT wait, action, first, second
    .byte wait, action, <(first), <(second)
    steps .set steps + wait
.endmacro

; Leave out the height of what stands on the ground.
.macro PUT wait, thing, across, height
    .ifblank height
        EVENT wait, Kind::thing, (across) / 4, 0
    .else
        EVENT wait, Kind::thing, (across) / 4, (height) / 4
    .endif
.endmacro

.macro BANNER wait, text
    EVENT wait, Action::BANNER, <text, >text
.endmacro

.macro ENTER wait, new_zone
    EVENT wait, Action::ZONE, Zone::new_zone, 0
.endmacro

; Three in a line, which overtake the player.
.macro SWOOPERS wait, across, height
    PUT 18, SWOOPER, across, height
    PUT 18, SWOOPER, across, height
    PUT wait, SWOOPER, across, height
.endmacro

; An arch or gate with a repair kit in it.
.macro REPAIR_IN wait, opening, across
    PUT 0, opening, across
    PUT wait, REPAIR, across, 100
.endmacro

canyon_text: .asciiz "RED CANYON"
city_text:   .asciiz "NIGHT CITY"
gorge_text:  .asciiz "ICE GORGE"

level:
    ; Arches to learn to steer by, and enemies that do not fire.
    ENTER 0, CANYON
    BANNER 20, canyon_text
    PUT 45, ARCH, 0
    PUT 30, SPIRE, -200
    PUT 45, ARCH, 120
    PUT 50, ARCH, -100
    SWOOPERS 60, -280, 150
    PUT 25, SPIRE, 60
    PUT 25, MINE, -120, 140
    PUT 25, MINE, 140, 180
    PUT 25, SPIRE, -140
    PUT 70, ARCH, 100
    SWOOPERS 50, 280, 110
    ; The first darts.
    PUT 50, DART, -160, 170
    PUT 30, SPIRE, 180
    PUT 30, SPIRE, -60
    PUT 40, DART, 160, 120
    PUT 40, SPIRE, -190
    REPAIR_IN 45, ARCH, 60
    ; A slalom.
    PUT 22, SPIRE, 0
    PUT 22, SPIRE, 170
    PUT 22, SPIRE, -150
    PUT 22, SPIRE, 60
    PUT 26, SPIRE, -220
    PUT 40, ARCH, -60
    PUT 30, TURRET, 160
    PUT 30, MINE, -160, 200
    PUT 40, TURRET, -140
    PUT 20, DART, -240, 200
    PUT 70, DART, 240, 110
    PUT 40, SPIRE, 0
    SWOOPERS 30, -280, 190
    PUT 30, TURRET, 60
    PUT 30, SPIRE, -120
    PUT 30, MINE, 180, 120
    PUT 45, ARCH, -140
    PUT 45, ARCH, 0
    REPAIR_IN 60, ARCH, 140

    ; Gates, doors, barriers, and columns that fall.
    ENTER 0, CITY
    BANNER 30, city_text
    PUT 40, GATE, 0
    PUT 25, COLUMN, -130
    PUT 25, COLUMN, 130
    PUT 40, TURRET, 0
    PUT 50, FALLER, -240
    PUT 50, FALLER, 240
    PUT 35, GATE, -100
    PUT 30, TURRET, 180
    PUT 45, BARRIER, 0, 52
    PUT 45, BARRIER, 0, 212
    PUT 30, MINE, 0, 140
    PUT 50, DOOR, -160
    SWOOPERS 40, 280, 170
    REPAIR_IN 40, GATE, 120
    PUT 30, DART, -200, 190
    PUT 35, COLUMN, 60
    PUT 35, COLUMN, -180
    PUT 30, TURRET, 200
    PUT 45, DOOR, 160
    PUT 45, DOOR, -160
    PUT 35, GATE, 0
    PUT 20, TURRET, -200
    PUT 35, TURRET, 200
    PUT 40, FALLER, 220
    PUT 40, FALLER, -220
    PUT 40, BARRIER, 0, 52
    PUT 20, DART, 240, 200
    PUT 80, DART, -240, 130
    PUT 40, GATE, -120
    PUT 30, MINE, 100, 100
    PUT 40, GATE, 40
    PUT 40, BARRIER, 0, 212
    SWOOPERS 20, -280, 100
    PUT 25, COLUMN, 0
    PUT 25, COLUMN, 200
    PUT 40, DOOR, -160
    REPAIR_IN 60, GATE, -80

    ; Everything, and closer together.
    ENTER 0, GORGE
    BANNER 30, gorge_text
    PUT 18, MINE, -200, 100
    PUT 18, MINE, 0, 200
    PUT 24, MINE, 200, 100
    PUT 20, SPIRE, -40
    PUT 20, SPIRE, 160
    PUT 24, SPIRE, -190
    PUT 70, ARCH, 80
    SWOOPERS 25, -280, 120
    PUT 30, DART, 200, 200
    PUT 30, SPIRE, -100
    PUT 30, SPIRE, 120
    PUT 40, FALLER, -230
    PUT 30, TURRET, 150
    REPAIR_IN 40, ARCH, -120
    PUT 22, SPIRE, -120
    PUT 22, SPIRE, 200
    PUT 22, SPIRE, 30
    PUT 22, SPIRE, -210
    PUT 55, SPIRE, 110
    PUT 20, DART, -240, 110
    PUT 80, DART, 240, 210
    PUT 24, MINE, 0, 140
    PUT 24, MINE, -180, 60
    PUT 40, FALLER, 230
    PUT 70, ARCH, -100
    SWOOPERS 30, 280, 200
    PUT 25, TURRET, -180
    PUT 25, SPIRE, 40
    PUT 30, TURRET, 190
    PUT 45, ARCH, 120
    PUT 45, ARCH, -20
    REPAIR_IN 70, ARCH, -140

    EVENT 70, Action::WARNING, 0, 0
    ENTER 0, LAIR
    EVENT 0, Action::BOSS, 0, 0

LEVEL_STEPS = steps
