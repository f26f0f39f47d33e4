#include "reweight/settings.h"

#include "text/decimal.h"
#include "text/text.h"

#include <amplane/widths.h>
#include <string.h>
#include <unistd.h>

amplane_status load_named_model(Arena *arena, const char *name, amplane_width_scheme scheme,
                                amplane_model **model, amplane_error *error) {
    amplane_status status = amplane_model_load_in_scheme(name, scheme, model, error);
    return status != AMPLANE_OK && strchr(name, '/') && access(name, F_OK) != 0
               ? amplane_model_load_in_scheme(base_name(arena, name), scheme, model, error)
               : status;
}

int read_auto(const char *text, Place place) {
    if (!starts_with(text, "auto"))
        return 0;
    const char *rest = text + strlen("auto");
    if (is_word(rest, "@nlo"))
        fail_at(place, AMPLANE_ERROR_UNSUPPORTED, "Amplane is tree-level, and has no Auto@NLO");
    if (*rest &&
        !(*rest == ':' && rest[1] >= '2' && rest[1] <= '0' + AMPLANE_MAX_BODIES && !rest[2]))
        fail_at(place, AMPLANE_ERROR_INPUT, "'%.40s' is none of Auto, Auto:2, Auto:3 and Auto:4",
                text);
    return *rest ? rest[1] - '0' : AMPLANE_MAX_BODIES;
}

/* The whole part of --body_decay limits the bodies, and the rest is an accuracy. */
StringArray settings_of_compute_widths(Arena *arena, const char *arguments, Place place) {
    const StringArray words = split_words(arena, arguments);
    double bodies = 0;
    FOR_EACH (word, words) {
        if (is_word(*word, "--nlo"))
            fail_at(place, AMPLANE_ERROR_UNSUPPORTED,
                    "Amplane is tree-level, and has no compute_widths --nlo");
        const bool is_known =
            starts_with(*word, "--body_decay=")
                ? decimal_read_all(strchr(*word, '=') + 1, &bodies) &&
                      bodies < AMPLANE_MAX_BODIES + 1
                : starts_with(*word, "--precision_channel=") || starts_with(*word, "--min_br=");
        if (starts_with(*word, "--") && !is_known)
            fail_at(place, AMPLANE_ERROR_UNSUPPORTED, "compute_widths %.60s is not supported",
                    *word);
    }
    StringArray settings = {0};
    FOR_EACH (word, words)
        if (!starts_with(*word, "--"))
            APPEND(arena, settings,
                   arena_format(arena, "decay %s=Auto:%d", *word + (**word == '-'),
                                bodies < 2 ? AMPLANE_MAX_BODIES : (int)bodies));
    if (settings.count == 0)
        fail_at(place, AMPLANE_ERROR_INPUT, "compute_widths needs particles, or 'all'");
    return settings;
}

void apply_setting(Arena *arena, amplane_model *model, const char *setting) {
    const char *sign = strchr(setting, '=');
    if (!sign)
        fail(AMPLANE_ERROR_ARGUMENT, "the setting '%s' is not NAME=VALUE", setting);
    const char *text = trimmed(arena, sign + 1, strchr(sign, '\0'));
    const char *name = trimmed(arena, setting, sign);
    const int bodies = read_auto(text, (Place){0});
    double value = 0;
    if (!bodies && !decimal_read_all(text, &value))
        fail(AMPLANE_ERROR_INPUT, "in the setting '%s', '%s' is not a finite number", setting,
             text);
    amplane_error error;
    if (bodies ? amplane_model_set_auto(model, name, bodies, &error)
               : amplane_model_set(model, name, value, &error))
        rethrow(&error);
}

bool has_running(const amplane_model *model) {
    amplane_parameter parameter = {.size = sizeof parameter};
    return amplane_model_find_parameter(model, "running_flavours", &parameter, NULL) == AMPLANE_OK;
}

void apply_running(amplane_model *model, RunningChoice choice) {
    amplane_error error;
    if (has_running(model) &&
        (amplane_model_set(model, "running_flavours", choice.flavours, &error) ||
         amplane_model_set(model, "running_ratio", choice.ratio, &error) ||
         amplane_model_set(model, "running_fixed_scale", choice.fixed_scale, &error)))
        rethrow(&error);
}

bool is_scale(const amplane_model *model, const amplane_parameter *parameter) {
    return is_word(parameter->name, "MU_R") ||
           (parameter->entry && is_word(parameter->entry, "loop 2") && has_running(model));
}
