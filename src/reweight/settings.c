#include "reweight/settings.h"

#include "text/decimal.h"
#include "text/text.h"

#include <string.h>
#include <unistd.h>

amplane_status load_named_model(Arena *arena, const char *name, amplane_width_scheme scheme,
                                amplane_model **model, amplane_error *error) {
    amplane_status status = amplane_model_load_in_scheme(name, scheme, model, error);
    return status != AMPLANE_OK && strchr(name, '/') && access(name, F_OK) != 0
               ? amplane_model_load_in_scheme(base_name(arena, name), scheme, model, error)
               : status;
}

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
