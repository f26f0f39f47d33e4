/* Wrong calls, bad events and limits: each has its status, and a message that names the cause. */
#include "reference_file.h"

#include <stdio.h>

#define assert_misuse(call, part) assert_error(call, AMPLANE_ERROR_ARGUMENT, part)

static void null_arguments(void **state) {
    (void)state;
    const amplane_model *model = load("sm", NULL);
    amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE), *result = process;
    amplane_batch batch = {.size = sizeof batch};
    amplane_options options = {.size = sizeof options};
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    assert_misuse(amplane_process_create(NULL, "g g > g g", NULL, &result, &error), "is null");
    assert_null(result);
    assert_misuse(amplane_process_create(model, NULL, NULL, &result, &error), "is null");
    assert_misuse(amplane_process_create(model, "g g > g g", NULL, NULL, &error), "is null");
    result = process;
    assert_misuse(amplane_process_rebind(NULL, model, &result, &error), "is null");
    assert_null(result);
    assert_misuse(amplane_process_rebind(process, NULL, &result, &error), "is null");
    assert_misuse(amplane_process_rebind(process, model, NULL, &error), "is null");
    assert_misuse(amplane_process_options(NULL, &options, &error), "the process is null");
    assert_misuse(amplane_process_options(process, NULL, &error), "the options struct is null");
    assert_misuse(amplane_process_subprocess(NULL, 0, &subprocess, &error), "the process is null");
    assert_misuse(amplane_process_subprocess(process, 0, NULL, &error), "struct is null");
    assert_misuse(amplane_process_match(NULL, (int32_t[3]){0}, 3, NULL, NULL, &error), "null");
    assert_misuse(amplane_process_match(process, NULL, 4, NULL, NULL, &error), "null");
    assert_misuse(amplane_evaluate(NULL, &batch, &error), "the process is null");
    assert_misuse(amplane_evaluate(process, NULL, &error), "the batch is null");
    assert_int_equal(amplane_evaluate(NULL, NULL, NULL), AMPLANE_ERROR_ARGUMENT);
    assert_int_equal(amplane_process_subprocess_count(NULL), 0);
    assert_null(amplane_process_warning(NULL, 0));
    amplane_process_free(NULL);
}

static void back_ends(void **state) {
    (void)state;
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "cuda"};
    for (amplane_backend each = 0; each < COUNT_OF(names); each++) {
        assert_string_equal(amplane_backend_name(each), names[each]);
        if (!amplane_backend_built(each))
            assert_error(amplane_backend_check(each, &error), AMPLANE_ERROR_UNSUPPORTED,
                         format("the %s back end cannot run: ", names[each]));
    }
    assert_true(amplane_backend_built(AMPLANE_BACKEND_AUTO) && amplane_backend_built(backend));
    assert_null(amplane_backend_name(COUNT_OF(names)));
    assert_false(amplane_backend_built(COUNT_OF(names)));
    assert_misuse(amplane_backend_check(COUNT_OF(names), &error), "there is no back end number 7");
}

static void bad_options(void **state) {
    (void)state;
    enum { SIZE = sizeof(amplane_options) };
    static const struct {
        amplane_options options;
        const char *message;
    } cases[] = {
        {{0}, "the options struct has size 0; set its member 'size'"},
        {{SIZE, .backend = 7}, "there is no back end number 7"},
        {{SIZE, .precision = 2}, "the option 'precision' has an unknown value"},
        {{SIZE, .tchannel_widths = 2}, "the option 'tchannel_widths' has an unknown value"},
        {{SIZE, .off_shell = 3}, "the option 'off_shell' has an unknown value"},
        {{SIZE, .threads = -2}, "the thread count -2 is not between 1 and 1024"},
        {{SIZE, .threads = 1025}, "the thread count 1025 is not between 1 and 1024"},
    };
    amplane_process *process;
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_misuse(amplane_process_create(load("sm", NULL), "g g > g g", &cases[k].options,
                                             &process, &error),
                      cases[k].message);
}

static void refused_processes(void **state) {
    (void)state;
    static const struct {
        const char *text;
        amplane_status status;
        const char *message;
    } cases[] = {
        {"g g > top t~", AMPLANE_ERROR_INPUT, "top"},
        {"e+ e- > w+ z", AMPLANE_ERROR_INPUT, "charge"},
        {"g g > h", AMPLANE_ERROR_INPUT, "'g g > h' has no tree diagram in the model sm"},
        {"g g > t t~ QCD=1", AMPLANE_ERROR_INPUT, "has no tree diagram"},
        {"g g > t t~; t > b w+", AMPLANE_ERROR_INPUT, "decays and collisions"},
        {"g g > g g g g g g g", AMPLANE_ERROR_LIMIT, "colour flows; the limit is"},
        {"g g > g g g g g g g g g g", AMPLANE_ERROR_LIMIT, "colour flows; the limit is"},
        {"g g > g g g g g g g g g g g g", AMPLANE_ERROR_LIMIT, "12"},
        {"g g > t t~ z z z g g g g", AMPLANE_ERROR_LIMIT, "helicities; the limit is"},
    };
    amplane_options options = {sizeof options, .backend = backend};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        amplane_process *process;
        assert_error(
            amplane_process_create(load("sm", NULL), cases[k].text, &options, &process, &error),
            cases[k].status, cases[k].message);
        assert_null(process);
    }
}

static void senseless_parameters(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"e+ e- > mu+ mu-", "MZ", "the mass MZ of the massive vector z is 0"},
        {"e+ e- > z h", "Gf", "that 'e+ e- > z h' needs is not finite"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        amplane_model *model = load("sm", NULL);
        amplane_process *process = create_with(model, cases[k][0], (amplane_options){0}), *rebound;
        Events event = random_events(describe(process, 0), 1);
        double value = *values_of(process, event);
        set(model, cases[k][1], 0);
        assert_error(amplane_process_rebind(process, model, &rebound, &error), AMPLANE_ERROR_INPUT,
                     cases[k][2]);
        assert_true(!rebound && *values_of(process, event) == value);
    }
}

static void remove_path(void *path) {
    remove(path);
}

/* A copy of toy_exotic in which the electron's charge goes with the logarithm of alpha_s. */
static amplane_model *load_with_logarithm(void) {
    static const char *const files[] = {"coupling_orders", "couplings", "form_factors", "lorentz",
                                        "parameters",      "particles", "propagators",  "vertices"};
    char *folder = format("%s/amplane_XXXXXX", P_tmpdir);
    assert_non_null(mkdtemp(folder));
    free_later(remove_path, folder);
    for (size_t k = 0; k < COUNT_OF(files); k++) {
        char *text = read_text(source_path(format("tests/data/models/toy_exotic/%s.py", files[k])));
        const char *charge = strstr(text, "-complex(0,1)*ee");
        if (charge)
            text = format("%.*scmath.log(aS)*%s", (int)(charge - text), text, charge);
        char *path = format("%s/%s.py", folder, files[k]);
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        free_later(remove_path, path);
        fputs(text, file);
        assert_int_equal(fclose(file), 0);
    }
    return load(folder, NULL);
}

static void a_coupling_that_cannot_run(void **state) {
    (void)state;
    const amplane_process *process =
        create_with(load_with_logarithm(), "e+ e- > a a", (amplane_options){0});
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    assert_ok(amplane_evaluate(process, &batch, &error));
    batch.alpha_s = &(double){0.1};
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_UNSUPPORTED,
                 "alpha_s cannot be given for each event: the coupling GC_4");
}

static void absent_subprocesses(void **state) {
    (void)state;
    const amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    assert_misuse(amplane_process_subprocess(process, 1, &subprocess, &error),
                  "there is no subprocess 1: the process has 1");
    static const int32_t pdg[] = {21, 6, 21, -6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    assert_error(amplane_process_match(process, pdg, 4, NULL, NULL, &error), AMPLANE_ERROR_INPUT,
                 "no subprocess has the legs 21 6 21 -6");
    assert_error(amplane_process_match(process, pdg, COUNT_OF(pdg), NULL, NULL, &error),
                 AMPLANE_ERROR_INPUT, "1 1 ...");
    assert_error(amplane_process_match(process, pdg, -1, NULL, NULL, &error), AMPLANE_ERROR_INPUT,
                 "no subprocess");
}

static void bad_batches(void **state) {
    (void)state;
    const amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    const amplane_batch good = batch_of(random_events(describe(process, 0), 1));
    int32_t pdg[] = {21, 21, 6, -6}, drawn[8];
    double numbers[64];
#define REFUSE(changes, part)                                                                      \
    do {                                                                                           \
        amplane_batch b = good;                                                                    \
        changes;                                                                                   \
        assert_misuse(amplane_evaluate(process, &b, &error), part);                                \
    } while (0)
    REFUSE(b.size = 0, "the batch has size 0");
    REFUSE(b.memory = 2, "unknown value in 'memory'");
    REFUSE(b.momenta_precision = 2, "'momenta_precision'");
    REFUSE(b.momenta = NULL, "has no momenta");
    REFUSE(b.values = NULL, "has no array for its results");
    REFUSE(b.drawn_helicity = drawn, "without 'helicity_random'");
    REFUSE(b.drawn_flow = drawn, "without 'flow_random'");
    REFUSE(b.drawn_colour_tags = drawn, "without 'flow_random'");
    REFUSE(b.flow_mask_count = 1, "without 'flow_masks'");
    REFUSE(b.subprocess = -1, "there is no subprocess -1");
    REFUSE(b.legs = 5, "the batch has 5 legs an event, but 'g g > t t~' has 4");
    REFUSE(b.pdg = pdg, "'legs' must be the length of a row");
    REFUSE((b.pdg = pdg, b.helicity_values = numbers), "is mixed, so it cannot have");
    REFUSE((b.pdg = pdg, b.flow_amplitudes = numbers), "is mixed, so it cannot have");
    if (backend == AMPLANE_BACKEND_CUDA) {
        REFUSE((b.memory = AMPLANE_MEMORY_DEVICE, b.pdg = pdg),
               "in device memory, so it cannot have 'pdg'");
        REFUSE((b.memory = AMPLANE_MEMORY_DEVICE, b.momenta = (char *)numbers + 4), "aligned");
    } else {
        REFUSE(b.memory = AMPLANE_MEMORY_DEVICE, "only the cuda back end can read");
    }
#undef REFUSE
}

static void sparing_batches(void **state) {
    (void)state;
    const amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    assert_ok(amplane_evaluate(process, &(amplane_batch){.size = sizeof(amplane_batch)}, &error));
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    batch.values = NULL;
    batch.helicities = (const int8_t[]){1, 1, 1, 1};
    batch.helicity_values = ZEROS(double, 16);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_true(*batch.helicity_values > 0);
}

static void older_and_newer_callers(void **state) {
    (void)state;
    const amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    Events event = random_events(describe(process, 0), 1);
    struct {
        amplane_batch batch;
        int64_t later;
    } newer = {.batch = batch_of(event)};
    newer.batch.size = sizeof newer;
    assert_ok(amplane_evaluate(process, &newer.batch, &error));
    newer.later = 1;
    assert_error(amplane_evaluate(process, &newer.batch, &error), AMPLANE_ERROR_UNSUPPORTED,
                 "only a later release");
    amplane_batch older = batch_of(event);
    older.size = offsetof(amplane_batch, event_status);
    older.drawn_flow = &(int32_t){0};
    assert_ok(amplane_evaluate(process, &older, &error));
    assert_true(*older.values == *newer.batch.values);
}

typedef struct {
    int leg, mu; /* leg 4 is alpha_s, and leg 5 a helicity */
    double value;
    amplane_event_status status;
    const char *message;
} Damage;

static const Momentum GOOD_EVENT[] = {
    {250, 0, 0, 250}, {250, 0, 0, -250}, {250, 0, 150, 200}, {250, 0, -150, -200}};

static const Damage FAULTS[] = {
    {2, 1, NAN, AMPLANE_EVENT_NOT_FINITE, "leg 3 (u) has the component nan, which is not finite"},
    {0, 0, INFINITY, AMPLANE_EVENT_NOT_FINITE, "leg 1 (g) has the component inf"},
    {3, 3, -1e300, AMPLANE_EVENT_NOT_FINITE, "-1e+300, which is above the limit of 1e12 GeV"},
    {1, 0, -250, AMPLANE_EVENT_BAD_ENERGY, "leg 2 (g) has the energy -250; all energies must be"},
    {1, 0, 0, AMPLANE_EVENT_BAD_ENERGY, "leg 2 (g) has the energy 0"},
    {2, 1, 0.001, AMPLANE_EVENT_NOT_CONSERVED, "final minus initial px is 0.001 GeV"},
    {2, 0, 250.00008, AMPLANE_EVENT_OFF_SHELL, "leg 3 (u) is off shell: its mass is 0.2"},
    {4, 0, -0.5, AMPLANE_EVENT_BAD_ALPHA_S, "alpha_s is -0.5; it must be finite and not negative"},
    {4, 0, NAN, AMPLANE_EVENT_BAD_ALPHA_S, "alpha_s is nan"},
    {5, 1, 0, AMPLANE_EVENT_BAD_HELICITY, "leg 2 (g) cannot have the helicity 0 in 'g g > u u~'"},
    {5, 3, -128, AMPLANE_EVENT_BAD_HELICITY, "leg 4 (u~) cannot have the helicity -128"},
};

static void check_fault(const amplane_process *process, Damage fault, bool is_mixed) {
    enum { COUNT = 19, LEGS = 4 };
    size_t bad = (size_t)random_below(COUNT);
    Events events = random_events(describe(process, 0), COUNT);
    memcpy(event_at(events, bad), GOOD_EVENT, sizeof GOOD_EVENT);
    double *alpha_s = random_numbers(COUNT);
    int8_t helicities[COUNT][LEGS];
    int32_t pdg[COUNT][LEGS];
    memset(helicities, AMPLANE_HELICITY_SUM, sizeof helicities);
    for (size_t k = 0; k < COUNT; k++)
        memcpy(pdg[k], describe(process, 0).pdg, sizeof *pdg);
    amplane_batch batch = batch_of(events);
    batch.alpha_s = alpha_s;
    batch.helicities = fault.leg == 5 ? (const int8_t *)helicities : NULL;
    batch.pdg = is_mixed ? (const int32_t *)pdg : NULL;
    batch.legs = LEGS;
    assert_ok(amplane_evaluate(process, &batch, &error));
    const double *expected = batch.values;

    if (fault.leg == 5)
        helicities[bad][fault.mu] = (int8_t)fault.value;
    else
        *(fault.leg == 4 ? &alpha_s[bad] : &event_at(events, bad)[fault.leg][fault.mu]) =
            fault.value;
    batch.values = ZEROS(double, COUNT);
    assert_ok(amplane_evaluate(process, &batch, &error));
    for (size_t k = 0; k < COUNT; k++)
        assert_true(k == bad || batch.values[k] == expected[k]);

    batch.event_status = ZEROS(int32_t, COUNT);
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT, fault.message);
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT,
                 format("event %zu: ", bad + 1));
    for (size_t k = 0; k < COUNT; k++) {
        assert_int_equal(batch.event_status[k], k == bad ? fault.status : AMPLANE_EVENT_OK);
        assert_true(k == bad ? isnan(batch.values[k]) : batch.values[k] == expected[k]);
    }
}

static void a_bad_event_spoils_only_itself(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create("g g > u u~", precision);
        for (size_t k = 0; k < 2 * COUNT_OF(FAULTS); k++)
            check_fault(process, FAULTS[k / 2], k % 2);
    }
}

static void messages_count_legs_as_the_caller_does(void **state) {
    (void)state;
    amplane_batch batch = batch_of(copy_events((Events){1, 4, (Momentum *)GOOD_EVENT}));
    batch.pdg = (const int32_t[]){-2, 2, 23, 21};
    batch.legs = 4;
    batch.event_status = ZEROS(int32_t, 1);
    assert_error(amplane_evaluate(create("u u~ > g z", 0), &batch, &error), AMPLANE_ERROR_EVENT,
                 "leg 3 (z) is off shell: its mass is 0 GeV, and the model's is 91.188");
}

static void collinear_legs_are_singular(void **state) {
    (void)state;
    Momentum forward[] = {{250, 0, 0, 250}, {250, 0, 0, -250}, {250, 0, 0, 250}, {250, 0, 0, -250}};
    FOR_EACH_PRECISION (precision) {
        amplane_batch batch = batch_of((Events){1, 4, forward});
        batch.event_status = ZEROS(int32_t, 1);
        assert_error(amplane_evaluate(create("g g > u u~", precision), &batch, &error),
                     AMPLANE_ERROR_EVENT, "|M|² is singular");
        assert_int_equal(*batch.event_status, AMPLANE_EVENT_SINGULAR);
        assert_true(isnan(*batch.values));
    }
}

static void eight_digits_pass_the_checks(void **state) {
    (void)state;
    const amplane_process *process = create("u d~ > w+ g", AMPLANE_PRECISION_DOUBLE);
    Events events = random_events(describe(process, 0), 2000);
    for (size_t k = 0; k < events.count; k++)
        boost_from_rest(random_velocity(), events.legs, event_at(events, k));
    for (size_t k = 0; k < events.count * 16; k++) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.7e", events.momenta[k / 4][k % 4]);
        events.momenta[k / 4][k % 4] = strtod(digits, NULL);
    }
    amplane_batch batch = batch_of(events);
    batch.event_status = ZEROS(int32_t, events.count);
    assert_ok(amplane_evaluate(process, &batch, &error));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(null_arguments),
                                       TEST(back_ends),
                                       TEST(bad_options),
                                       TEST(refused_processes),
                                       TEST(senseless_parameters),
                                       TEST(a_coupling_that_cannot_run),
                                       TEST(absent_subprocesses),
                                       TEST(bad_batches),
                                       TEST(sparing_batches),
                                       TEST(older_and_newer_callers),
                                       TEST(a_bad_event_spoils_only_itself),
                                       TEST(messages_count_legs_as_the_caller_does),
                                       TEST(collinear_legs_are_singular),
                                       TEST(eight_digits_pass_the_checks)};
    return RUN_TESTS(argc, argv, tests);
}
