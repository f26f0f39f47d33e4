#include "run_harness.h"

#include "generator/run/divergence.h"

static void check_all(void *context) {
    TestRun *run = context;
    Cuts *cuts = ZEROS(Cuts, 1);
    FOR_EACH (outline, run->outlines) {
        cuts_compile(cuts, run->card, outline);
        check_finite(run->arena, cuts, outline, run->card);
    }
}

typedef struct {
    const char *process, *settings;
    const char *message; /* a part of it; null for a finite process */
} FiniteCase;

static void check_cases(const amplane_model *model, const FiniteCase *cases, size_t count) {
    int wrong = 0;
    for (const FiniteCase *one = cases; one < cases + count; one++) {
        TestRun run = planned_run(model, one->process);
        assert_ok(read_run(&run, NULL, one->settings, &error));
        amplane_error error = {.message = "finite"};
        amplane_status status = attempt(check_all, &run, &error);
        if (one->message ? status != AMPLANE_ERROR_INPUT || !strstr(error.message, one->message)
                         : status != AMPLANE_OK) {
            print_error("%s with '%s': %s\n", one->process, one->settings, error.message);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

#define CHECK_CASES(model, ...)                                                                    \
    do {                                                                                           \
        const FiniteCase cases[] = {__VA_ARGS__};                                                  \
        check_cases(model, cases, COUNT_OF(cases));                                                \
    } while (0)

static void soft_legs(void **state) {
    (void)state;
    CHECK_CASES(
        NULL,
        {"u u~ > z g", "ptj=0", "u u~ > z g diverges where g (leg 4) is soft; set ptj above 0"},
        {"u u~ > z g", "ptj=0;ej=5", NULL}, {"u u~ > z g", "ptj=0;dsqrt_shat=100", NULL},
        {"u u~ > z g, z > e+ e-", "ptj=0", "(leg 5) is soft"},
        {"u u~ > z g, z > e+ e-", "ptj=0;ptllmin=1", NULL}, {"u g > z u", "ptj=0", NULL},
        {"g g > t t~ g", "ptj=0", "is soft"}, {"g g > t t~ g", "ptj=0.001", NULL},
        {"e+ e- > b b~ g", "ptj=0", "is soft"},
        {"e+ e- > t t~ g", "ptj=0;etaj=-1", NULL}, /* the top's width shields it */
        {"e+ e- > z z a", "pta=0", "set pta"},
        {"g g > t t~ u u~", "ptj=0", "u (leg 5) and u~ (leg 6) are soft"},
        {"z > b b~ a", "", "a (leg 4) is soft"}, {"z > b b~ a", "ea=1", NULL},
        {"u u~ > z h, z > b b~ a", "", "set pta above 0, and cut_decays to True"},
        {"u u~ > z h, z > b b~ a", "cut_decays=T", NULL});
}

static void legs_along_a_beam(void **state) {
    (void)state;
    CHECK_CASES(
        NULL, {"u g > z u", "ptj=0;etaj=-1", "u (leg 4) is collinear to a beam; set ptj"},
        {"g u > z u", "ptj=0;etaj=100", "collinear to a beam"},
        {"u g > z u", "ptj=0;etaj=-1;pt_min_pdg={23: 1}", NULL},
        {"u g > ve ve~ u", "ptj=0;etaj=-1;misset=50", NULL},
        {"e+ e- > e+ e-", "ptl=0;etal=-1", "collinear to a beam; set ptl"},
        {"e+ e- > e+ e-", "ptl=0", NULL}, {"e+ e- > a a", "pta=0;etaa=-1", "collinear to a beam"},
        {"e+ e- > ve ve~", "", NULL}, {"e+ e- > w+ w-", "", NULL}, {"e+ e- > z z", "", NULL},
        {"e+ e- > e- ve~ w+", "ptl=0;etal=-1", "e- (leg 3) is collinear to a beam"},
        {"e- u > e- u", "ptl=0;etal=-1;ptj=0;etaj=-1;dsqrt_shat=50", "collinear to a beam"},
        {"b ta- > b ta-", "lpp=0;maxjetflavor=4;ptl=0;etal=-1", "collinear to a beam"},
        {"b ta- > b ta-", "lpp=0;maxjetflavor=4;ptl=0", NULL},
        {"ta+ ta- > ta+ ta- h", "ptl=0;etal=-1;drll=0", NULL},
        {"u d > h u d QCD=0", "ptj=0;etaj=-1;drjj=0", NULL},
        {"u b > t d", "ptj=0;etaj=-1;maxjetflavor=4", NULL},
        {"g g > b b~", "maxjetflavor=4", NULL});
}

static void collinear_legs(void **state) {
    (void)state;
    CHECK_CASES(
        NULL, {"g g > g g g", "drjj=0", "are collinear; set drjj or mmjj above 0"},
        {"g g > g g g", "drjj=0;mmjj=1", NULL},
        {"g g > g g g", "drjj=0;htjmin=3000;ptj3min=400", "collinear"},
        {"g g > g g", "drjj=0", NULL},
        {"u u~ > e+ e- g", "drll=0", "e+ (leg 3) and e- (leg 4) are collinear; set drll or mmll"},
        {"u u~ > e+ e- g", "drjl=0", NULL}, {"u u~ > e+ e- g / a", "drll=0;ptl=0;etal=-1", NULL},
        {"u u~ > ta+ ta- g", "drll=0;ptl=0;etal=-1", NULL}, {"u g > a u g", "draj=0", "set draj"},
        {"u g > a u g", "ptgmin=20", NULL}, {"u g > a u g", "ptgmin=20;xn=0", "are collinear"},
        {"u u~ > e+ e- a", "ptgmin=20;dral=0", NULL},
        {"u u~ > e+ e- a", "ptgmin=20;dral=0;isoem=F", "set dral"},
        {"u u~ > z g g, z > e+ e-", "drjj=0", "are collinear"}, {"z > e+ e- a", "ea=1", "set dral"},
        {"t > b e+ ve", "", NULL}, {"h > e+ e- mu+ mu-", "", NULL},
        {"g g > t t~, (t > b w+, w+ > u d~), (t~ > b~ w-, w- > e- ve~)", "", NULL});
}

static void vanishing_energy(void **state) {
    (void)state;
    CHECK_CASES(NULL, {"u u~ > e+ e-", "ptl=0", "e+ (leg 3) and e- (leg 4) are soft; set ptl"},
                {"u u~ > e+ e-", "ptl=0;mmll=1", NULL}, {"u u~ > e+ e-", "ptl=0;lpp=0", NULL},
                {"u u~ > ve ve~", "", NULL}, {"u d~ > e+ ve", "ptl=0;etal=-1", NULL},
                {"g g > g g", "ptj=0", "are soft"}, {"g g > g g", "ptj=0;xptj=10", NULL},
                {"u u~ > z", "", NULL});
}

static void resonances_without_width(void **state) {
    (void)state;
    amplane_model *model = load("sm", NULL);
    set(model, "decay 23", 0);
    CHECK_CASES(model,
                {"u u~ > e+ e-", "",
                 "z has no width, and can be on its mass shell in e+ (leg 3) and e- (leg 4)"},
                {"u u~ > e+ e-", "mmll=100", NULL}, {"u u~ > e+ e- g", "mmll=100;mmllmax=80", NULL},
                {"u u~ > e+ e- g", "", "no width"}, {"u u~ > t t~ QED=2", "", NULL},
                {"u u~ > z g, z > e+ e-", "", "no width"}, {"e+ e- > mu+ mu-", "", NULL},
                {"e+ e- > mu+ mu- a", "", "no width"}, {"e+ e- > mu+ mu- a", "ebeam=40", NULL},
                {"e+ e- > mu+ mu- h", "ebeam=100", NULL});
}

static void propagators_without_couplings_do_not_count(void **state) {
    (void)state;
    amplane_model *model = load("sm", NULL);
    const char *process = "ve ve~ > u u~ d d~ QCD=2 QED=4 / a", *settings = "ptj=0;etaj=-1;drjj=0";
    CHECK_CASES(model, {process, settings, "diverges"});
    set(model, "aS", 0);
    CHECK_CASES(model, {process, settings, NULL});
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(soft_legs),
        TEST(legs_along_a_beam),
        TEST(collinear_legs),
        TEST(vanishing_energy),
        TEST(resonances_without_width),
        TEST(propagators_without_couplings_do_not_count),
    };
    return RUN_TESTS(argc, argv, tests);
}
