/* What the engine's tests share. All that these functions return is freed when the test ends. */
#ifndef AMPLANE_TESTS_ENGINE_HARNESS_H
#define AMPLANE_TESTS_ENGINE_HARNESS_H

#include "kinematics/momenta.h"
#include "kinematics/rambo.h"
#include "support/arena.h"

#include <amplane/evaluate.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MOST_LEGS = 12, SKIPPED = 77 };

/* The back end under test, and whether it is the last of this run, which is the fastest. */
extern amplane_backend backend;
extern bool is_last_backend;

/* Runs the tests on the back end that the argument names, or else on each that this CPU has. */
#define RUN_TESTS(argc, argv, tests) run_tests_on_backends(argc, argv, tests, COUNT_OF(tests))
int run_tests_on_backends(int argc, char **argv, const struct CMUnitTest *tests, size_t count);

#define TEST(function) cmocka_unit_test_teardown(function, free_all)
int free_all(void **state);
void free_later(void (*release)(void *), void *object);

#define ZEROS(type, count) ((type *)zeros((size_t)(count) * sizeof(type)))
void *zeros(size_t bytes);
PRINTF_LIKE(1, 2) char *format(const char *pattern, ...);

/* A path in the source tree, which AMPLANE_SOURCE_DIR names if it has moved. */
const char *source_path(const char *relative);

/* Makes the call with `error` in scope, and fails with its message unless it succeeds. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        amplane_error error;                                                                       \
        if ((call) != AMPLANE_OK)                                                                  \
            fail_msg("%s", error.message);                                                         \
    } while (0)

/* Likewise for a call that must end with this status, and with `part` in its message. */
#define assert_error(call, expected, part)                                                         \
    do {                                                                                           \
        amplane_error error = {0};                                                                 \
        amplane_status returned = (call);                                                          \
        if (returned != (expected) || error.status != returned || !strstr(error.message, part))    \
            fail_msg("status %d and '%s', expected %d and '%s'", returned, error.message,          \
                     expected, part);                                                              \
    } while (0)

#define assert_within(value, expected, margin)                                                     \
    check_within(value, expected, margin, __FILE__, __LINE__)
#define assert_close(value, expected, tolerance)                                                   \
    assert_within(value, expected, fabs(expected) * (tolerance))
void check_within(double value, double expected, double margin, const char *file, int line);

/* `card` is the name of a file in tests/data/reference/cards, or null. */
amplane_model *load(const char *name, const char *card);
amplane_model *load_in_scheme(const char *name, const char *card, amplane_width_scheme scheme);
void set(amplane_model *model, const char *name, double value);

/* On the back end under test. A null model is the Standard Model. */
amplane_process *create_with(const amplane_model *model, const char *text, amplane_options options);
amplane_process *create(const char *text, amplane_precision precision);
amplane_process *rebind(const amplane_process *source, const amplane_model *model);
amplane_process *free_process_later(amplane_process *process);
amplane_subprocess describe(const amplane_process *process, size_t index);

#define FOR_EACH_PRECISION(precision)                                                              \
    for (amplane_precision precision = 0; precision <= AMPLANE_PRECISION_SINGLE; precision++)

/* How far two ways of computing one value may differ. */
double tolerance_of(amplane_precision precision);

typedef struct {
    size_t count;
    int legs;
    Momentum *momenta;
} Events;

static inline Momentum *event_at(Events events, size_t index) {
    return events.momenta + index * (size_t)events.legs;
}

/* The seed is the same at the start of each test. */
extern Random generator;
double *random_numbers(size_t count);
int random_below(int end);

/* In the centre-of-mass frame, and 500 GeV above threshold where the legs leave √s free. */
Events random_events(amplane_subprocess subprocess, size_t count);
Events random_events_at(amplane_subprocess subprocess, size_t count, double energy);
Events copy_events(Events events);
Events repeat_event(Events events, size_t index, size_t count);

/* A batch of the events that asks for `values`. */
amplane_batch batch_of(Events events);
double *values_of(const amplane_process *process, Events events);

/* A new place for each leg, on its own side of the reaction. */
int *shuffled_legs(amplane_subprocess subprocess);

/* The process that has these legs, up to the first 0, in this order. */
const char *text_of(const amplane_model *model, const int32_t *pdg, int legs, int initial);

/* |M|² with momentum / energy for the leg's polarisation, over |M|², at a random point. */
double gauge_violation(const amplane_model *model, const char *text, int leg);

/* Rotates one event by the rotation that takes `direction` to +z. */
void turn_to_z(Events event, const Momentum direction);

/* A four-velocity in any direction. */
double *random_velocity(void);

#endif
