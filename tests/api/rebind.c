/* One plan at many parameter points. */
#include "harness.h"

/* The rebound process must agree with one that is planned afresh. */
static const amplane_process *check_rebinding(const amplane_process *source,
                                              const amplane_model *model, const char *text) {
    amplane_options options = {.size = sizeof options};
    assert_ok(amplane_process_options(source, &options, &error));
    const amplane_process *rebound = rebind(source, model);
    const amplane_process *fresh = create_with(model, text, options);
    amplane_subprocess s = describe(fresh, 0), other = describe(rebound, 0);
    assert_memory_equal(other.masses, s.masses, (size_t)s.legs * sizeof *s.masses);
    assert_int_equal(other.helicity_count, s.helicity_count);
    assert_memory_equal(other.contributes, s.contributes, (size_t)s.helicity_count);
    Events events = random_events(s, 5);
    const double *values = values_of(rebound, events), *expected = values_of(fresh, events);
    assert_memory_equal(values, expected, events.count * sizeof *values);

    amplane_batch batch = batch_of(events);
    batch.helicity_values = ZEROS(double, events.count *(size_t)s.helicity_count);
    assert_ok(amplane_evaluate(rebound, &batch, &error));
    for (size_t k = 0; k < events.count; k++)
        assert_close(batch.values[k], expected[k], tolerance_of(options.precision));
    return rebound;
}

typedef struct {
    const char *model, *text, *parameter;
    double values[4];
} Scan;

static const Scan SCANS[] = {
    {"sm", "g g > t t~ g", "MT", {173, 150, 0, 173}},
    {"sm", "g g > t t~ g", "WT", {0, 1.5, 0, 20}},
    {"sm", "b b~ > z h", "MB", {0, 4.7, 0, 30}},
    {"sm", "b b~ > ta+ ta-", "ymtau", {0, 50, 0, 1.777}},
    {"sm", "b b~ > h", "ymb", {0, 4.7, 0, 3}},
    {"sm", "e+ e- > w+ w- z", "MZ", {91, 100, 120, 91}},
    {"sm", "u d > u d QED<=2", "aS", {0, 0.1, 0, 0.2}},
    {"sm-ckm", "u s~ > w+ z", "lamWS", {0, 0.2, 0, 0.3}},
    /* Equal values are a coincidence that no plan may rely on. */
    {"sm", "t t~ > z h", "MH", {173, 125, 91.188, 173}},
};

static void zeros_come_and_go(void **state) {
    (void)state;
    for (const Scan *scan = SCANS; scan < SCANS + COUNT_OF(SCANS); scan++)
        FOR_EACH_PRECISION (precision) {
            amplane_model *model = load(scan->model, NULL);
            set(model, scan->parameter, scan->values[0]);
            const amplane_process *first =
                create_with(model, scan->text, (amplane_options){.precision = precision});
            Events events = random_events(describe(first, 0), 3);
            const double *before = values_of(first, events);
            const amplane_process *latest = first;
            for (size_t k = 1; k < COUNT_OF(scan->values); k++) {
                set(model, scan->parameter, scan->values[k]);
                latest = check_rebinding(latest, model, scan->text);
            }
            assert_memory_equal(values_of(first, events), before, events.count * sizeof *before);
        }
}

static void many_points_share_one_plan(void **state) {
    (void)state;
    const char *text = "b b~ > ta+ ta- h", *const inputs[] = {"ymb", "ymtau", "MB"};
    const amplane_model *models[1 << COUNT_OF(inputs)];
    for (size_t point = 0; point < COUNT_OF(models); point++) {
        amplane_model *model = NULL;
        if (point == 0)
            model = load("sm", NULL);
        else
            assert_ok(amplane_model_copy(models[0], &model, &error));
        for (size_t k = 0; k < COUNT_OF(inputs); k++)
            set(model, inputs[k], point >> k & 1 ? 20 : 0);
        models[point] = model;
    }
    amplane_process *bound[COUNT_OF(models)];
    assert_ok(amplane_process_rebind_many(create_with(models[0], text, (amplane_options){0}),
                                          models, COUNT_OF(models), bound, &error));
    for (size_t point = 0; point < COUNT_OF(models); point++) {
        const amplane_process *fresh = create_with(models[point], text, (amplane_options){0});
        Events events = random_events(describe(fresh, 0), 3);
        const double *values = values_of(bound[point], events), *right = values_of(fresh, events);
        for (size_t k = 0; k < events.count; k++)
            assert_close(values[k], right[k], 1e-13);
        /* A mass that vanishes changes the plan; a coupling does not. */
        assert_ptr_equal(describe(bound[point], 0).contributes,
                         describe(bound[point | 3], 0).contributes);
    }
    for (size_t point = 0; point < COUNT_OF(models); point++) {
        amplane_process_free(bound[point]);
        if (point > 0)
            amplane_model_free((amplane_model *)models[point]);
    }
}

static void vanishing_is_a_warning(void **state) {
    (void)state;
    amplane_model *model = load("sm", NULL);
    const amplane_process *process = create_with(model, "b b~ > h", (amplane_options){0});
    assert_null(amplane_process_warning(process, 0));
    set(model, "ymb", 0);
    process = rebind(process, model);
    assert_non_null(strstr(amplane_process_warning(process, 0), "every diagram of 'b b~ > h'"));
    assert_null(amplane_process_warning(process, 1));

    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    int32_t helicity, flow, tags[3][2] = {{1}};
    batch.helicity_random = batch.flow_random = random_numbers(1);
    batch.drawn_helicity = &helicity;
    batch.drawn_flow = &flow;
    batch.drawn_colour_tags = *tags;
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_true(*batch.values == 0 && helicity == -1 && flow == -1 && tags[0][0] == 0);
}

static void outlives_its_source_and_models(void **state) {
    (void)state;
    amplane_model *model, *copy;
    amplane_process *source;
    amplane_options options = {sizeof options, .backend = backend};
    assert_ok(amplane_model_load("sm", &model, &error));
    assert_ok(amplane_process_create(model, "g g > t t~", &options, &source, &error));
    assert_ok(amplane_model_copy(model, &copy, &error));
    set(copy, "aS", 0.25);
    Events event = random_events(describe(source, 0), 1);
    double expected = *values_of(source, event) * (0.25 * 0.25) / (0.118 * 0.118);
    const amplane_process *rebound = rebind(source, copy);
    amplane_process_free(source);
    amplane_model_free(model);
    amplane_model_free(copy);

    amplane_batch batch = batch_of(event);
    batch.helicity_values = ZEROS(double, 16);
    assert_ok(amplane_evaluate(rebound, &batch, &error));
    assert_close(*batch.values, expected, 1e-13);
    assert_string_equal(describe(rebound, 0).name, "g g > t t~");
}

static void another_model_is_refused(void **state) {
    (void)state;
    amplane_process *source = create("g g > t t~", AMPLANE_PRECISION_DOUBLE), *result = source;
    assert_error(amplane_process_rebind(source, load("sm-full", NULL), &result, &error),
                 AMPLANE_ERROR_ARGUMENT, "neither the one that the process came from nor a copy");
    assert_null(result);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(zeros_come_and_go), TEST(many_points_share_one_plan), TEST(vanishing_is_a_warning),
        TEST(outlives_its_source_and_models), TEST(another_model_is_refused)};
    return RUN_TESTS(argc, argv, tests);
}
