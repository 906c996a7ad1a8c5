/* A picture hook and a frame hook that both lean on all of C's registers and its stack. */

#include <polycart.h>

uint16_t picture_runs;
uint16_t frame_runs;
uint16_t wrong_results;

static int32_t triple(int32_t number)
{
    return number * 3;
}

static int32_t negate(int32_t number)
{
    return -number;
}

static int32_t sum(int32_t (*function)(int32_t), uint8_t count)
{
    register uint8_t index;
    int32_t total = 0;

    for (index = 1; index <= count; ++index) {
        total += function(index * 100000L) / 1000;
    }
    return total;
}

static void in_picture(void)
{
    wrong_results += sum(triple, 20) != 63000L;
    ++picture_runs;
}
ON_PICTURE(in_picture);

static void in_frame(void)
{
    wrong_results += sum(negate, 1) != -100;
    ++frame_runs;
}
ON_FRAME(in_frame);
