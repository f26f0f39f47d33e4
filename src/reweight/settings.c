#include "reweight/settings.h"

#include "text/decimal.h"
#include "text/text.h"

#include <string.h>

void apply_setting(Arena *arena, amplane_model *model, const char *setting) {
    const char *sign = strchr(setting, '=');
    if (!sign)
        fail(AMPLANE_ERROR_ARGUMENT, "the setting '%s' is not NAME=VALUE", setting);
    const char *text = trimmed(arena, sign + 1, strchr(sign, '\0'));
    double value;
    if (!decimal_read_all(text, &value))
        fail(AMPLANE_ERROR_INPUT, "in the setting '%s', '%s' is not a finite number", setting,
             text);
    amplane_error error;
    if (amplane_model_set(model, trimmed(arena, setting, sign), value, &error) != AMPLANE_OK)
        rethrow(&error);
}
