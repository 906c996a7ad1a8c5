/* Rings to fly through. One that falls behind comes back ahead. */

#include "game.h"

#define RING_COUNT (LAST_RING - FIRST_RING + 1)
#define RADIUS 170
#define SPACING 1200

/* Up to 11 degrees, either way. */
static int16_t small_angle(void)
{
    return ((int16_t)(random() & 15) - 8) * 256;
}

/* Puts a ring far ahead of the camera, and off to one side. */
void move_ring_ahead(uint8_t ring)
{
    copy_pose(ring, CAMERA);
    yaw(ring, small_angle());
    pitch(ring, small_angle());
    jump_forward(ring, SPACING * RING_COUNT);
}

static void create_rings(void)
{
    int16_t distance;

    for (distance = SPACING; distance <= SPACING * RING_COUNT; distance += SPACING) {
        const uint8_t ring = create_object(MODEL_RING);
        set_radius(ring, RADIUS);
        set_position(ring, 0, -distance, -40);
    }
}
ON_SCENE(create_rings);

static void recycle_rings(void)
{
    uint8_t ring;
    struct vector seen;

    for (ring = FIRST_RING; ring <= LAST_RING; ++ring) {
        locate_object(CAMERA, ring, &seen); /* z is how far ahead it is */
        if (seen.z < 0) {
            move_ring_ahead(ring);
        }
    }
}
ON_PICTURE(recycle_rings);
