/* Sets of subprocesses, and batches that mix them. */
#include "harness.h"

/* Events of random subprocesses with their legs shuffled, and room for padding. */
typedef struct {
    Events events;
    amplane_batch batch;
    int32_t *pdg;
    int8_t *helicities;
} Mixture;

static void add_event(Mixture *m, size_t event, amplane_subprocess s) {
    const int *places = shuffled_legs(s);
    Events own = random_events(s, 1);
    const int8_t *row = s.helicities + (ptrdiff_t)random_below(s.helicity_count) * s.legs;
    for (int leg = 0; leg < s.legs; leg++) {
        size_t at = event * (size_t)m->events.legs + (size_t)places[leg];
        memcpy(m->events.momenta[at], own.momenta[leg], sizeof(Momentum));
        m->pdg[at] = s.pdg[leg];
        m->helicities[at] = (int8_t)(random_below(3) ? AMPLANE_HELICITY_SUM : row[leg]);
    }
}

static Mixture mix(const amplane_process *process, size_t count, int legs) {
    size_t size = count * (size_t)legs;
    Mixture m = {{count, legs, ZEROS(Momentum, size)},
                 .pdg = ZEROS(int32_t, size),
                 .helicities = ZEROS(int8_t, size)};
    int subprocesses = (int)amplane_process_subprocess_count(process);
    for (size_t k = 0; k < count; k++)
        add_event(&m, k, describe(process, (size_t)random_below(subprocesses)));
    m.batch = batch_of(m.events);
    m.batch.pdg = m.pdg;
    m.batch.legs = legs;
    return m;
}

/* Each event against a process of its own, which shares nothing with the set. */
static void check_against_own_processes(const char *name, const char *text, int legs) {
    enum { COUNT = 40 };
    const amplane_model *model = load(name, NULL);
    const amplane_process *process = create_with(model, text, (amplane_options){0});
    Mixture m = mix(process, COUNT, legs);
    m.batch.alpha_s = random_numbers(COUNT);
    amplane_batch polarised = m.batch;
    polarised.helicities = m.helicities;
    polarised.values = ZEROS(double, COUNT);
    assert_ok(amplane_evaluate(process, &m.batch, &error));
    assert_ok(amplane_evaluate(process, &polarised, &error));
    for (size_t k = 0; k < COUNT; k++) {
        const char *own_text =
            text_of(model, m.pdg + k * (size_t)legs, legs, describe(process, 0).initial_legs);
        const amplane_process *own = create_with(model, own_text, (amplane_options){0});
        amplane_batch batch = batch_of((Events){1, legs, event_at(m.events, k)});
        batch.alpha_s = m.batch.alpha_s + k;
        assert_ok(amplane_evaluate(own, &batch, &error));
        assert_close(m.batch.values[k], *batch.values, 1e-10);
        batch.helicities = m.helicities + k * (size_t)legs;
        assert_ok(amplane_evaluate(own, &batch, &error));
        assert_within(polarised.values[k], *batch.values, 1e-10 * m.batch.values[k]);
    }
}

static void values_in_any_leg_order(void **state) {
    (void)state;
    check_against_own_processes("sm", "p p > t t~ j", 5);
    check_against_own_processes("sm", "p p > j j", 4);
    check_against_own_processes("sm-ckm", "p p > w+ j; p p > w- j", 4);
    check_against_own_processes("sm", "z > l+ l-; z > j j; z > j j j", 4);
    check_against_own_processes("sm", "p p > l+ l- @0; p p > l+ l- j @1; p p > l+ l- j j @2", 7);
}

static void flavours_share_plans(void **state) {
    (void)state;
    const amplane_process *process = create("p p > t t~ j @3", AMPLANE_PRECISION_DOUBLE);
    static const int32_t pdg[][5] = {
        {2, -2, 6, -6, 21}, {-3, 3, 21, -6, 6}, {21, 21, 6, -6, 21}, {21, 1, 1, 6, -6}};
    amplane_subprocess found[COUNT_OF(pdg)];
    for (size_t k = 0; k < COUNT_OF(pdg); k++) {
        size_t index;
        int32_t order[5];
        assert_ok(amplane_process_match(process, pdg[k], 5, &index, order, &error));
        found[k] = describe(process, index);
        assert_int_equal(found[k].label, 3);
        for (int leg = 0; leg < 5; leg++)
            assert_int_equal(pdg[k][order[leg]], found[k].pdg[leg]);
    }
    assert_int_equal(amplane_process_subprocess_count(process), 13);
    assert_int_equal(found[0].plan, found[1].plan);
    assert_int_not_equal(found[0].plan, found[2].plan);
    assert_int_not_equal(found[0].plan, found[3].plan);
}

static void identical_legs_keep_their_order(void **state) {
    (void)state;
    int32_t order[6];
    assert_ok(amplane_process_match(create("g g > t t~ g g", AMPLANE_PRECISION_DOUBLE),
                                    (const int32_t[]){21, 21, 21, -6, 21, 6, 0}, 7, NULL, order,
                                    &error));
    assert_memory_equal(order, ((const int32_t[]){0, 1, 5, 3, 2, 4}), sizeof order);
}

/* One event of the mixture, alone and in its subprocess's order, must give the same bits. */
static void check_event(const amplane_process *process, const Mixture *m, size_t event) {
    size_t index, width = (size_t)m->events.legs;
    int32_t order[MOST_LEGS], helicity, flow, recomputed, tags[MOST_LEGS][2] = {{0}};
    assert_ok(amplane_process_match(process, m->pdg + event * width, (int32_t)width, &index, order,
                                    &error));
    amplane_subprocess s = describe(process, index);
    Momentum momenta[MOST_LEGS];
    for (int leg = 0; leg < s.legs; leg++)
        memcpy(momenta[leg], event_at(m->events, event)[order[leg]], sizeof(Momentum));
    amplane_batch batch = batch_of((Events){1, s.legs, momenta});
    batch.subprocess = (int32_t)index;
    batch.helicity_random = m->batch.helicity_random + event;
    batch.flow_random = m->batch.flow_random + event;
    batch.drawn_helicity = &helicity;
    batch.drawn_flow = &flow;
    batch.recomputed = &recomputed;
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_memory_equal(batch.values, m->batch.values + event, sizeof(double));
    assert_int_equal(helicity, m->batch.drawn_helicity[event]);
    assert_int_equal(flow, m->batch.drawn_flow[event]);
    assert_int_equal(recomputed, m->batch.recomputed[event]);
    for (int leg = 0; leg < s.legs; leg++)
        memcpy(tags[order[leg]], s.colour_tags + (ptrdiff_t)(flow * s.legs + leg) * 2,
               sizeof *tags);
    assert_memory_equal(tags, m->batch.drawn_colour_tags + event * width * 2, width * sizeof *tags);
}

static void draws_over_several_blocks(void **state) {
    (void)state;
    size_t count = backend == AMPLANE_BACKEND_CUDA ? 1100000 : 17000, legs = 6;
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create("p p > t t~; p p > t t~ j", precision);
        Mixture m = mix(process, count, (int)legs);
        m.batch.helicity_random = random_numbers(count);
        m.batch.flow_random = random_numbers(count);
        m.batch.drawn_helicity = ZEROS(int32_t, count);
        m.batch.drawn_flow = ZEROS(int32_t, count);
        m.batch.recomputed = ZEROS(int32_t, count);
        size_t tag_bytes = count * legs * 2 * sizeof(int32_t);
        m.batch.drawn_colour_tags = memset(zeros(tag_bytes), 1, tag_bytes);
        assert_ok(amplane_evaluate(process, &m.batch, &error));
        for (size_t k = 0; k < count; k += count / 300)
            check_event(process, &m, k);
        check_event(process, &m, count - 1);
    }
}

/* Enough events for several threads to sort them, and to pack them for a GPU. */
static void any_thread_count(void **state) {
    (void)state;
    static const char text[] = "p p > t t~; p p > t t~ j";
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create(text, precision);
        Mixture m = mix(process, backend == AMPLANE_BACKEND_CUDA ? 200000 : 50000, 5);
        assert_ok(amplane_evaluate(process, &m.batch, &error));
        amplane_batch batch = m.batch;
        batch.values = ZEROS(double, batch.count);
        amplane_options options = {.precision = precision, .threads = 5};
        assert_ok(amplane_evaluate(create_with(NULL, text, options), &batch, &error));
        assert_memory_equal(batch.values, m.batch.values, batch.count * sizeof(double));
    }
}

static void floats_with_components_contiguous(void **state) {
    (void)state;
    enum { COUNT = 50, LEGS = 5 };
    const amplane_process *process = create("p p > t t~ j", AMPLANE_PRECISION_DOUBLE);
    Mixture m = mix(process, COUNT, LEGS);
    float *columns = ZEROS(float, LEGS * 4 * COUNT);
    for (int k = 0; k < COUNT * LEGS * 4; k++) {
        double *component = &m.events.momenta[k / 4][k % 4];
        *component = columns[k % (LEGS * 4) * COUNT + k / (LEGS * 4)] = (float)*component;
    }
    amplane_batch narrow = m.batch;
    narrow.momenta = columns;
    narrow.momenta_precision = AMPLANE_PRECISION_SINGLE;
    narrow.event_stride = 1;
    narrow.component_stride = COUNT;
    narrow.leg_stride = 4 * (ptrdiff_t)COUNT;
    narrow.values = ZEROS(double, COUNT);
    assert_ok(amplane_evaluate(process, &m.batch, &error));
    assert_ok(amplane_evaluate(process, &narrow, &error));
    assert_memory_equal(narrow.values, m.batch.values, COUNT * sizeof(double));
}

static void an_unknown_event_spoils_only_itself(void **state) {
    (void)state;
    enum { COUNT = 9, LEGS = 4, BAD = 5 };
    const amplane_process *process = create("p p > t t~", AMPLANE_PRECISION_DOUBLE);
    Mixture m = mix(process, COUNT, LEGS);
    m.batch.helicity_random = random_numbers(COUNT);
    m.batch.drawn_helicity = ZEROS(int32_t, COUNT);
    assert_ok(amplane_evaluate(process, &m.batch, &error));
    memcpy(m.pdg + (ptrdiff_t)BAD * LEGS, (const int32_t[]){6, -6, 21, 21}, LEGS * sizeof *m.pdg);
    for (int is_checked = 0; is_checked < 2; is_checked++) {
        amplane_batch batch = m.batch;
        batch.values = ZEROS(double, COUNT);
        batch.event_status = is_checked ? ZEROS(int32_t, COUNT) : NULL;
        assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT,
                     "event 6: no subprocess has the legs 6 -6 21 21");
        assert_int_equal(batch.drawn_helicity[BAD], -1);
        for (size_t k = 0; k < COUNT; k++) {
            assert_true(k == BAD ? isnan(batch.values[k]) : batch.values[k] == m.batch.values[k]);
            assert_true(!is_checked ||
                        batch.event_status[k] ==
                            (k == BAD ? AMPLANE_EVENT_NO_SUBPROCESS : AMPLANE_EVENT_OK));
        }
    }
}

static void the_order_of_legs_tells_chains_apart(void **state) {
    (void)state;
    const amplane_process *process = create("g g > z u u~, z > d d~; g g > z d d~, z > u u~", 0);
    for (int32_t index = 0; index < 2; index++) {
        amplane_subprocess subprocess = describe(process, (size_t)index);
        Events event = random_events(subprocess, 1);
        amplane_batch named = batch_of(event), mixed = batch_of(event);
        named.subprocess = index;
        mixed.pdg = subprocess.pdg;
        mixed.legs = subprocess.legs;
        assert_ok(amplane_evaluate(process, &named, &error));
        assert_ok(amplane_evaluate(process, &mixed, &error));
        assert_true(*mixed.values == *named.values);
    }
}

static void a_tie_needs_the_subprocess(void **state) {
    (void)state;
    const amplane_process *process =
        create("e+ e- > w+{0} w-; e+ e- > w+{T} w-; e+ e- > z z", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess transverse = describe(process, 1);
    assert_error(amplane_process_match(process, transverse.pdg, 4, NULL, NULL, &error),
                 AMPLANE_ERROR_INPUT, "fit both");
    Events event = random_events(transverse, 1);
    amplane_batch named = batch_of(event), mixed = batch_of(event);
    named.subprocess = 1;
    mixed.pdg = transverse.pdg;
    mixed.legs = 4;
    assert_error(amplane_evaluate(process, &mixed, &error), AMPLANE_ERROR_EVENT, "fit both");
    for (int32_t wrong = -1; wrong < 6; wrong += 3) {
        mixed.subprocesses = &wrong;
        assert_error(amplane_evaluate(process, &mixed, &error), AMPLANE_ERROR_EVENT, "not those");
    }
    mixed.subprocesses = &named.subprocess;
    assert_ok(amplane_evaluate(process, &named, &error));
    assert_ok(amplane_evaluate(process, &mixed, &error));
    assert_true(*mixed.values == *named.values);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(the_order_of_legs_tells_chains_apart),
                                       TEST(a_tie_needs_the_subprocess),
                                       TEST(values_in_any_leg_order),
                                       TEST(flavours_share_plans),
                                       TEST(identical_legs_keep_their_order),
                                       TEST(draws_over_several_blocks),
                                       TEST(any_thread_count),
                                       TEST(floats_with_components_contiguous),
                                       TEST(an_unknown_event_spoils_only_itself)};
    return RUN_TESTS(argc, argv, tests);
}
