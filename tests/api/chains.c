/* Decay chains: polarised resonances, orders on a whole chain, and decays without diagrams. */
#include "harness.h"

static amplane_process *create_in(const amplane_model *model, const char *text) {
    return create_with(model, text, (amplane_options){0});
}

/* On its shell, a resonance of one helicity is produced and decays independently. It is the last
 * leg of `production`, and `decay` is what it becomes. */
static void check_factorisation(amplane_model *model, const char *production, const char *resonance,
                                const char *polarisation, const char *decay, const char *width) {
    set(model, width, 2);
    const char *polarised = format("%s{%s}", resonance, polarisation);
    const amplane_process *first = create_in(model, format("%s %s", production, polarised));
    const amplane_process *second = create_in(model, format("%s > %s", polarised, decay));
    const amplane_process *chain =
        create_in(model, format("%s %s, %s > %s", production, polarised, resonance, decay));
    Events produced = random_events(describe(first, 0), 1);
    Events decayed = random_events(describe(second, 0), 1);
    Events whole = random_events(describe(chain, 0), 1);
    const int last = produced.legs - 1;
    boost_from_rest(produced.momenta[last], decayed.legs, decayed.momenta);
    memcpy(whole.momenta, produced.momenta, (size_t)last * sizeof(Momentum));
    memcpy(whole.momenta + last, decayed.momenta + 1,
           (size_t)(decayed.legs - 1) * sizeof(Momentum));
    const double pole = mass_of(produced.momenta[last]) * 2;
    assert_close(*values_of(chain, whole) * pole * pole,
                 *values_of(first, produced) * *values_of(second, decayed), 1e-9);
}

static void polarised_resonances_factorise_on_shell(void **state) {
    (void)state;
    amplane_model *sm = load("sm", NULL), *susy = load("toy_susy", NULL);
    set(susy, "Msv", 100);
    for (const char *letter = "LR0"; *letter; letter++) {
        const char *helicity = format("%c", *letter);
        check_factorisation(sm, "u u~ > w-", "w+", helicity, "e+ ve", "WW");
        check_factorisation(sm, "e+ e- > h a", "z", helicity, "b b~", "WZ");
        if (*letter == '0')
            continue;
        check_factorisation(sm, "u u~ > t~", "t", helicity, "b w+", "WT");
        check_factorisation(sm, "e+ e- > t", "t~", helicity, "b~ e- ve~", "WT");
        /* Fermion number is violated, and n2 has a negative mass. */
        check_factorisation(susy, "e+ e- > x1-", "x1+", helicity, "e+ sve", "Wx1");
        check_factorisation(susy, "e+ e- > n1", "n2", helicity, "n1 h", "Wn2");
    }
}

static void check_equal(const amplane_model *model, const char *text, const char *other) {
    const amplane_process *process = create_in(model, text);
    const Events events = random_events(describe(process, 0), 3);
    const double *values = values_of(process, events),
                 *others = values_of(create_in(model, other), events);
    for (size_t k = 0; k < events.count; k++) {
        assert_true(values[k] > 0);
        assert_close(values[k], others[k], 1e-10);
    }
}

static void a_conserved_current_has_no_auxiliary_part(void **state) {
    (void)state;
    const amplane_model *sm = load("sm", NULL);
    check_equal(sm, "g g > t t~ z{T0}, z > e+ e-", "g g > t t~ z, z > e+ e-");
    check_equal(sm, "g g > t t~ z{TA}, z > e+ e-", "g g > t t~ z{T}, z > e+ e-");
    check_equal(sm, "u u~ > z a{T0}, a > e+ e-", "u u~ > z a, a > e+ e-");
}

/* Particles that can be told apart have no factor 1/2, also beside a decay. */
static void polarisations_add_up(void **state) {
    (void)state;
    const amplane_process *all = create("e+ e- > z z h, h > b b~", AMPLANE_PRECISION_DOUBLE);
    const Events event = random_events(describe(all, 0), 1);
    static const char *const pairs[] = {"z{0} z{0}", "z{T} z{T}", "z{0} z{T}", "z{T} z{0}"};
    double sum = 0;
    for (size_t k = 0; k < COUNT_OF(pairs); k++) {
        const char *text = format("e+ e- > %s h, h > b b~", pairs[k]);
        sum += *values_of(create(text, AMPLANE_PRECISION_DOUBLE), event) / (k < 2 ? 1 : 2);
    }
    assert_close(sum, *values_of(all, event), 1e-10);
}

static void orders_bound_the_whole_chain(void **state) {
    (void)state;
    const amplane_model *sm = load("sm", NULL);
    check_equal(sm, "u u~ > t t~ z, z > u u~ d d~ @1 QED==6",
                "u u~ > t t~ z QCD=0, z > u u~ d d~ QCD=0");
    check_equal(sm, "u u~ > t t~ z, z > u u~ d d~ @1 QED=2", "u u~ > t t~ z, z > u u~ d d~");
    check_equal(sm, "u u~ > t t~ z, z > u u~ d d~ @1 QED=9",
                "u u~ > t t~ z QED=9, z > u u~ d d~ QED=9");
}

static void dropped_text_gives_a_warning(void **state) {
    (void)state;
    const amplane_process *process =
        create("g g > t t~, (t > b w+, w+ > e+ ve) QED=0", AMPLANE_PRECISION_DOUBLE);
    assert_non_null(strstr(amplane_process_warning(process, 0), "'QED=0' has no effect"));
}

static void decays_without_diagrams_do_not_exist(void **state) {
    (void)state;
    const amplane_model *sm = load("sm", NULL);
    /* With z > g g this would have 40320 colour flows. */
    const amplane_process *process = create_in(sm, "define x = g u u~; u u~ > z z z z, z > x x");
    assert_int_equal(amplane_process_subprocess_count(process), 1);
    process = create_in(sm, "define v = g z; u u~ > g z, v > e+ e-");
    assert_string_equal(describe(process, 0).name, "u u~ > g z, z > e+ e-");
    amplane_process *none;
    assert_error(amplane_process_create(sm, "u u~ > z h, z > g g", NULL, &none, &error),
                 AMPLANE_ERROR_INPUT, "the decay of z has no tree diagram");
}

/* Twelve quarks, whose colours mostly cannot mix. */
static void colourless_resonances_add_no_flows(void **state) {
    (void)state;
    const amplane_process *process =
        create("u u~ > z z t t~, z > u u~, (t > w+ b, w+ > u d~), (t~ > w- b~, w- > d u~)",
               AMPLANE_PRECISION_DOUBLE);
    assert_int_equal(describe(process, 0).flow_count, 2);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(polarised_resonances_factorise_on_shell),
                                       TEST(a_conserved_current_has_no_auxiliary_part),
                                       TEST(polarisations_add_up),
                                       TEST(orders_bound_the_whole_chain),
                                       TEST(dropped_text_gives_a_warning),
                                       TEST(decays_without_diagrams_do_not_exist),
                                       TEST(colourless_resonances_add_no_flows)};
    return RUN_TESTS(argc, argv, tests);
}
