/* The surrogate's fit, and that sifting by it changes nothing but the work. */
#include "generation_harness.h"
#include "run_harness.h"

#include "generator/surrogate/fit.h"

typedef amplane_generator_options Options;

#define JETS "u u~ > g g g g"
#define CUTS "ptj=100;etaj=2.5;drjj=1;dynamical_scale_choice=3"

/* An antenna sum: symmetric in the gluons, and no product of powers. */
static double antennas(Momentum *p) {
    double sum = 0;
    for (int a = 2; a < 5; a++)
        sum += dot4(p[0], p[a]) * dot4(p[1], p[a]) / dot4(p[2 + (a - 1) % 3], p[2 + a % 3]);
    return sum;
}

static void the_fit_finds_a_known_function(void **state) {
    (void)state;
    enum { COUNT = 6000 };
    if (!is_last_backend || backend == AMPLANE_BACKEND_CUDA)
        return;
    TestRun run = planned_run(NULL, "u u~ > g g g");
    Events events = random_events(run.outlines.items->subprocess, COUNT);
    Examples examples = {ZEROS(Example, COUNT), COUNT, COUNT};
    for (size_t k = 0; k < COUNT; k++) {
        Momentum *p = event_at(events, k);
        examples.items[k] = (Example){k, 1 / antennas(p), 1, {0}};
        for (int leg = 2; leg < 5; leg++)
            memcpy(examples.items[k].cone + (ptrdiff_t)3 * leg,
                   (double[]){p[leg][0] + p[leg][3], p[leg][1], p[leg][2]}, 3 * sizeof(double));
    }
    Surrogate *surrogate = ZEROS(Surrogate, 1);
    surrogate->features = features_of_outline(run.outlines.items);
    assert_int_equal(surrogate->features.swap_count, 3);
    FitPlan plan = {lanes_kernel_best_target(&descend_once), 1e5, true, {0}};
    assert_within(surrogate_fit(run.arena, surrogate, examples, plan, 1e-3), 1.05, 0.1);

    /* It goes on from there, whatever the next examples' correlations are. */
    plan = (FitPlan){plan.target, 0, false, {0}};
    examples.count /= 2;
    assert_within(surrogate_fit(run.arena, surrogate, examples, plan, 1e-3), 1.05, 0.1);
    examples.count = 100;
    assert_true(isinf(surrogate_fit(run.arena, surrogate, examples, plan, 1e-3)));
}

static Mean mean_log_energy(Collisions events) {
    Mean mean = {0};
    FOR_EACH (event, events)
        mean_add(&mean, event->weight, log(event->momenta[0][0] * event->momenta[1][0]));
    return mean;
}

static void sifted_events_are_exact_and_can_be_saved(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    const int64_t many = backend == AMPLANE_BACKEND_CUDA ? 4000000 : 100000;
    const Options options = {.events = 2000, .accuracy = 0.008, .train_for = many};
    amplane_generator *sifted = new_generator(NULL, JETS, CUTS, options);
    amplane_generator *plain =
        new_generator(NULL, JETS, CUTS, (Options){.events = 2000, .seed = 2, .overweight = 0.01});
    assert_same_integral(result_of(sifted), result_of(plain));
    assert_true(result_of(sifted).efficiency > 2 * result_of(plain).efficiency);
    const Collisions events = events_of(sifted);
    const Mean ours = mean_log_energy(events), theirs = mean_log_energy(events_of(plain));
    assert_within(ours.values / ours.weights, theirs.values / theirs.weights,
                  4 * hypot(mean_error(ours), mean_error(theirs)));

    Options again = {.events = 2000, .engine = &(amplane_options){.threads = 3}};
    assert_ok(amplane_generator_grids(sifted, &again.grids_bytes, &again.grids_size, &error));
    assert_non_null(memmem(again.grids_bytes, again.grids_size, "sieve.weights", 13));
    assert_memory_equal(events_of(new_generator(NULL, JETS, "", again)).items, events.items,
                        events.count * sizeof *events.items);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(the_fit_finds_a_known_function),
        TEST(sifted_events_are_exact_and_can_be_saved),
    };
    return RUN_TESTS(argc, argv, tests);
}
