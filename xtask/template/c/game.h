/* What the game's files share. */

#ifndef GAME_H
#define GAME_H

#include <polycart.h>

/* Slots. The manifest's first object is 0, and create_object takes the first that is free. */
#define SHIP 0
#define FIRST_RING 1
#define LAST_RING 3

void move_ring_ahead(uint8_t ring);

#endif
