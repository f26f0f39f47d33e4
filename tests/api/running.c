/* Couplings that follow each event's alpha_s or scale, against closed forms. */
#include "harness.h"

#include <amplane/terms.h>

#define EXCHANGE "u u~ > t t~ QCD=0"

enum { EVENTS = 37 };

static double *spread(double least, double most) {
    double *values = ZEROS(double, EVENTS);
    for (int k = 0; k < EVENTS; k++)
        values[k] = least * pow(most / least, k / (EVENTS - 1.0));
    return values;
}

/* (yu yt)² of toy_running, where alpha_s has become `ratio` times that at the block's scale. */
static double couplings(double yu, double ratio, int flavours) {
    const double yt = 0.2 * pow(ratio, 8 / (11 - 2 * flavours / 3.0));
    return pow((yu - 0.75 * (yt - 0.2)) * yt, 2);
}

typedef struct {
    Events events;
    double unit; /* the value for yu = yt = 1 */
} Exchange;

static Exchange exchange(void) {
    const amplane_process *process =
        create_with(load("toy_running", NULL), EXCHANGE, (amplane_options){0});
    Events events = repeat_event(random_events(describe(process, 0), 1), 0, EVENTS);
    return (Exchange){events, *values_of(process, events) / pow(0.5 * 0.2, 2)};
}

static double *values_at(const amplane_process *process, Events events, const double *alpha_s,
                         const double *scale) {
    amplane_batch batch = batch_of(events);
    batch.alpha_s = alpha_s, batch.scale = scale;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return batch.values;
}

/* With yu = 0, the whole amplitude comes from the mixing. */
static void couplings_run_and_mix(void **state) {
    (void)state;
    const Exchange fixed = exchange();
    const double *alpha_s = spread(0.05, 0.2);
    FOR_EACH_PRECISION (precision)
        for (int flavours = 4; flavours <= 5; flavours++) {
            const double yu = flavours == 4 ? 0 : 0.5;
            amplane_model *model = load("toy_running", NULL);
            set(model, "yu", yu);
            set(model, "running_flavours", flavours);
            const double *values =
                values_at(create_with(model, EXCHANGE, (amplane_options){.precision = precision}),
                          fixed.events, alpha_s, NULL);
            for (int k = 0; k < EVENTS; k++)
                assert_close(values[k], fixed.unit * couplings(yu, alpha_s[k] / 0.118, flavours),
                             tolerance_of(precision));
        }
}

/* MadGraph's two-loop alpha_s goes from 0.118 to this at 1 TeV. */
static void the_card_and_the_settings_choose_the_scales(void **state) {
    (void)state;
    const double at_tev = 0.08684367;
    const Exchange fixed = exchange();
    amplane_model *model = load("toy_running", NULL), *copy = load("toy_running", NULL);
    assert_ok(
        amplane_model_parse_card(model, "Block SCALAR Q=1.0e3\n 1 0.5\n 2 0.2\n", "", &error));
    const amplane_process *process = create_with(model, EXCHANGE, (amplane_options){0});
    assert_close(*values_of(process, fixed.events), fixed.unit * couplings(0.5, 0.118 / at_tev, 5),
                 1e-5);

    set(model, "running_ratio", 1000 / 91.188);
    const double *alpha_s = spread(0.118, 0.118);
    assert_close(*values_at(rebind(process, model), fixed.events, alpha_s, NULL),
                 fixed.unit * couplings(0.5, 1, 5), 1e-9);

    set(model, "running_fixed_scale", 91.188);
    char card[2000];
    amplane_model_write_card(model, card, sizeof card);
    assert_ok(amplane_model_parse_card(copy, card, "", &error));
    const double *values = values_at(create_with(copy, EXCHANGE, (amplane_options){0}),
                                     fixed.events, spread(0.05, 0.5), NULL);
    for (int k = 0; k < EVENTS; k++)
        assert_close(values[k], fixed.unit * couplings(0.5, 0.118 / at_tev, 5), 1e-5);
}

static void mu_r_follows_the_scale(void **state) {
    (void)state;
    const double *scale = spread(0.1, 5e4);
    FOR_EACH_PRECISION (precision) {
        amplane_model *model = load("toy_scale", NULL);
        const amplane_process *process =
            create_with(model, "u u~ > t t~ g QED<=2", (amplane_options){.precision = precision});
        Events events = random_events(describe(process, 0), EVENTS);
        const double *values = values_at(process, events, NULL, scale);
        for (int k = 0; k < EVENTS; k++) {
            set(model, "MU_R", scale[k]);
            assert_close(values[k], values_of(rebind(process, model), events)[k],
                         tolerance_of(precision));
        }
    }
}

static void what_is_not_followed_is_refused(void **state) {
    (void)state;
    const char *const models[] = {"toy_running", "toy_scale"};
    for (int k = 0; k < 2; k++) {
        const amplane_process *process =
            create_with(load(models[k], NULL), EXCHANGE, (amplane_options){0});
        amplane_batch batch = batch_of(exchange().events);
        batch.alpha_s = spread(0.1, 3), batch.scale = spread(100, 2e5);
        batch.event_status = ZEROS(int32_t, EVENTS);
        assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT, "running");
        assert_true(isfinite(batch.values[0]) && isnan(batch.values[EVENTS - 1]));

        int32_t input;
        assert_ok(amplane_process_find_input(process, "yu", &input, &error));
        batch.inputs = &input, batch.input_count = 1, batch.gradient = ZEROS(double, EVENTS);
        batch.event_status = NULL;
        assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_UNSUPPORTED,
                     "derivatives");
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(couplings_run_and_mix), TEST(the_card_and_the_settings_choose_the_scales),
        TEST(mu_r_follows_the_scale), TEST(what_is_not_followed_is_refused)};
    return RUN_TESTS(argc, argv, tests);
}
