#include "widths/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

amplane_model *model_with(const char *name, const char *settings) {
    amplane_model *model;
    amplane_error error;
    if (amplane_model_load(name, &model, &error))
        fail_msg("%s", error.message);
    char input[32], *rest;
    for (int length; sscanf(settings, "%31s%n", input, &length) == 1; settings = rest)
        if (amplane_model_set(model, input, strtod(settings + length, &rest), &error))
            fail_msg("%s", error.message);
    return model;
}

double value_of(const amplane_model *model, const char *name) {
    amplane_parameter parameter = {.size = sizeof parameter};
    assert_int_equal(amplane_model_find_parameter(model, name, &parameter, NULL), AMPLANE_OK);
    return parameter.real;
}

amplane_decays decays_of(const amplane_model *model, int32_t pdg, int32_t most_bodies) {
    amplane_decays decays = {.size = sizeof decays};
    amplane_error error;
    if (amplane_model_decays(model, pdg, most_bodies, &decays, &error))
        fail_msg("%s", error.message);
    return decays;
}

static int compare_codes(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

double channel_width(amplane_decays decays, const int32_t products[AMPLANE_MAX_BODIES]) {
    int32_t wanted[AMPLANE_MAX_BODIES];
    memcpy(wanted, products, sizeof wanted);
    qsort(wanted, AMPLANE_MAX_BODIES, sizeof *wanted, compare_codes);
    for (size_t k = 0; k < decays.channel_count; k++) {
        amplane_decay_channel channel = decays.channels[k];
        qsort(channel.pdg, AMPLANE_MAX_BODIES, sizeof *wanted, compare_codes);
        if (memcmp(channel.pdg, wanted, sizeof wanted) == 0)
            return channel.width;
    }
    return 0;
}
