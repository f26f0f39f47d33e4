/* Cross sections and distributions against closed forms, and against quadrature. */
#include "generation_harness.h"
#include "toy_pdf.h"

#define WITH_EVENTS(count) ((amplane_generator_options){.events = (count), .accuracy = 0.004})

/* Helicities that agree give (1 + cos θ)², whose mean cosine is 1/2. */
static void muon_pairs_follow_the_closed_form(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        amplane_generator_options options = WITH_EVENTS(10000);
        options.engine = &(amplane_options){.precision = precision};
        amplane_generator *source = new_generator(NULL, MUON_PAIR, NO_LEPTON_CUTS, options);
        assert_integral(result_of(source), MUON_PAIR_PICOBARN, 0);
        Mean cosine = {0}, square = {0}, by_spin = {0}, azimuth = {0}, spin = {0};
        Collisions events = events_of(source);
        FOR_EACH (event, events) {
            const double *p = event->momenta[2];
            const int8_t *spins = event->helicities;
            assert_memory_equal(event->pdg, ((int32_t[]){-11, 11, -13, 13, 0}),
                                5 * sizeof(int32_t));
            assert_true(spins[0] == -spins[1] && spins[2] == -spins[3]);
            assert_close(p[0], 500.0, 1e-12);
            mean_add(&cosine, event->weight, cosine_of(p));
            mean_add(&square, event->weight, pow(cosine_of(p), 2));
            mean_add(&by_spin, event->weight, spins[0] * spins[2] * cosine_of(p));
            mean_add(&azimuth, event->weight, atan2(p[2], p[1]));
            mean_add(&spin, event->weight, spins[0]);
        }
        assert_mean(cosine, 0);
        assert_mean(square, 0.4);
        assert_mean(by_spin, 0.5);
        assert_mean(azimuth, 0);
        assert_mean(spin, 0);
    }
}

static void what_two_lines_share_counts_once(void **state) {
    (void)state;
    static const char *const same[][2] = {
        {"e+ e- > mu+ mu-; e+ e- > mu- mu+ QCD=0", "e+ e- > mu+ mu-"},
        {"u u~ > t t~; p p > t~ t; u~ u > t t~", "p p > t t~"},
        {"u u~ > t t~; u~ u > t~ t", "define q = u u~; q q > t t~"},
        {"e+ e- > z h, z > mu+ mu-; e+ e- > h z, z > mu- mu+", "e+ e- > z h, z > mu+ mu-"},
        {"e-{L} e-{R} > e- e-; e-{R} e-{L} > e- e-; e-{R} e-{R} > e- e-; e-{L} e-{L} > e- e-",
         "e- e- > e- e-"}};
    for (size_t k = 0; k < COUNT_OF(same); k++) {
        amplane_generator_result whole = integral_of(NULL, same[k][1], "");
        const double states = strchr(same[k][0], '{') ? 4 : 1;
        whole.cross_section *= states, whole.error *= states;
        assert_same_integral(integral_of(NULL, same[k][0], ""), whole);
    }
    const amplane_generator_options none = {0};
    amplane_generator *made;
    assert_error(
        try_generator(NULL, "e+ e- > mu+ mu-; e+ e- > z > mu- mu+", "", none, &made, &error),
        AMPLANE_ERROR_INPUT, "share some diagrams");
    new_generator(NULL, "u u~ > t t~ QED=0; u u~ > t~ t QCD=0", "", none);
    assert_error(try_generator(NULL, "e+ e- > z h; e+ e- > g g", "", none, &made, &error),
                 AMPLANE_ERROR_INPUT, "'e+ e- > g g' has no tree diagram");
    assert_error(try_generator(NULL, "e+ e- > z x; e+ e- > z z", "", none, &made, &error),
                 AMPLANE_ERROR_INPUT, "\"e+ e- > z x\"");
}

static void a_chains_far_tail_is_sampled_where_the_cuts_prefer_it(void **state) {
    (void)state;
    const char *cuts = "bwcutoff=15000;cut_decays=True;misset=200;ptj=10";
    const amplane_generator_result chain = integral_of(NULL, "u d~ > w+ g, w+ > e+ ve", cuts);
    assert_same_integral(chain, integral_of(NULL, "u d~ > e+ ve g", cuts));
    assert_true(chain.efficiency > 0.02);
}

static void a_vetoed_peak_and_its_decay_add_up(void **state) {
    (void)state;
    const char *cuts = NO_LEPTON_CUTS "bwcutoff=3;mmll=50;ebeam1=125;ebeam2=125";
    const amplane_generator_result tails = integral_of(NULL, "e+ e- > h mu+ mu- $ z", cuts);
    const amplane_generator_result peak =
        integral_of(NULL, "e+ e- > h z, z > mu+ mu-", format("%s;cut_decays=True", cuts));
    const amplane_generator_result whole = integral_of(NULL, "e+ e- > h mu+ mu-", cuts);
    assert_within(tails.cross_section + peak.cross_section, whole.cross_section,
                  4 * hypot(whole.error, hypot(tails.error, peak.error)));
    assert_true(tails.cross_section > 0.05 * whole.cross_section);

    Collisions events =
        events_of(new_generator(NULL, "ve ve~ > mu+ mu- a $ z",
                                NO_LEPTON_CUTS "mmll=50;ebeam1=125;ebeam2=125", WITH_EVENTS(500)));
    FOR_EACH (event, events)
        assert_int_not_equal(event->resonance_pdg[0], 23);
}

/* G² m⁵ / 192π³, with the W's propagator. The electron has 7/20 of the mass. */
static void a_leptonic_decay_has_fermis_width(void **state) {
    (void)state;
    const double mass = 1.777, fermi = 1.16639e-5;
    amplane_generator *source = new_generator(NULL, "ta- > e- ve~ vt", "", WITH_EVENTS(4000));
    assert_true(result_of(source).is_width);
    assert_integral(
        result_of(source),
        fermi * fermi * pow(mass, 5) / (192 * pow(M_PI, 3)) * (1 + 0.6 * pow(mass / 80.419, 2)), 0);
    Mean energy = {0};
    Collisions events = events_of(source);
    FOR_EACH (event, events)
        mean_add(&energy, event->weight, event->momenta[1][0]);
    assert_mean(energy, 0.35 * mass);
}

/* Of 2 -> 2 at a fixed energy, for |cos θ| below `most`. */
static double by_quadrature(const amplane_model *model, const char *text, double energy,
                            double most) {
    enum { NODES = 2000 };
    amplane_process *process = create_with(
        model, text, (amplane_options){.tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_ZERO});
    Events events = repeat_event(random_events_at(describe(process, 0), 1, energy), 0, NODES);
    double in = sqrt(dot3(events.momenta[0], events.momenta[0]));
    double out = sqrt(dot3(events.momenta[2], events.momenta[2])), sum = 0;
    for (size_t k = 0; k < NODES; k++) {
        double cosine = most * ((2 * (double)k + 1) / NODES - 1);
        for (int leg = 2; leg < 4; leg++) {
            double *p = event_at(events, k)[leg], size = leg == 2 ? out : -out;
            p[1] = size * sqrt(1 - cosine * cosine), p[2] = 0, p[3] = size * cosine;
        }
    }
    const double *values = values_of(process, events);
    for (size_t k = 0; k < NODES; k++)
        sum += values[k] * 2 * most / NODES;
    return TO_PICOBARN * sum * out / in / (32 * M_PI * energy * energy);
}

/* A fixed energy is one scale, at which the couplings have their closed forms. */
static void couplings_follow_the_scale_of_the_run_card(void **state) {
    (void)state;
    const char *text = "u u~ > t t~ QCD=0";
    const char *beams = "lpp1=0;lpp2=0;ebeam1=500;ebeam2=500;dynamical_scale_choice=4";
    const double at_mz = by_quadrature(load("toy_scale", NULL), text, 1000, 1);
    assert_integral(integral_of(load("toy_scale", NULL), text, beams),
                    at_mz * pow(1 - 0.1 * log(1000 / 91.188), 2), 0);

    const amplane_model *model = load("toy_running", NULL);
    const double yt = 0.2 * pow(0.08684367 / 0.118, 8 / (11 - 8 / 3.0));
    assert_integral(integral_of(model, text, beams),
                    at_mz * pow((0.5 - 0.75 * (yt - 0.2)) * yt / 0.1, 2), 0);
    assert_integral(integral_of(model, text, format("%s;mue_over_ref=0.091188", beams)), at_mz, 0);
    assert_integral(integral_of(model, text, format("%s;fixed_extra_scale=True", beams)), at_mz, 0);
}

static void massive_beams_of_unequal_energy_have_their_flux(void **state) {
    (void)state;
    const double top = 173, first = 400, second = 200;
    double along = sqrt(first * first - top * top), against = sqrt(second * second - top * top);
    double energy = sqrt(pow(first + second, 2) - pow(along - against, 2));
    amplane_generator *source =
        new_generator(NULL, "t t~ > z h", "lpp1=0;lpp2=0;ebeam1=400;ebeam2=200", WITH_EVENTS(10));
    assert_integral(result_of(source), by_quadrature(NULL, "t t~ > z h", energy, 1), 0);
    Collisions events = events_of(source);
    FOR_EACH (event, events) {
        assert_close(event->momenta[0][3], along, 1e-10);
        assert_close(event->momenta[1][3], -against, 1e-10);
    }
}

/* Dirac's 2πα² (ln(s / m²) - 1) / s, of which most lies at angles below a milliradian. */
static void a_light_exchange_needs_no_cut(void **state) {
    (void)state;
    const amplane_model *model = load("sm-lepton_masses", NULL);
    assert_integral(integral_of(model, "e+ e- > a a", "pta=0;etaa=-1;draa=0"),
                    1.5 * MUON_PAIR_PICOBARN * (2 * log(1000 / 5.11e-4) - 1), 1e-4);
    assert_same_integral(integral_of(model, "e+ e- > z a", "pta=0;etaa=-1"),
                         integral_of(model, "e- e+ > z a", "pta=0;etaa=-1;ebeam1=250;ebeam2=1000"));
}

static void polarised_beams_weight_their_helicities(void **state) {
    (void)state;
    const double first = 0.3, second = -0.8;
    amplane_generator *source = new_generator(
        NULL, MUON_PAIR, NO_LEPTON_CUTS "polbeam1=30;polbeam2=-80", WITH_EVENTS(4000));
    assert_integral(result_of(source), MUON_PAIR_PICOBARN * (1 - first * second), 0);
    Mean spin = {0}, by_spin = {0};
    Collisions events = events_of(source);
    FOR_EACH (event, events) {
        const int8_t *spins = event->helicities;
        mean_add(&spin, event->weight, spins[0]);
        mean_add(&by_spin, event->weight, spins[0] * spins[2] * cosine_of(event->momenta[2]));
    }
    assert_mean(spin, (first - second) / (1 - first * second));
    assert_mean(by_spin, 0.5);

    /* The neutrino takes a right-handed positron and a left-handed electron. */
    const char *pair = "e+ e- > w+ w- / a z h";
    assert_integral(integral_of(NULL, pair, "polbeam1=30;polbeam2=-80;ebeam1=100;ebeam2=100"),
                    (1 + first) * (1 - second) * by_quadrature(NULL, pair, 200, 1), 0);
}

static void an_interference_term_has_negative_weights(void **state) {
    (void)state;
    const char *process = "u u~ > u u~ QCD^2==2";
    amplane_model *model = load("sm", NULL);
    amplane_generator *source = new_generator(
        model, process,
        "lpp1=0;lpp2=0;ebeam1=40;ebeam2=40;ptj=0;etaj=1;fixed_ren_scale=True;scale=91.188",
        WITH_EVENTS(10000));
    double expected = by_quadrature(model, process, 80, tanh(1));
    assert_integral(result_of(source), expected, 0);
    Mean weight = {0};
    uint64_t negative = 0;
    Collisions events = events_of(source);
    FOR_EACH (event, events) {
        mean_add(&weight, 1, event->weight);
        negative += event->weight < 0;
    }
    assert_mean(weight, expected);
    assert_in_range(negative, 200, 9800);
    assert_int_equal(result_of(source).negative_events, negative);
}

/* A narrow peak has the share (2/π) atan(2 n) of its integral within n widths. */
static void a_chain_is_the_production_times_the_branching_ratios(void **state) {
    (void)state;
    static const struct {
        const char *production, *decays;
        double width, cutoff;
        int peaks;
        double factor;
    } cases[] = {
        {"e+ e- > z h", "z > mu+ mu-", 0.01, 15, 1, 1},
        {"e+ e- > z h", "z > mu+ mu-", 0.01, 0.5, 1, 1},
        {"e+ e- > z h", "z > mu+ mu-", 1e-14, 15, 1, 1},
        {"e+ e- > z z", "z > mu+ mu-", 1e-12, 2, 2, 1},
        {"e+ e- > z z", "z > mu+ mu-, z > e+ e-", 0.01, 15, 2, 2},
    };
    amplane_model *model = load("sm", NULL);
    double partial = integral_of(model, "z > mu+ mu-", "").cross_section;
    for (size_t k = 0; is_last_backend && k < COUNT_OF(cases); k++) {
        set(model, "WZ", cases[k].width);
        amplane_generator *source = new_generator(
            model, format("%s, %s", cases[k].production, cases[k].decays),
            format("ebeam1=150;ebeam2=150;bwcutoff=%g", cases[k].cutoff), WITH_EVENTS(100));
        double each = partial / cases[k].width * atan(2 * cases[k].cutoff) * 2 / M_PI;
        assert_integral(result_of(source),
                        by_quadrature(model, cases[k].production, 300, 1) * cases[k].factor *
                            pow(each, cases[k].peaks),
                        1e-3);
        Collisions events = events_of(source);
        FOR_EACH (event, events)
            for (int peak = 0; peak < cases[k].peaks; peak++) {
                Momentum sum = {0};
                for (int leg = 0; leg < MOST_LEGS; leg++)
                    for (int mu = 0; event->resonance_legs[peak] >> leg & 1 && mu < 4; mu++)
                        sum[mu] += event->momenta[leg][mu];
                assert_int_equal(event->resonance_pdg[peak], 23);
                assert_within(sqrt(sum[0] * sum[0] - dot3(sum, sum)), 91.188,
                              cases[k].cutoff * fmax(cases[k].width, 1e-6));
            }
    }
}

/* The peak is 2e-12 GeV wide, and the momenta are up to 50 TeV. */
static void a_fast_narrow_peak_is_right_or_refused(void **state) {
    (void)state;
    const amplane_model *model = load("sm-lepton_masses", NULL);
    double ratio = integral_of(model, "ta- > e- ve~ vt", "").cross_section / 2.27e-12;
    assert_integral(integral_of(model, "e+ e- > ta+ ta- / z h, ta- > e- ve~ vt",
                                NO_LEPTON_CUTS "ebeam1=50000;ebeam2=50000"),
                    MUON_PAIR_PICOBARN / 1e4 * ratio * atan(30) * 2 / M_PI, 0.01);
    amplane_generator *made;
    assert_error(try_generator(model, "e+ e- > ta+ mu- vm~ vt", "", (amplane_generator_options){0},
                               &made, &error),
                 AMPLANE_ERROR_INPUT, "the peak of ta- is too narrow");

    /* A chain's raised width would also be that of the other Z. */
    amplane_model *narrow = load("sm", NULL);
    set(narrow, "WZ", 1e-7);
    assert_error(try_generator(narrow, "e+ e- > z mu+ mu-, z > ve ve~", "",
                               (amplane_generator_options){0}, &made, &error),
                 AMPLANE_ERROR_INPUT, "the peak of z is too narrow");
}

static void other_descriptions_of_a_process_agree(void **state) {
    (void)state;
    static const char *const pairs[][4] = {
        {"e+ e- > mu+ mu- a", "", "e- e+ > a mu- mu+", ""},
        {"p p > e+ e-", "ebeam1=1000;lpp2=-1", "p p > e- e+", "ebeam2=1000;lpp1=-1"},
        {"e- u > e- u", "lpp1=0;lpp2=1;ebeam1=30;ebeam2=900", "u e- > u e-",
         "lpp1=1;lpp2=0;ebeam1=900;ebeam2=30"},
        {"u d~ > e+ ve", "mmnl=70;mmnlmax=90", "u d~ > w+, w+ > e+ ve",
         "mmnl=70;mmnlmax=90;cut_decays=True"},
        {"u d~ > w+; p p > w+", "", "p p > w+", ""},
        {"p p > w+; u d~ > w+", "", "p p > w+", ""},
        {"p p > w+", "lpp2=-1", "p p > w-", "lpp2=-1"},
    };
    for (size_t k = 0; is_last_backend && k < COUNT_OF(pairs); k++)
        assert_same_integral(integral_of(NULL, pairs[k][0], pairs[k][1]),
                             integral_of(NULL, pairs[k][2], pairs[k][3]));
}

typedef struct {
    int kinds[2];
    double energies[2], scales[2];
} Collider;

/* σ = π |M|² / M⁴ ∫ dy x₁f₁ x₂f₂. The W's spin along +z is what its partons bring. */
static void check_w_production(Collider collider) {
    enum { NODES = 400 };
    const char *process = "define q = u d~; q q > w+";
    amplane_generator *source = new_generator(
        NULL, process,
        format("lpp1=%d;lpp2=%d;ebeam1=%g;ebeam2=%g;fixed_fac_scale=True;dsqrt_q2fact1=%g;"
               "dsqrt_q2fact2=%g",
               collider.kinds[0], collider.kinds[1], collider.energies[0], collider.energies[1],
               collider.scales[0], collider.scales[1]),
        WITH_EVENTS(5000));
    const amplane_process *planned = amplane_generator_process(source);
    double mass = describe(planned, 0).masses[2];
    double square = *values_of(planned, random_events(describe(planned, 0), 1));
    double least = log(mass / (2 * collider.energies[1]));
    double range = log(2 * collider.energies[0] / mass) - least;
    double sums[2] = {0}, moments[2] = {0}; /* by the beam that has the u */
    for (int k = 0; k < 2 * NODES; k++) {
        int side = k / NODES;
        double y = least + range * (k % NODES + 0.5) / NODES, term = range / NODES;
        for (int beam = 0; beam < 2; beam++)
            term *= toy_xf(collider.kinds[beam] * (beam == side ? 2 : -1),
                           mass * exp(beam ? -y : y) / (2 * collider.energies[beam]),
                           pow(collider.scales[beam], 2));
        sums[side] += term;
        moments[side] += term * y;
    }
    assert_integral(result_of(source),
                    TO_PICOBARN * M_PI * square / pow(mass, 4) * (sums[0] + sums[1]), 1e-3);

    Mean second = {0}, rapidities[2] = {{0}};
    Collisions events = events_of(source);
    FOR_EACH (event, events) {
        int side = event->pdg[1] == 2;
        assert_int_equal(event->pdg[!side], -1);
        assert_true(event->colour_tags[side][0] != 0 &&
                    event->colour_tags[side][0] == event->colour_tags[!side][1]);
        assert_int_equal(event->helicities[side], -1);
        assert_int_equal(event->helicities[2], side ? 1 : -1);
        mean_add(&second, event->weight, side);
        mean_add(&rapidities[side], event->weight,
                 atanh(event->momenta[2][3] / event->momenta[2][0]));
    }
    assert_mean(second, sums[1] / (sums[0] + sums[1]));
    for (int side = 0; side < 2; side++)
        assert_mean(rapidities[side], moments[side] / sums[side]);
}

static void mirrored_subprocesses_take_each_beams_partons(void **state) {
    (void)state;
    check_w_production((Collider){{1, 1}, {6500, 6500}, {80, 80}});
    check_w_production((Collider){{1, -1}, {980, 980}, {80, 80}});
    if (!is_last_backend)
        return;
    check_w_production((Collider){{-1, 1}, {4000, 300}, {80, 80}});
    check_w_production((Collider){{1, -1}, {6500, 6500}, {5, 900}});
}

/* In its own frame the W is at rest as well, where the spin of 1 along the partons is not lost. */
static void the_frame_of_one_leg_has_its_spin_along_z(void **state) {
    (void)state;
    amplane_generator *source = new_generator(
        NULL, "define q = u d~; q q > w+ h", "me_frame=3;dsqrt_shat=0;pt_max_pdg={25: 5}",
        (amplane_generator_options){.events = 300, .accuracy = 0.05});
    Mean agreement = {0};
    Collisions events = events_of(source);
    FOR_EACH (event, events)
        mean_add(&agreement, event->weight, event->helicities[2] == event->helicities[0]);
    assert_true(agreement.values > 0.95 * agreement.weights);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(muon_pairs_follow_the_closed_form),
        TEST(what_two_lines_share_counts_once),
        TEST(couplings_follow_the_scale_of_the_run_card),
        TEST(a_chains_far_tail_is_sampled_where_the_cuts_prefer_it),
        TEST(a_vetoed_peak_and_its_decay_add_up),
        TEST(a_leptonic_decay_has_fermis_width),
        TEST(massive_beams_of_unequal_energy_have_their_flux),
        TEST(a_light_exchange_needs_no_cut),
        TEST(polarised_beams_weight_their_helicities),
        TEST(an_interference_term_has_negative_weights),
        TEST(a_chain_is_the_production_times_the_branching_ratios),
        TEST(a_fast_narrow_peak_is_right_or_refused),
        TEST(other_descriptions_of_a_process_agree),
        TEST(mirrored_subprocesses_take_each_beams_partons),
        TEST(the_frame_of_one_leg_has_its_spin_along_z),
    };
    return RUN_TESTS(argc, argv, tests);
}
