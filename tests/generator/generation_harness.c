#include "generation_harness.h"

#include "toy_pdf.h"

static void free_generator(void *made) {
    amplane_generator_free(made);
}

amplane_status try_generator(const amplane_model *model, const char *process, const char *settings,
                             amplane_generator_options options, amplane_generator **made,
                             amplane_error *error) {
    toy_pdf_install();
    const char **list = ZEROS(const char *, strlen(settings) + 1);
    char *rest = format("%s", settings);
    for (size_t count = 0; (list[count] = strtok_r(rest, ";", &rest));)
        count++;
    amplane_options engine = options.engine ? *options.engine : (amplane_options){0};
    engine.size = sizeof engine;
    engine.backend = backend;
    options.size = sizeof options;
    options.engine = &engine;
    options.settings = list;
    options.seed += options.seed == 0;
    options.events = options.events ? options.events : AMPLANE_NO_EVENTS;
    amplane_status status =
        amplane_generator_create(model ? model : load("sm", NULL), process, &options, made, error);
    free_later(free_generator, *made);
    return status;
}

amplane_generator *new_generator(const amplane_model *model, const char *process,
                                 const char *settings, amplane_generator_options options) {
    amplane_generator *made;
    assert_ok(try_generator(model, process, settings, options, &made, &error));
    return made;
}

amplane_generator_result result_of(amplane_generator *source) {
    amplane_generator_result result = {.size = sizeof result};
    assert_ok(amplane_generator_integrate(source, &result, &error));
    return result;
}

amplane_generator_result integral_of(const amplane_model *model, const char *process,
                                     const char *settings) {
    return result_of(
        new_generator(model, process, settings, (amplane_generator_options){.accuracy = 0.004}));
}

static bool conserves_momentum(const Collision *collision, int initial_legs) {
    double energy = collision->momenta[0][0] + collision->momenta[1][0], imbalance = 0;
    for (int mu = 0; mu < 4; mu++) {
        double sum = 0;
        for (int leg = 0; leg < MOST_LEGS; leg++)
            sum += (leg < initial_legs ? -1 : 1) * collision->momenta[leg][mu];
        imbalance += fabs(sum);
    }
    return imbalance < 1e-10 * energy && collision->momenta[0][3] >= 0;
}

int collect(void *collisions, const amplane_events *events) {
    Collisions *list = collisions;
    size_t legs = (size_t)events->legs;
    for (size_t row = 0; row < events->count; row++) {
        if (list->count == list->capacity)
            return 1;
        Collision *collision = &list->items[list->count++];
#define TAKE(name, count)                                                                          \
    if (events->name)                                                                              \
    memcpy(&collision->name, events->name + row * (count), (count) * sizeof *events->name)
        TAKE(weight, 1);
        TAKE(volume, 1);
        TAKE(alpha_s, 1);
        TAKE(renormalisation_scale, 1);
        TAKE(subprocess, 1);
        TAKE(label, 1);
        TAKE(momenta, 4 * legs);
        TAKE(pdg, legs);
        TAKE(colour_tags, 2 * legs);
        TAKE(helicities, legs);
        TAKE(resonance_pdg, AMPLANE_MAX_RESONANCES);
        TAKE(resonance_legs, AMPLANE_MAX_RESONANCES);
        if (!conserves_momentum(collision, events->initial_legs))
            return 1;
    }
    return 0;
}

Collisions room_for(size_t capacity) {
    return (Collisions){ZEROS(Collision, capacity), 0, capacity};
}

Collisions events_of(amplane_generator *source) {
    Collisions events = room_for(result_of(source).wanted_events);
    assert_ok(amplane_generator_run(source, collect, &events, &error));
    assert_int_equal(events.count, events.capacity);
    return events;
}

void mean_add(Mean *mean, double weight, double value) {
    mean->weights += weight;
    mean->values += weight * value;
    mean->squares[0] += weight * weight;
    mean->squares[1] += weight * weight * value;
    mean->squares[2] += weight * weight * value * value;
}

double mean_error(Mean mean) {
    double x = mean.values / mean.weights;
    return sqrt(mean.squares[2] - 2 * x * mean.squares[1] + x * x * mean.squares[0]) /
           fabs(mean.weights);
}
