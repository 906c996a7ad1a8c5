/* Is too large to share a bank with near.c, once the test has padded both. */

#include <polycart.h>

#include "spread.h"

const char far_text[] = "FAR";

static int16_t subtract(int16_t first, int16_t second)
{
    return first - second;
}

operation far_operation(void)
{
    return subtract;
}

int32_t far_product(int32_t first, int16_t second)
{
    return near_double(first) * second;
}

uint8_t far_length(const char *text)
{
    return text[0] == 0 ? 0 : 1 + far_length(text + 1);
}

uint8_t far_api_call(void)
{
    print_text("HELLO");
    return create_object(NO_MODEL) + in_assembly(40);
}

uint16_t far_frames;

static void count_frames(void)
{
    far_frames += (uint16_t)near_double(1);
}
ON_FRAME(count_frames);
