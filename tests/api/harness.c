#include "harness.h"

#include "api/process.h"

#include <malloc.h>
#include <stdio.h>

amplane_backend backend;
bool is_last_backend;
Random generator;

typedef struct Holding {
    struct Holding *next;
    void (*release)(void *);
    void *object;
} Holding;

static Holding *holdings;

void free_later(void (*release)(void *), void *object) {
    Holding *holding = malloc(sizeof *holding);
    if (!holding)
        abort();
    *holding = (Holding){holdings, release, object};
    holdings = holding;
}

int free_all(void **state) {
    (void)state;
    while (holdings) {
        Holding *holding = holdings;
        holdings = holding->next;
        holding->release(holding->object);
        free(holding);
    }
    generator = (Random){0};
    return 0;
}

void *zeros(size_t bytes) {
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory)
        abort();
    free_later(free, memory);
    return memory;
}

char *format(const char *pattern, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0)
        abort();
    free_later(free, text);
    return text;
}

const char *source_path(const char *relative) {
    const char *root = getenv("AMPLANE_SOURCE_DIR");
    return format("%s/%s", root ? root : SOURCE_DIR, relative);
}

static bool is_usable(amplane_backend candidate) {
    return amplane_backend_check(candidate, NULL) == AMPLANE_OK;
}

int run_tests_on_backends(int argc, char **argv, const struct CMUnitTest *tests, size_t count) {
    mallopt(M_PERTURB, 0x100); /* memory starts as NaN, so that reading it shows */
    const char *others = getenv("AMPLANE_MODEL_PATH");
    setenv("AMPLANE_MODEL_PATH",
           format("%s:%s", source_path("tests/data/models"), others ? others : ""), 1);
    amplane_backend chosen[AMPLANE_BACKEND_CUDA];
    int chosen_count = 0, failures = 0;
    for (backend = AMPLANE_BACKEND_SCALAR; backend <= AMPLANE_BACKEND_CUDA; backend++)
        if ((argc > 1 ? strcmp(argv[1], amplane_backend_name(backend)) == 0
                      : backend != AMPLANE_BACKEND_CUDA) &&
            is_usable(backend))
            chosen[chosen_count++] = backend;
    for (int k = 0; k < chosen_count; k++) {
        backend = chosen[k];
        is_last_backend = k == chosen_count - 1;
        print_message("The %s back end\n", amplane_backend_name(backend));
        failures +=
            _cmocka_run_group_tests(amplane_backend_name(backend), tests, count, NULL, NULL);
    }
    free_all(NULL);
    return chosen_count ? failures != 0 : SKIPPED;
}

void check_within(double value, double expected, double margin, const char *file, int line) {
    if (fabs(value - expected) <= margin)
        return;
    print_error("%.17g is not within %.3g of %.17g\n", value, margin, expected);
    _fail(file, line);
}

static void free_model(void *model) {
    amplane_model_free(model);
}

static void free_process(void *process) {
    amplane_process_free(process);
}

amplane_model *load(const char *name, const char *card) {
    return load_in_scheme(name, card, AMPLANE_WIDTHS_FIXED);
}

amplane_model *load_in_scheme(const char *name, const char *card, amplane_width_scheme scheme) {
    amplane_model *model = NULL;
    assert_ok(amplane_model_load_in_scheme(name, scheme, &model, &error));
    free_later(free_model, model);
    if (card)
        assert_ok(amplane_model_read_card(
            model, source_path(format("tests/data/reference/cards/%s", card)), &error));
    return model;
}

void set(amplane_model *model, const char *name, double value) {
    assert_ok(amplane_model_set(model, name, value, &error));
}

amplane_process *free_process_later(amplane_process *process) {
    free_later(free_process, process);
    return process;
}

amplane_process *create_with(const amplane_model *model, const char *text,
                             amplane_options options) {
    options.size = sizeof options;
    options.backend = backend;
    amplane_process *process = NULL;
    assert_ok(
        amplane_process_create(model ? model : load("sm", NULL), text, &options, &process, &error));
    return free_process_later(process);
}

amplane_process *create(const char *text, amplane_precision precision) {
    return create_with(NULL, text, (amplane_options){.precision = precision});
}

amplane_process *rebind(const amplane_process *source, const amplane_model *model) {
    amplane_process *process = NULL;
    assert_ok(amplane_process_rebind(source, model, &process, &error));
    return free_process_later(process);
}

amplane_subprocess describe(const amplane_process *process, size_t index) {
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    assert_ok(amplane_process_subprocess(process, index, &subprocess, &error));
    return subprocess;
}

double tolerance_of(amplane_precision precision) {
    return precision == AMPLANE_PRECISION_SINGLE ? 1e-4 : 1e-10;
}

double *random_numbers(size_t count) {
    double *numbers = ZEROS(double, count);
    for (size_t k = 0; k < count; k++)
        numbers[k] = random_uniform(&generator);
    return numbers;
}

int random_below(int end) {
    return (int)(random_uniform(&generator) * end);
}

static Kinematics kinematics_of(amplane_subprocess subprocess) {
    return (Kinematics){subprocess.legs, subprocess.initial_legs, subprocess.masses};
}

static Events allocate_events(size_t count, int legs) {
    return (Events){count, legs, ZEROS(Momentum, count * (size_t)legs)};
}

Events random_events_at(amplane_subprocess subprocess, size_t count, double energy) {
    Events events = allocate_events(count, subprocess.legs);
    for (size_t k = 0; k < count; k++)
        rambo_generate(&generator, kinematics_of(subprocess), energy, event_at(events, k));
    return events;
}

Events random_events(amplane_subprocess subprocess, size_t count) {
    bool is_free = subprocess.initial_legs == 2 && subprocess.legs > 3;
    return random_events_at(subprocess, count,
                            rambo_threshold(kinematics_of(subprocess)) + (is_free ? 500 : 0));
}

Events copy_events(Events events) {
    Events copy = allocate_events(events.count, events.legs);
    memcpy(copy.momenta, events.momenta, events.count * (size_t)events.legs * sizeof(Momentum));
    return copy;
}

Events repeat_event(Events events, size_t index, size_t count) {
    Events copies = allocate_events(count, events.legs);
    for (size_t k = 0; k < count; k++)
        memcpy(event_at(copies, k), event_at(events, index),
               (size_t)events.legs * sizeof(Momentum));
    return copies;
}

amplane_batch batch_of(Events events) {
    return (amplane_batch){.size = sizeof(amplane_batch),
                           .count = events.count,
                           .momenta = events.momenta,
                           .values = ZEROS(double, events.count)};
}

double *values_of(const amplane_process *process, Events events) {
    amplane_batch batch = batch_of(events);
    assert_ok(amplane_evaluate(process, &batch, &error));
    return batch.values;
}

static void shuffle(int *places, int count) {
    for (int k = count - 1; k > 0; k--) {
        int other = random_below(k + 1), place = places[k];
        places[k] = places[other];
        places[other] = place;
    }
}

int *shuffled_legs(amplane_subprocess subprocess) {
    int *places = ZEROS(int, subprocess.legs);
    for (int leg = 0; leg < subprocess.legs; leg++)
        places[leg] = leg;
    shuffle(places, subprocess.initial_legs);
    shuffle(places + subprocess.initial_legs, subprocess.legs - subprocess.initial_legs);
    return places;
}

const char *text_of(const amplane_model *model, const int32_t *pdg, int legs, int initial) {
    const char *text = "";
    for (int leg = 0; leg < legs && pdg[leg]; leg++) {
        amplane_particle particle = {.size = sizeof particle};
        assert_ok(amplane_model_find_particle(model, pdg[leg], &particle, &error));
        text = format("%s %s%s", text, leg == initial ? "> " : "", particle.name);
    }
    return text;
}

double gauge_violation(const amplane_model *model, const char *text, int leg) {
    amplane_options options = {sizeof options, .backend = backend};
    amplane_process *gauged = NULL;
    assert_ok(process_create(model, text, &options, 1u << leg, &gauged, &error));
    free_process_later(gauged);
    Events event = random_events(describe(gauged, 0), 1);
    double energy = event.momenta[leg][0];
    return *values_of(gauged, event) /
           (energy * energy * *values_of(create_with(model, text, options), event));
}

static void turn(Events event, int first, int second, double cosine, double sine) {
    for (int leg = 0; leg < event.legs; leg++) {
        double *p = event.momenta[leg], x = p[first], y = p[second];
        p[first] = cosine * x - sine * y;
        p[second] = sine * x + cosine * y;
    }
}

void turn_to_z(Events event, const Momentum direction) {
    double azimuth = atan2(direction[2], direction[1]);
    double polar = atan2(hypot(direction[1], direction[2]), direction[3]);
    turn(event, 1, 2, cos(azimuth), -sin(azimuth));
    turn(event, 1, 3, cos(polar), sin(polar));
}

double *random_velocity(void) {
    double *u = random_numbers(4);
    for (int mu = 1; mu < 4; mu++)
        u[mu] = 4 * u[mu] - 2;
    u[0] = sqrt(1 + dot3(u, u));
    return u;
}
