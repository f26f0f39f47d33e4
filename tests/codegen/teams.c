/* Programs that are planned for a GPU's teams, run without one. Within a level the groups take
 * turns, forwards and then backwards, so one that needs another's result, or spoils it, shows. */
#include "api/harness.h"

#include "amplitude/correlations.h"
#include "api/terms.h"

static const char *const PROCESSES[] = {
    "e+ e- > mu+ mu-",
    "g g > t t~",
    "g g > t t~ g",
    "g g > t t~ g g",
    "g g > g g g",
    "u u~ > t t~ t t~",
    "g b > t w- h",
    "u d~ > e+ ve g g",
    "u u~ > u u~ g",
    "w+ w- > w+ w- a",
    "h h > h h",
    "g g > t{L} t~ g{R} z",
    "g g > t t~, (t > w+ b, w+ > e+ ve)",
    "g g > t{L} t~ z{RA}, (t > w+{T0} b, w+ > e+ ve), z > b b~"};

/* A group's next item: its first step, its form and its level. */
typedef struct {
    const Step *step;
    unsigned form, level;
} Place;

static unsigned sequel_of(const Step *step) {
    return step->control >> STEP_SEQUEL_SHIFT & STEP_SEQUEL_MASK;
}

static void set_sequel(Step *step, unsigned form) {
    step->control &= ~((uint32_t)STEP_SEQUEL_MASK << STEP_SEQUEL_SHIFT);
    step->control |= form << STEP_SEQUEL_SHIFT;
}

static void follow(Place *place, const Step *finish) {
    place->form = sequel_of(finish) % SEQUEL_BARRIER;
    place->level += sequel_of(finish) / SEQUEL_BARRIER;
}

/* Appends the group's items of one level to `last`, but for those in which it only waits. */
static Step *take_turn(Place *place, unsigned level, size_t stride, Step *last) {
    while (place->level == level && place->form != SEQUEL_END) {
        set_sequel(last, place->form);
        Step *end = last;
        do {
            *++end = *place->step;
            place->step += stride;
        } while (!(end->control & STEP_IS_FINISH));
        follow(place, end);
        last = end->control & FINISH_STORE ? end : last;
    }
    return last;
}

static Program serialised(const Program *program, int groups, bool backwards) {
    Step *steps = ZEROS(Step, program->step_count), *last = steps;
    Place *places = ZEROS(Place, groups);
    for (int group = 0; group < groups; group++) {
        places[group].step = program->steps + program->steps[group].x;
        follow(&places[group], &program->steps[group]);
    }
    for (unsigned level = 0; level < program->level_count; level++)
        for (int k = 0; k < groups; k++)
            last = take_turn(&places[backwards ? groups - 1 - k : k], level, program->step_stride,
                             last);
    for (int group = 0; group < groups; group++)
        assert_int_equal(places[group].level + 1, program->level_count);
    steps->x = 1;
    set_sequel(last, SEQUEL_END);
    Program serial = *program;
    serial.steps = steps;
    return serial;
}

static void clear_arena(void *arena) {
    arena_clear(arena);
}

static double value_with(const amplane_process *process, const Plan *plan,
                         const Variation *variation, Recipe recipe, Events event, bool backwards,
                         double *forms) {
    Arena *arena = ZEROS(Arena, 1);
    free_later(clear_arena, arena);
    const Compiled *compiled = compile(arena, arena, plan, recipe);
    double *numbers = ZEROS(double, binding_size(compiled)), value = 0;
    Arena scratch = {0};
    binding_fill(&scratch, compiled, variation ? variation->point : process->point, variation,
                 numbers);
    arena_clear(&scratch);
    Task task = {serialised(&compiled->program, recipe.warps * recipe.groups_per_warp, backwards),
                 numbers,
                 .batch = {.momenta = event.momenta, .leg_stride = 4, .component_stride = 1},
                 .count = 1, .is_plain = !forms};
    task.forms = forms;
    task.batch.values = &value;
    size_t bytes = task.program.scratch_size * sizeof(double);
    evaluate_double.variant[LANES_SCALAR]->run(&task, 0, 1, memset(zeros(bytes), 0xff, bytes));
    return value;
}

static Recipe random_team(int trial) {
    return (Recipe){.slot_bytes = sizeof(double),
                    .accumulators = 8,
                    .register_legs = trial % 4 ? 3 : 2,
                    .prefers_fermions = random_below(2),
                    .pass_size = 1 << random_below(13),
                    .is_parallel = true,
                    .warps = 1 + random_below(16),
                    .groups_per_warp = 1 << random_below(6),
                    .bank_legs = random_below(4)};
}

static void any_team_gives_the_same_value(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(PROCESSES); k++) {
        const amplane_process *process = create(PROCESSES[k], AMPLANE_PRECISION_DOUBLE);
        Events event = random_events(describe(process, 0), 1);
        double expected = *values_of(process, event);
        for (int trial = 0; trial < 12; trial++) {
            Recipe recipe = random_team(trial);
            recipe.wanted = trial % 3 ? 0 : WANT_HELICITIES | WANT_FLOWS;
            assert_close(value_with(process, process->bindings->entry->plan, NULL, recipe, event,
                                    trial % 2, NULL),
                         expected, 1e-11);
        }
    }
}

static void any_team_gives_the_same_forms(void **state) {
    (void)state;
    static const char *const texts[] = {"g g > t t~ g g", "g g > g g g", "g u > u d d~ QED=2",
                                        "g b > t w- h"};
    Arena *arena = ZEROS(Arena, 1);
    free_later(clear_arena, arena);
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        const amplane_process *process = create(texts[k], AMPLANE_PRECISION_DOUBLE);
        const Plan *plan = process->bindings->entry->plan;
        Events event = random_events(describe(process, 0), 1);
        double expected[3][96], found[96];
        amplane_batch batch = batch_of(event);
        batch.colour_correlations = expected[0];
        batch.spin_colour_tensor = expected[1];
        batch.spin_density = expected[2];
        batch.spin_legs[1] = batch.spin_leg_count = 2;
        batch.spin_state_count = 4;
        assert_ok(amplane_evaluate(process, &batch, &error));
        QuadraticForms forms[] = {colour_correlation_forms(arena, plan),
                                  spin_tensor_forms(arena, plan, 0, true),
                                  spin_density_forms(arena, plan, (int[]){0, 2}, 2)};
        for (int trial = 0; trial < 18; trial++) {
            Recipe recipe = random_team(trial);
            recipe.forms = &forms[trial % 3];
            assert_close(value_with(process, plan, NULL, recipe, event, trial % 2, found),
                         *batch.values, 1e-11);
            for (int n = 0; n < recipe.forms->count; n++)
                assert_within(found[n], expected[trial % 3][n], 1e-11 * *batch.values);
        }
    }
}

static void any_team_gives_the_same_momentum_gradient(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(PROCESSES); k++) {
        const amplane_process *process = create(PROCESSES[k], AMPLANE_PRECISION_DOUBLE);
        const Plan *plan = process->bindings->entry->plan;
        if (plan_depends_on_frame(plan))
            continue;
        Events event = random_events(describe(process, 0), 1);
        double expected[4 * MAX_LEGS], found[4 * MAX_LEGS], largest = 0;
        amplane_batch batch = batch_of(event);
        batch.momentum_gradient = expected;
        assert_ok(amplane_evaluate(process, &batch, &error));
        const QuadraticForms forms = {.count = 4 * event.legs, .kind = FORMS_MOMENTUM_GRADIENT};
        for (int n = 0; n < forms.count; n++)
            largest = fmax(largest, fabs(expected[n]));
        assert_true(largest > 0);
        for (int trial = 0; trial < 6; trial++) {
            Recipe recipe = random_team(trial);
            recipe.forms = &forms;
            value_with(process, plan, NULL, recipe, event, trial % 2, found);
            for (int n = 0; n < forms.count; n++)
                assert_within(found[n], expected[n], 1e-11 * largest);
        }
    }
}

/* Each result's plan is the one that the process has made for it last. */
static void any_team_gives_the_same_terms(void **state) {
    (void)state;
    static const char *const cases[][4] = {{"sm", "g g > t t~ h g", "ymt", "WT"},
                                           {"sm", "u d > u d h QCD=0", "ymb", "MZ"},
                                           {"sm", "g u > e+ e- u g g", "ymb", "WZ"},
                                           {"toy_eft", "u t > u t g NP<=1", "cD", "aS"}};
    Arena *arena = ZEROS(Arena, 1);
    free_later(clear_arena, arena);
    for (size_t k = 0; k < 3 * COUNT_OF(cases); k++) {
        const char *const *words = cases[k / 3];
        const amplane_process *process =
            create_with(load(words[0], NULL), words[1], (amplane_options){0});
        Events event = random_events(describe(process, 0), 1);
        double expected[256] = {0}, found[256], largest = 0;
        int32_t input;
        assert_ok(amplane_process_find_input(process, words[k % 3 ? 3 : 2], &input, &error));
        amplane_batch batch = batch_of(event);
        batch.inputs = &input;
        batch.input_count = 1;
        *(k % 3 == 0   ? &batch.polynomial
          : k % 3 == 1 ? &batch.gradient
                       : &batch.diagram_values) = expected;
        assert_ok(amplane_evaluate(process, &batch, &error));
        const Plan *plan = atomic_load(&process->bindings->inquiries)->plan;
        const Variation *variation =
            k % 3 == 2 ? NULL : terms_vary(process, arena, &input, 1, k % 3 == 1);
        arena_clear(process->family->scratch);
        for (int n = 0; n < plan->terms.count; n++)
            largest = fmax(largest, fabs(expected[n]));
        assert_true(largest > 0);
        for (int trial = 0; trial < 8; trial++) {
            Recipe recipe = random_team(trial);
            recipe.forms = &plan->terms;
            value_with(process, plan, variation, recipe, event, trial % 2, found);
            for (int n = 0; n < plan->terms.count; n++)
                assert_within(found[n], expected[n], 1e-11 * largest);
        }
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(any_team_gives_the_same_value), TEST(any_team_gives_the_same_forms),
        TEST(any_team_gives_the_same_momentum_gradient), TEST(any_team_gives_the_same_terms)};
    return RUN_TESTS(argc, argv, tests);
}
