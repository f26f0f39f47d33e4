/* The library in its caller's process: floating-point traps, threads, fork and locales. */
#include "harness.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRAPS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };

static void disable_traps(void *unused) {
    (void)unused;
    fedisableexcept(TRAPS);
}

/* Many ARM processors cannot trap, and there the flags tell. */
static amplane_status evaluate_with_traps(const amplane_process *process,
                                          const amplane_batch *batch, amplane_error *error) {
    free_later(disable_traps, NULL);
    feclearexcept(FE_ALL_EXCEPT);
    int enabled = feenableexcept(TRAPS) < 0 ? 0 : fegetexcept();
    amplane_status status = amplane_evaluate(process, batch, error);
    int raised = fetestexcept(TRAPS), still_enabled = fegetexcept();
    disable_traps(NULL);
    assert_int_equal(raised, 0);
    assert_int_equal(still_enabled, enabled);
    return status;
}

/* Plain, and with all kinds of output. One event leaves all other lanes spare. */
static void check_quiet(const amplane_process *process, Events event, double expected,
                        double tolerance) {
    amplane_subprocess s = describe(process, 0);
    amplane_batch batch = batch_of(event);
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(evaluate_with_traps(process, &batch, &error));
        assert_close(*batch.values, expected, tolerance);
        batch.helicity_random = batch.flow_random = random_numbers(1);
        batch.drawn_helicity = ZEROS(int32_t, 1);
        batch.drawn_flow = ZEROS(int32_t, 1);
        batch.flow_amplitudes = ZEROS(double, 2 * s.helicity_count * s.flow_count);
    }
}

static Events with_leg_on_the_axis(Events event, int leg, double sign) {
    Events turned = copy_events(event);
    const double *p = event.momenta[leg];
    turn_to_z(turned, (Momentum){0, sign * p[1], sign * p[2], sign * p[3]});
    turned.momenta[leg][1] = turned.momenta[leg][2] = 0;
    return turned;
}

static Events with_leg_at_rest(Events event, int leg, double mass) {
    Events boosted = copy_events(event);
    boost_to_rest(event.momenta[leg], event.legs, boosted.momenta);
    memcpy(boosted.momenta[leg], (Momentum){mass}, sizeof(Momentum));
    return boosted;
}

/* Without widths the value is the same in each frame. */
static void legs_along_z_or_at_rest(void **state) {
    (void)state;
    static const char *const texts[] = {"g g > t t~ g", "u d~ > w+ z a", "t t~ > z h",
                                        "w+ w- > u u~", "t > b w+ g",    "u d~ > w+"};
    const amplane_model *model = load("sm", "sm_nowidth.dat");
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process =
                create_with(model, texts[k], (amplane_options){.precision = precision});
            amplane_subprocess s = describe(process, 0);
            Events event = random_events(s, 1);
            double value = *values_of(process, event), tolerance = tolerance_of(precision);
            for (int leg = 0; leg < s.legs; leg++) {
                check_quiet(process, with_leg_on_the_axis(event, leg, 1), value, tolerance);
                check_quiet(process, with_leg_on_the_axis(event, leg, -1), value, tolerance);
                if (s.masses[leg] > 10)
                    check_quiet(process, with_leg_at_rest(event, leg, s.masses[leg]), value,
                                tolerance);
            }
        }
}

/* At threshold, u u~ > t t~ is 4/9 g⁴. */
static void at_threshold(void **state) {
    (void)state;
    Momentum momenta[] = {{173, 0, 0, 173}, {173, 0, 0, -173}, {173}, {173}};
    FOR_EACH_PRECISION (precision)
        check_quiet(create("u u~ > t t~", precision), (Events){1, 4, momenta},
                    4.0 / 9 * pow(4 * M_PI * 0.118, 2), tolerance_of(precision));
}

static void floats_overflow_unseen(void **state) {
    (void)state;
    const amplane_process *process =
        create_with(NULL, "w+ w- > z z h",
                    (amplane_options){.precision = AMPLANE_PRECISION_SINGLE, .threads = 3});
    amplane_batch batch = batch_of(random_events_at(describe(process, 0), 1000, 1e11));
    assert_ok(evaluate_with_traps(process, &batch, &error));
    for (size_t k = 0; k < batch.count; k++)
        assert_true(isfinite(batch.values[k]));

    feraiseexcept(FE_DIVBYZERO);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_int_equal(fetestexcept(TRAPS), FE_DIVBYZERO);
}

static void checked_bad_events_do_not_trap(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create("g g > t t~", precision);
        Events events = random_events(describe(process, 0), 3);
        event_at(events, 0)[2][1] = NAN;
        event_at(events, 1)[0][0] = 1e300;
        memset(event_at(events, 2), 0, 4 * sizeof(Momentum));
        amplane_batch batch = batch_of(events);
        batch.event_status = ZEROS(int32_t, 3);
        assert_error(evaluate_with_traps(process, &batch, &error), AMPLANE_ERROR_EVENT, "event 1");
    }
}

static void planning_does_not_trap(void **state) {
    (void)state;
    free_later(disable_traps, NULL);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(TRAPS);
    amplane_model *model = load("sm", NULL);
    amplane_options options = {.precision = AMPLANE_PRECISION_SINGLE};
    const amplane_process *process = create_with(model, "b b~ > t t~ z h", options);
    set(model, "MB", 0);
    rebind(process, model);
    assert_int_equal(fetestexcept(TRAPS), 0);
}

static void threads_work_after_fork(void **state) {
    (void)state;
    if (backend == AMPLANE_BACKEND_CUDA)
        skip();
    const amplane_process *process =
        create_with(NULL, "g g > t t~ g", (amplane_options){.threads = 4});
    Events events = random_events(describe(process, 0), 2000);
    const double *expected = values_of(process, events);
    amplane_batch batch = batch_of(events);
    pid_t child = fork();
    if (child == 0) {
        alarm(120);
        _exit(amplane_evaluate(process, &batch, NULL) != AMPLANE_OK ||
              memcmp((const void *)batch.values, (const void *)expected,
                     batch.count * sizeof *expected) != 0);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

typedef struct {
    const amplane_process *process;
    const amplane_model *model;
    pthread_barrier_t *start;
    amplane_batch batch;
    int failures;
} Caller;

/* Those with a model rebind in each round, and the others share one handle. */
static void *call(void *context) {
    Caller *caller = context;
    pthread_barrier_wait(caller->start);
    for (int round = 0; round < 20; round++) {
        amplane_process *own = NULL;
        if (caller->model)
            caller->failures +=
                amplane_process_rebind(caller->process, caller->model, &own, NULL) != AMPLANE_OK;
        caller->failures +=
            amplane_evaluate(own ? own : caller->process, &caller->batch, NULL) != AMPLANE_OK;
        amplane_process_free(own);
    }
    return NULL;
}

/* They start together on a new process, and so meet while it makes their programs. */
static void concurrent_callers(void **state) {
    (void)state;
    enum { CALLERS = 8, COUNT = 50 };
    FOR_EACH_PRECISION (precision) {
        amplane_model *model = load("sm", NULL);
        const amplane_process *process =
            create_with(model, "g g > t t~ g", (amplane_options){.precision = precision});
        set(model, "WT", 0);
        pthread_barrier_t start;
        pthread_barrier_init(&start, NULL, CALLERS);
        pthread_t threads[CALLERS];
        Caller callers[CALLERS];
        for (int k = 0; k < CALLERS; k++) {
            amplane_batch batch = batch_of(random_events(describe(process, 0), COUNT));
            batch.helicity_random = batch.flow_random = random_numbers(COUNT);
            batch.drawn_helicity = k & 1 ? ZEROS(int32_t, COUNT) : NULL;
            batch.drawn_flow = k % 3 ? NULL : ZEROS(int32_t, COUNT);
            callers[k] = (Caller){process, k & 4 ? model : NULL, &start, batch, 0};
            assert_int_equal(pthread_create(&threads[k], NULL, call, &callers[k]), 0);
        }
        for (int k = 0; k < CALLERS; k++)
            pthread_join(threads[k], NULL);
        pthread_barrier_destroy(&start);
        for (const Caller *caller = callers; caller < callers + CALLERS; caller++) {
            amplane_batch alone = caller->batch;
            alone.values = ZEROS(double, COUNT);
            assert_ok(
                amplane_evaluate(caller->model ? rebind(process, model) : process, &alone, &error));
            assert_int_equal(caller->failures, 0);
            assert_memory_equal(caller->batch.values, alone.values, COUNT * sizeof(double));
        }
    }
}

static void restore_locale(void *unused) {
    (void)unused;
    setlocale(LC_ALL, "C");
}

/* The build makes the locale where it can. */
static void decimal_commas(void **state) {
    (void)state;
    const amplane_process *plain =
        create_with(load("sm", "sm_masses.dat"), "b b~ > z h", (amplane_options){0});
    Events event = random_events(describe(plain, 0), 1);
    setenv("LOCPATH", LOCALE_DIR, 1);
    const char *name = setlocale(LC_NUMERIC, "comma");
    unsetenv("LOCPATH");
    if (!name)
        skip();
    free_later(restore_locale, NULL);
    const amplane_process *process =
        create_with(load("sm", "sm_masses.dat"), "b b~ > z h", (amplane_options){0});
    assert_true(*values_of(process, event) == *values_of(plain, event));
    amplane_batch batch = batch_of(event);
    batch.alpha_s = &(double){-0.5};
    batch.event_status = ZEROS(int32_t, 1);
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT, "is -0.5;");
    assert_string_equal(format("%.1f", 0.5), "0,5");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(legs_along_z_or_at_rest), TEST(at_threshold),
        TEST(floats_overflow_unseen),  TEST(checked_bad_events_do_not_trap),
        TEST(planning_does_not_trap),  TEST(threads_work_after_fork),
        TEST(concurrent_callers),      TEST(decimal_commas)};
    return RUN_TESTS(argc, argv, tests);
}
