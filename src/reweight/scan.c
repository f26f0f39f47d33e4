#include "reweight/scan.h"

#include "text/text.h"

#include <math.h>

Numbers scan_evaluate(Arena *arena, const char *text, const char *file, size_t line_number,
                      size_t *steps, bool *is_list) {
    const char *lower = with_plain_minus(text_lower(arena, text)); /* as MadGraph reads it */
    const Place place = place_in(file, line_number);
    Constant value = constant_evaluate((ConstantScope){arena, file, NULL, steps},
                                       python_parse_expression(arena, lower, place));
    if (value.string)
        fail_at(place, AMPLANE_ERROR_INPUT, "expected a number, without quotes");
    *is_list = value.is_list;
    const Numbers numbers =
        value.is_list ? value.list : (Numbers){COPY(arena, &value.number, 1), 1, 1};
    FOR_EACH (item, numbers)
        if (!isfinite(*item))
            fail_at(place, AMPLANE_ERROR_INPUT, "a value is not finite");
    return numbers;
}
