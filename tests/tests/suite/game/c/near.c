/* Calls far.c in every way that C can. */

#include "check.h"
#include "spread.h"

int32_t near_double(int32_t number)
{
    return number * 2;
}

static void check_all(void)
{
    CHECK(far_product(100000L, -3) == -600000L);
    CHECK(far_operation()(500, 800) == -300);
    CHECK(far_length("NEAR BY") == 7);
    CHECK(far_text[2] == 'R');
    CHECK(far_api_call() == 42);
    CHECK(in_assembly(1) == 3);
}
ON_SCENE(check_all);
