/* Calls each function of docs/objects.md. */

#include "check.h"

static void start(void)
{
    struct vector place;
    uint8_t ring = create_object(MODEL_RING);
    uint8_t ship = create_object(MODEL_CUBE);

    set_radius(ring, 400);
    set_radius(ship, 20);
    CHECK(test_box(ship, ring));
    CHECK(!test_parts(ship, ring));
    CHECK(test_parts(ring, ship));

    CHECK(attach_object(ship, ring));
    CHECK(!attach_object(ring, ship));
    set_position(ship, 0, 0, 900);
    set_position(ring, 100, 0, 0);
    CHECK(!test_box(ship, ring));
    detach_object(ship);
    set_position(ring, 0, 0, 0);
    get_position(ship, &place);
    CHECK(place.x == 100 && place.z == 900);

    set_hidden(ship, true);
    set_shade(ring, SHADE_FLASH);
}
ON_SCENE(start);
