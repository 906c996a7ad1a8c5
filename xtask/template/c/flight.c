/* Flying. The D-pad steers the camera, A speeds it up, and the ship is kept in front of it. */

#include "game.h"

/* Rates are per tick, of which there are 300 a second on every console. */
#define TURN_RATE 30 /* 65536 is a whole turn */
#define SPEED 300    /* 256 is one unit */
#define FAST_SPEED 700

#define LEAN 2048 /* 11 degrees */

/* 1 while the pad says right or up, -1 for left or down, or else 0. Variables start at 0. */
static int8_t across;
static int8_t upward;

static int8_t direction(uint8_t forward_button, uint8_t backward_button)
{
    if (pad_held[0] & forward_button) {
        return 1;
    }
    if (pad_held[0] & backward_button) {
        return -1;
    }
    return 0;
}

/* Puts the ship ahead of the camera and a little below it, leaning into the turn. */
static void place_ship(void)
{
    copy_pose(SHIP, CAMERA);
    jump_forward(SHIP, 480);
    move_up(SHIP, -75 * 256);
    roll(SHIP, across * LEAN);
    pitch(SHIP, (upward + 1) * LEAN); /* its nose is always a little up, to show its shape */
}

static void fly(void)
{
    across = direction(BUTTON_RIGHT, BUTTON_LEFT);
    upward = direction(BUTTON_UP, BUTTON_DOWN);
    yaw(CAMERA, times_ticks(across * TURN_RATE));
    pitch(CAMERA, times_ticks(upward * TURN_RATE));
    move_forward(CAMERA, times_ticks((pad_held[0] & BUTTON_A) ? FAST_SPEED : SPEED));
    place_ship();
}
ON_PICTURE(fly); /* the engine calls it before it draws each picture */
