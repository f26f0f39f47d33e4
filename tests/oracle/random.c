/* The engine against the oracle, helicity by helicity, on random processes in random models.
 *
 * Usage: test_oracle_random [BACKEND [MODELS [FIRST_SEED]]]. Each seed is one model. */
#include "census.h"
#include "oracle.h"
#include "random_model.h"
#include "random_process.h"
#include "random_structure.h"

#include "api/model.h"

#include <stdio.h>

enum { DEFAULT_MODELS = 150, PROCESSES_OF_A_MODEL = 6 };

static const double MOST_WORK = 1e7;

/* What rounding leaves of a large diagram that should vanish. Most amplitudes are above 1. */
static const double NOISE = 1e-7;

static int model_count, first_seed = 1;

typedef struct {
    const amplane_model *model;
    const char *text;
    Question question;
    Forest forest;
    amplane_options options;
    Events event;
    double alpha_s;
} Trial;

/* Mostly in a moving frame, since the value depends on it. */
static Events random_event(const Question *question) {
    double masses[ORACLE_LEGS];
    for (int leg = 0; leg < question->leg_count; leg++)
        masses[leg] = point_parameter(
            question->point, question->model->particles.items[question->legs[leg].particle].mass);
    Kinematics kinematics = {question->leg_count, question->initial_count, masses};
    Events event = {1, question->leg_count, ZEROS(Momentum, question->leg_count)};
    rambo_generate(&generator, kinematics,
                   rambo_threshold(kinematics) + (question->initial_count == 2 ? 3 : 0),
                   event.momenta);
    if (chance(0.7))
        boost_from_rest((Momentum){1, 0.2, -0.3, 0.4}, event.legs, event.momenta);
    return event;
}

static Answer ask_oracle(const Trial *trial) {
    Circumstances given = {.alpha_s = trial->alpha_s,
                           .has_tchannel_widths =
                               trial->options.tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_KEEP};
    for (int k = 0; k < 4 * trial->event.legs; k++)
        given.momenta[k / 4].at[k % 4] = trial->event.momenta[k / 4][k % 4];
    return oracle_answer(&trial->question, trial->forest, given);
}

/* No rotation changes the value, so the legs' torques p × ∂/∂p cancel. */
static const char *find_torque(const amplane_process *process, Events event, amplane_batch batch,
                               Real margin) {
    Momentum *gradient = ZEROS(Momentum, event.legs);
    amplane_error error;
    batch.momentum_gradient = *gradient;
    if (amplane_evaluate(process, &batch, &error))
        return strstr(error.message, "polarises a massive") ? NULL : format("%s", error.message);
    for (int i = 1, j = 2; i <= 3; i++, j = j % 3 + 1) {
        double total = 0, size = 0;
        for (int leg = 0; leg < event.legs; leg++) {
            const double *p = event.momenta[leg], *g = gradient[leg];
            total += p[i] * g[j] - p[j] * g[i];
            size += fabs(p[i] * g[j]) + fabs(p[j] * g[i]);
        }
        if (!(fabs(total) <= 1e-10 * size + margin))
            return format("the derivatives by the momenta have the torque %g of %g", total, size);
    }
    return NULL;
}

/* What the engine gets wrong, or null. The sum alone and the helicities have different programs. */
static const char *find_fault(const Trial *trial, Answer answer) {
    amplane_process *process = NULL;
    amplane_error error;
    if (amplane_process_create(trial->model, trial->text, &trial->options, &process, &error))
        return answer.value == 0 && error.status == AMPLANE_ERROR_INPUT
                   ? NULL
                   : format("%s", error.message);
    free_process_later(process);
    const amplane_subprocess subprocess = describe(process, 0);
    amplane_batch sum = batch_of(trial->event), parts = batch_of(trial->event);
    sum.alpha_s = parts.alpha_s = &trial->alpha_s;
    parts.helicity_values = ZEROS(double, subprocess.helicity_count);
    if (amplane_evaluate(process, &sum, &error) || amplane_evaluate(process, &parts, &error))
        return format("%s", error.message);

    const Real margin = tolerance_of(trial->options.precision) * answer.scale +
                        NOISE * (2 * sqrtl(answer.scale) + NOISE);
    for (int k = 0; k < 2; k++) {
        double value = *(k ? parts : sum).values;
        if (!(fabsl(value - answer.value) <= margin))
            return format("the sum is %.17g, and should be %.17Lg", value, answer.value);
    }
    for (int row = 0; row < subprocess.helicity_count; row++) {
        double value = subprocess.contributes[row] ? parts.helicity_values[row] : 0;
        Real expected =
            answer_for(&trial->question, answer, subprocess.helicities + row * subprocess.legs);
        if (!(fabsl(value - expected) <= margin))
            return format("helicity row %d is %.17g, and should be %.17Lg", row, value, expected);
    }
    return find_torque(process, trial->event, sum, margin);
}

static void print_fault(const Trial *trial, const char *fault, const char *folder, int seed) {
    const char *name = amplane_backend_name(backend);
    print_error("%s. To repeat it, run `test_oracle_random %s 1 %d`, or:\necho", fault, name, seed);
    for (int k = 0; k < 4 * trial->event.legs; k++)
        print_error(" %.17g", trial->event.momenta[k / 4][k % 4]);
    print_error(" |\n  amplane eval '%s' - --model %s --set aS=%.17g --backend %s --precision %s "
                "--tchannel-widths %s --widths %s\n",
                trial->text, folder, trial->alpha_s, name,
                trial->options.precision ? "single" : "double",
                trial->options.tchannel_widths ? "zero" : "keep",
                amplane_model_width_scheme(trial->model) ? "complex-mass" : "fixed");
}

/* Returns the number of faults, and leaves the model's folder if there are any. */
static int try_model(int seed, Census *census) {
    generator = (Random){(uint64_t)seed};
    char *folder = format("%s/amplane_random_%d_XXXXXX", P_tmpdir, seed);
    assert_non_null(mkdtemp(folder));
    random_model_write(folder);
    const bool is_complex = seed % 4 == 0;
    const amplane_model *model = load_in_scheme(
        folder, NULL, is_complex ? AMPLANE_WIDTHS_COMPLEX_MASS : AMPLANE_WIDTHS_FIXED);
    int faults = 0;
    for (int k = 0; k < PROCESSES_OF_A_MODEL; k++) {
        arena_clear(&oracle_memory);
        Trial trial = {.model = model, .text = random_process(model_point(model))};
        if (!trial.text || !question_read(model_point(model), trial.text, &trial.question) ||
            !oracle_diagrams(&trial.question, MOST_WORK, &trial.forest))
            continue;
        trial.options = (amplane_options){.size = sizeof trial.options, .backend = backend};
        trial.options.precision = chance(0.1) ? AMPLANE_PRECISION_SINGLE : AMPLANE_PRECISION_DOUBLE;
        trial.options.tchannel_widths = chance(0.2) && !is_complex ? AMPLANE_TCHANNEL_WIDTHS_ZERO
                                                                   : AMPLANE_TCHANNEL_WIDTHS_KEEP;
        trial.alpha_s = 0.05 + 0.1 * random_uniform(&generator);
        trial.event = random_event(&trial.question);

        const Answer answer = ask_oracle(&trial);
        const char *fault = find_fault(&trial, answer);
        if (fault)
            print_fault(&trial, fault, folder, seed);
        faults += fault != NULL;
        if (fabsl(answer.value) > 1e-3 * fmaxl(answer.scale, 1))
            census_add(census, &trial.question, trial.forest.trees);
    }
    if (!faults)
        random_model_remove(folder);
    free_all(NULL);
    return faults;
}

/* The planner is the same for all back ends, so by default only the last takes every model. */
static void engine_agrees_with_oracle(void **state) {
    (void)state;
    const int count = model_count ? model_count : DEFAULT_MODELS / (is_last_backend ? 1 : 10);
    Census census = {0};
    int faults = 0;
    for (int seed = first_seed; seed < first_seed + count; seed++)
        faults += try_model(seed, &census);
    census_print(&census);
    if (faults)
        fail_msg("the engine and the oracle differ for %d processes", faults);
    assert_true(census.total >= count - 5);
    const char *rare = census_lacks(&census, count >= DEFAULT_MODELS ? count / 15 : 0);
    if (rare)
        fail_msg("too few processes had %s", rare);
}

int main(int argc, char **argv) {
    model_count = argc > 2 ? atoi(argv[2]) : 0;
    first_seed = argc > 3 ? atoi(argv[3]) : first_seed;
    const struct CMUnitTest tests[] = {TEST(engine_agrees_with_oracle)};
    return RUN_TESTS(argc, argv, tests);
}
