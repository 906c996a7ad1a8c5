/* Uses each name of the API that gives a result. draws.c has the rest. */

#include <stdlib.h>
#include <string.h>

#include "check.h"

#define ONE 16384

static struct vector found;
static char text[8] = "DATA";

static bool found_near(int16_t x, int16_t y, int16_t z, int16_t slack)
{
    return abs(found.x - x) <= slack && abs(found.y - y) <= slack && abs(found.z - z) <= slack;
}

static bool is_at(uint8_t object, int16_t x, int16_t y, int16_t z)
{
    get_position(object, &found);
    return found_near(x, y, z, 2);
}

static void check_objects(void)
{
    CHECK(create_object(MODEL_RING) == 0);
    CHECK(create_object(MODEL_CUBE) == 1);
    CHECK(object_model[0] == MODEL_RING && object_model[1] == MODEL_CUBE);
    while (create_object(NO_MODEL) != NO_OBJECT) {
    }
    remove_object(9);
    CHECK(create_object(NO_MODEL) == 9);

    set_position(1, 300, -400, 500);
    CHECK(is_at(1, 300, -400, 500));
    move_by(1, 10 * 256, 20 * 256, -30 * 256);
    CHECK(is_at(1, 310, -380, 470));
    copy_pose(2, 1);
    CHECK(is_at(2, 310, -380, 470));
}

static void check_motion(void)
{
    move_forward(3, 50 * 256);
    move_right(3, 60 * 256);
    move_up(3, -70 * 256);
    jump_forward(3, 1000);
    CHECK(is_at(3, -60, -1050, -70));

    yaw(3, DEGREES(90));
    get_nose(3, &found);
    CHECK(found_near(-ONE, 0, 0, 200));
    pitch(4, DEGREES(-90));
    get_roof(4, &found);
    CHECK(found_near(0, -ONE, 0, 200));
    roll(5, DEGREES(90));
    get_side(5, &found);
    CHECK(found_near(0, 0, -ONE, 200));
    set_angles(6, DEGREES(90), 0, DEGREES(90));
    get_roof(6, &found);
    CHECK(found_near(ONE, 0, 0, 200));

    camera_theta = DEGREES(90);
    camera_phi = DEGREES(90);
    camera_roll = 0;
    camera_rho.units = 1024;
    camera_target[2].units = 7;
    orbit_camera();
    CHECK(is_at(CAMERA, 0, 1024, 7));
}

static void check_hits(void)
{
    set_position(8, -100, -1000, 50);
    locate_object(7, 8, &found);
    CHECK(found_near(100, 50, 1000, 6));
    CHECK(test_ray(7, 8) && !test_ray(8, 7));
    CHECK(!test_spheres(7, 8));
    set_radius(8, 1000);
    CHECK(test_spheres(7, 8));

    CHECK(project_point(-400, 0, 207, &found) && found_near(228, 70, 1024, 6));
    CHECK(!project_point(0, 2000, 0, &found));
}

static void check_numbers(void)
{
    uint8_t first;

    elapsed_ticks = 5;
    CHECK(times_ticks(-300) == -1500);
    random_seed = 1234;
    first = random();
    CHECK(random_seed != 1234 && first == random_seed >> 8);
    CHECK(sine(192) == -127 && cosine(0) == 127 && cosine(128) + 1000 == 873);
    CHECK(multiply_bytes(200, 150) == 30000);
    CHECK(abs(multiply_fraction(-4000, ONE / 4) + 1000) <= 10);
    CHECK(divide_words(50000U, 7) == 7142);
    CHECK(glyph_tile((char)128) == FIRST_GAME_TILE);
    CHECK(region == 0 && scene_index == 0 && pad_held[1] == 0 && pad_pressed[1] == 0);
    CHECK(strlen(strcat(text, "OK")) == 6);
}

static void check_all(void)
{
    if (checks == 0) {
        check_objects();
        check_motion();
        check_hits();
        check_numbers();
        change_scene(SCENE_COUNT - 1);
    }
}
ON_SCENE(check_all);

uint16_t frames_seen;
uint8_t pictures_seen;
uint8_t longest_wait;
uint8_t buttons_seen;

static void watch_pictures(void)
{
    pictures_seen = pictures_shown;
    longest_wait = elapsed > longest_wait ? elapsed : longest_wait;
}
ON_PICTURE(watch_pictures);

static void watch_frames(void)
{
    frames_seen = clock;
    buttons_seen |= frame_pad_held[1] & frame_pad_pressed[1];
}
ON_FRAME(watch_frames);
