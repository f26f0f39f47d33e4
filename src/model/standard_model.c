/* The tree-level Standard Model in unitary gauge, with D = ∂ − i g T·A, the inputs α, G_F and M_Z,
 * and MadGraph's names and default values. A vertex is i times the Lagrangian's derivative, with
 * all particles and momenta outgoing. */
#include "model/standard_model.h"

#include <string.h>

enum { GLUON = 21, PHOTON = 22, Z = 23, W = 24, HIGGS = 25 };

/* A restriction fixes a set of these groups of inputs to zero. */
enum { CHARM = 1, BOTTOM = 2, LEPTONS = 4, TAU = 8, TAU_WIDTH = 16, WIDTHS = 32, MIXING = 64 };
enum { LIGHT_LEPTONS = LEPTONS | TAU_WIDTH, USUAL = CHARM | LIGHT_LEPTONS | MIXING };

/* Those of MadGraph, and the four that CMS adds to them. */
static const struct {
    const char *name;
    unsigned zero;
} restrictions[] = {
    {"default", USUAL},
    {"no_b_mass", USUAL | BOTTOM},
    {"no_tau_mass", USUAL | TAU},
    {"no_masses", USUAL | BOTTOM | TAU},
    {"no_widths", USUAL | WIDTHS},
    {"lepton_masses", CHARM | MIXING},
    {"c_mass", LIGHT_LEPTONS | MIXING},
    {"ckm", CHARM | LIGHT_LEPTONS},
    {"zeromass_ckm", CHARM | LIGHT_LEPTONS | BOTTOM | TAU},
    {"full", 0},
    {"ckm_no_b_mass", CHARM | LEPTONS | BOTTOM},
    {"ckm_lepton_masses", CHARM},
    {"ckm_lepton_masses_no_b_mass", CHARM | BOTTOM},
    {"lepton_masses_no_b_mass", CHARM | MIXING | BOTTOM},
};

static const struct {
    const char *name, *entry;
    unsigned group;
    double value;
} inputs[] = {
    {"aEWM1", "sminputs 1", 0, 132.507},
    {"Gf", "sminputs 2", 0, 1.16639e-5},
    {"aS", "sminputs 3", 0, 0.118},
    {"lamWS", "wolfenstein 1", MIXING, 0.2253},
    {"AWS", "wolfenstein 2", MIXING, 0.808},
    {"rhoWS", "wolfenstein 3", MIXING, 0.132},
    {"etaWS", "wolfenstein 4", MIXING, 0.341},
    {"MC", "mass 4", CHARM, 1.55},
    {"MB", "mass 5", BOTTOM, 4.7},
    {"MT", "mass 6", 0, 173},
    {"Me", "mass 11", LEPTONS, 0.000511},
    {"MM", "mass 13", LEPTONS, 0.10566},
    {"MTA", "mass 15", TAU, 1.777},
    {"MZ", "mass 23", 0, 91.188},
    {"MH", "mass 25", 0, 125},
    {"ymc", "yukawa 4", CHARM, 1.55},
    {"ymb", "yukawa 5", BOTTOM, 4.7},
    {"ymt", "yukawa 6", 0, 173},
    {"yme", "yukawa 11", LEPTONS, 0.000511},
    {"ymm", "yukawa 13", LEPTONS, 0.10566},
    {"ymtau", "yukawa 15", TAU, 1.777},
    {"WT", "decay 6", WIDTHS, 1.4915},
    {"WTau", "decay 15", TAU_WIDTH, 2.27e-12},
    {"WZ", "decay 23", WIDTHS, 2.441404},
    {"WW", "decay 24", WIDTHS, 2.0476},
    {"WH", "decay 25", WIDTHS, 6.382339e-3},
};

/* Where MadGraph's and CMS's files have other values. A model of null stands for both. */
static const struct {
    const char *model, *restriction, *input;
    double value;
} exceptions[] = {
    {"sm", "full", "MC", 1.27},
    {"loop_sm", "full", "MC", 1.42},
    {NULL, "full", "MT", 172},
    {NULL, "full", "WT", 1.508336},
    {NULL, "full", "ymc", 1.27},
    {NULL, "full", "ymb", 4.2},
    {NULL, "full", "ymt", 164.5},
    {"sm", "no_widths", "MH", 120},
    {"sm", "no_widths", "ymb", 4.2},
    {"sm", "no_widths", "ymt", 164.5},
    {"loop_sm", "ckm_no_b_mass", "WTau", 0},
};

static const char *const derived[][2] = {
    {"G", "cmath.sqrt(4*pi*aS)"},
    {"aEW", "1/aEWM1"},
    {"ee", "cmath.sqrt(4*pi*aEW)"},
    {"MW", "cmath.sqrt(MZ**2/2 + cmath.sqrt(MZ**4/4 - pi*aEW*MZ**2/(cmath.sqrt(2)*Gf)))"},
    {"sw2", "1 - (MW/MZ)**2"},
    {"sw", "cmath.sqrt(sw2)"},
    {"cw", "MW/MZ"},
    {"gw", "ee/sw"},
    {"g1", "ee/cw"},
    {"vev", "2*MW/gw"},
    {"lam", "(MH/vev)**2/2"},
    {"yc", "cmath.sqrt(2)*ymc/vev"},
    {"yb", "cmath.sqrt(2)*ymb/vev"},
    {"yt", "cmath.sqrt(2)*ymt/vev"},
    {"ye", "cmath.sqrt(2)*yme/vev"},
    {"ym", "cmath.sqrt(2)*ymm/vev"},
    {"ytau", "cmath.sqrt(2)*ymtau/vev"},
};

/* Wolfenstein's form, to third order. */
static const char *const ckm[3][3] = {
    {"1 - lamWS**2/2", "lamWS", "AWS*lamWS**3*complex(rhoWS, -etaWS)"},
    {"-lamWS", "1 - lamWS**2/2", "AWS*lamWS**2"},
    {"AWS*lamWS**3*complex(1 - rhoWS, -etaWS)", "-AWS*lamWS**2", "1"},
};

typedef struct {
    const char *name, *antiname;
    int pdg;
    const char *mass, *width, *yukawa;
} Fermion;

/* Doublets, with the member of isospin +1/2 first. */
static const Fermion quarks[3][2] = {
    {{"u", "u~", 2, NULL, NULL, NULL}, {"d", "d~", 1, NULL, NULL, NULL}},
    {{"c", "c~", 4, "MC", NULL, "yc"}, {"s", "s~", 3, NULL, NULL, NULL}},
    {{"t", "t~", 6, "MT", "WT", "yt"}, {"b", "b~", 5, "MB", NULL, "yb"}},
};
static const Fermion leptons[3][2] = {
    {{"ve", "ve~", 12, NULL, NULL, NULL}, {"e-", "e+", 11, "Me", NULL, "ye"}},
    {{"vm", "vm~", 14, NULL, NULL, NULL}, {"mu-", "mu+", 13, "MM", NULL, "ym"}},
    {{"vt", "vt~", 16, NULL, NULL, NULL}, {"ta-", "ta+", 15, "MTA", "WTau", "ytau"}},
};

enum { ONE, METRIC, SCALAR, VECTOR, LEFT, RIGHT, CUBIC, QUARTIC, GGGG_12, GGGG_13, GGGG_14 };

static const char *const structures[][2] = {
    [ONE] = {"one", "1"},
    [METRIC] = {"metric", "Metric(1,2)"},
    [SCALAR] = {"scalar", "Identity(2,1)"},
    [VECTOR] = {"vector", "Gamma(3,2,1)"},
    [LEFT] = {"left", "Gamma(3,2,-1)*ProjM(-1,1)"},
    [RIGHT] = {"right", "Gamma(3,2,-1)*ProjP(-1,1)"},
    [CUBIC] = {"cubic", "Metric(1,2)*(P(3,1) - P(3,2)) + Metric(2,3)*(P(1,2) - P(1,3))"
                        " + Metric(1,3)*(P(2,3) - P(2,1))"},
    [QUARTIC] = {"quartic",
                 "2*Metric(1,2)*Metric(3,4) - Metric(1,3)*Metric(2,4) - Metric(1,4)*Metric(2,3)"},
    [GGGG_12] = {"quartic_12", "Metric(1,4)*Metric(2,3) - Metric(1,3)*Metric(2,4)"},
    [GGGG_13] = {"quartic_13", "Metric(1,4)*Metric(2,3) - Metric(1,2)*Metric(3,4)"},
    [GGGG_14] = {"quartic_14", "Metric(1,3)*Metric(2,4) - Metric(1,2)*Metric(3,4)"},
};

static const struct {
    const char *name;
    int pdgs[4], structure;
    const char *coupling;
    int qed;
} electroweak_bosons[] = {
    {"a w- w+", {PHOTON, -W, W}, CUBIC, "1j*ee", 1},
    {"z w- w+", {Z, -W, W}, CUBIC, "1j*gw*cw", 1},
    {"a a w- w+", {PHOTON, PHOTON, -W, W}, QUARTIC, "-1j*ee**2", 2},
    {"a z w- w+", {PHOTON, Z, -W, W}, QUARTIC, "-1j*ee*gw*cw", 2},
    {"z z w- w+", {Z, Z, -W, W}, QUARTIC, "-1j*(gw*cw)**2", 2},
    {"w- w- w+ w+", {-W, -W, W, W}, QUARTIC, "1j*gw**2", 2},
    {"w- w+ h", {-W, W, HIGGS}, METRIC, "0.5j*gw**2*vev", 1},
    {"z z h", {Z, Z, HIGGS}, METRIC, "0.5j*(gw/cw)**2*vev", 1},
    {"w- w+ h h", {-W, W, HIGGS, HIGGS}, METRIC, "0.5j*gw**2", 2},
    {"z z h h", {Z, Z, HIGGS, HIGGS}, METRIC, "0.5j*(gw/cw)**2", 2},
    {"h h h", {HIGGS, HIGGS, HIGGS}, ONE, "-6j*lam*vev", 1},
    {"h h h h", {HIGGS, HIGGS, HIGGS, HIGGS}, ONE, "-6j*lam", 2},
};

static const Place here = {"the built-in sm", 1};

typedef struct {
    Arena *arena;
    Draft *draft;
} Writer;

static void add_vertex(Writer *writer, const char *name, const int pdgs[4]) {
    DraftVertex vertex = {.place = here, .name = name};
    for (int i = 0; i < 4 && pdgs[i]; i++)
        APPEND(writer->arena, vertex.pdgs, pdgs[i]);
    APPEND(writer->arena, writer->draft->vertices, vertex);
}

/* To the last vertex. */
static void add_term(Writer *writer, const char *colour, int structure, const char *formula,
                     const char *order, int power) {
    Draft *draft = writer->draft;
    DraftCoupling coupling = {.place = here, .name = formula, .formula = formula};
    APPEND(writer->arena, coupling.orders, (DraftPower){order, power});
    APPEND(writer->arena, draft->vertices.items[draft->vertices.count - 1].terms,
           (DraftTerm){colour, structure, (int)draft->couplings.count});
    APPEND(writer->arena, draft->couplings, coupling);
}

static void add_input(Writer *writer, const char *name, const char *entry, double value) {
    APPEND(writer->arena, writer->draft->parameters,
           (DraftParameter){
               .place = here, .name = name, .entry = entry, .value = value, .restricted = value});
}

static void add_inputs(Writer *writer, const char *model, const char *restriction, unsigned zero) {
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        double value = inputs[i].group & zero ? 0 : inputs[i].value;
        for (size_t k = 0; k < COUNT_OF(exceptions); k++)
            if ((!exceptions[k].model || strcmp(exceptions[k].model, model) == 0) &&
                strcmp(exceptions[k].restriction, restriction) == 0 &&
                strcmp(exceptions[k].input, inputs[i].name) == 0)
                value = exceptions[k].value;
        add_input(writer, inputs[i].name, inputs[i].entry, value);
    }
}

static void add_derived(Writer *writer) {
    Draft *draft = writer->draft;
    for (size_t i = 0; i < COUNT_OF(derived); i++)
        APPEND(writer->arena, draft->parameters,
               (DraftParameter){.place = here, .name = derived[i][0], .formula = derived[i][1]});
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            APPEND(writer->arena, draft->parameters,
                   (DraftParameter){.place = here,
                                    .name = arena_format(writer->arena, "CKM%dx%d", i + 1, j + 1),
                                    .formula = ckm[i][j],
                                    .is_complex = true});
}

static void add_bosons(Writer *writer) {
    const DraftParticle bosons[] = {
        {here, "g", "g", GLUON, 3, 8, NULL, NULL, 0, NULL},
        {here, "a", "a", PHOTON, 3, 1, NULL, NULL, 0, NULL},
        {here, "z", "z", Z, 3, 1, "MZ", "WZ", 0, NULL},
        {here, "w+", "w-", W, 3, 1, "MW", "WW", 1, NULL},
        {here, "h", "h", HIGGS, 1, 1, "MH", "WH", 0, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(bosons); i++)
        APPEND(writer->arena, writer->draft->particles, bosons[i]);

    add_vertex(writer, "g g g", (int[4]){GLUON, GLUON, GLUON});
    add_term(writer, "f(1,2,3)", CUBIC, "-G", "QCD", 1);
    add_vertex(writer, "g g g g", (int[4]){GLUON, GLUON, GLUON, GLUON});
    add_term(writer, "f(-1,1,2)*f(3,4,-1)", GGGG_12, "1j*G**2", "QCD", 2);
    add_term(writer, "f(-1,1,3)*f(2,4,-1)", GGGG_13, "1j*G**2", "QCD", 2);
    add_term(writer, "f(-1,1,4)*f(2,3,-1)", GGGG_14, "1j*G**2", "QCD", 2);
    for (size_t i = 0; i < COUNT_OF(electroweak_bosons); i++) {
        add_vertex(writer, electroweak_bosons[i].name, electroweak_bosons[i].pdgs);
        add_term(writer, "1", electroweak_bosons[i].structure, electroweak_bosons[i].coupling,
                 "QED", electroweak_bosons[i].qed);
    }
}

static void add_fermion_vertex(Writer *writer, const Fermion *barred, const Fermion *fermion,
                               const char *boson, int pdg) {
    add_vertex(writer,
               arena_format(writer->arena, "%s %s %s", barred->antiname, fermion->name, boson),
               (int[4]){-barred->pdg, fermion->pdg, pdg});
}

static const char *colour_line(const Fermion *fermion) {
    return fermion->pdg <= 6 ? "Identity(1,2)" : "1";
}

/* The particle and its neutral currents. `thirds` is three times its charge. */
static void add_fermion(Writer *writer, const Fermion *f, int thirds, double isospin) {
    Arena *arena = writer->arena;
    const bool is_quark = f->pdg <= 6;
    const char *colour = colour_line(f);
    APPEND(arena, writer->draft->particles,
           (DraftParticle){here, f->name, f->antiname, f->pdg, 2, is_quark ? 3 : 1, f->mass,
                           f->width, thirds / 3.0, NULL});
    if (is_quark) {
        add_fermion_vertex(writer, f, f, "g", GLUON);
        add_term(writer, "T(3,2,1)", VECTOR, "1j*G", "QCD", 1);
    }
    add_fermion_vertex(writer, f, f, "a", PHOTON);
    add_term(writer, colour, VECTOR, arena_format(arena, "%dj/3*ee", thirds), "QED", 1);
    add_fermion_vertex(writer, f, f, "z", Z);
    add_term(writer, colour, LEFT, arena_format(arena, "1j*gw/cw*(%g - %d/3*sw2)", isospin, thirds),
             "QED", 1);
    add_term(writer, colour, RIGHT, arena_format(arena, "%dj/3*gw/cw*sw2", -thirds), "QED", 1);
    if (f->yukawa) {
        add_fermion_vertex(writer, f, f, "h", HIGGS);
        add_term(writer, colour, SCALAR, arena_format(arena, "-1j*%s/cmath.sqrt(2)", f->yukawa),
                 "QED", 1);
    }
}

static void add_charged_current(Writer *writer, const Fermion *up, const Fermion *down,
                                const char *mixing) {
    add_fermion_vertex(writer, down, up, "w-", -W);
    add_term(writer, colour_line(up), LEFT,
             arena_format(writer->arena, "1j*gw/cmath.sqrt(2)*%s", mixing), "QED", 1);
    add_fermion_vertex(writer, up, down, "w+", W);
    add_term(writer, colour_line(up), LEFT,
             arena_format(writer->arena, "1j*gw/cmath.sqrt(2)*complexconjugate(%s)", mixing), "QED",
             1);
}

static void add_fermions(Writer *writer) {
    for (int i = 0; i < 3; i++) {
        add_fermion(writer, &quarks[i][1], -1, -0.5);
        add_fermion(writer, &quarks[i][0], 2, 0.5);
        for (int j = 0; j < 3; j++)
            add_charged_current(writer, &quarks[i][0], &quarks[j][1],
                                arena_format(writer->arena, "CKM%dx%d", i + 1, j + 1));
    }
    for (int i = 0; i < 3; i++) {
        add_fermion(writer, &leptons[i][1], -3, -0.5);
        add_fermion(writer, &leptons[i][0], 0, 0.5);
        add_charged_current(writer, &leptons[i][0], &leptons[i][1], "1");
    }
}

bool is_standard_model(const char *name) {
    return strcmp(name, "sm") == 0 || strcmp(name, "loop_sm") == 0;
}

StringArray standard_model_restrictions(Arena *arena) {
    StringArray names = {0};
    for (size_t i = 0; i < COUNT_OF(restrictions); i++)
        APPEND(arena, names, restrictions[i].name);
    return names;
}

Draft *standard_model_draft(Arena *arena, const char *name, const char *restriction) {
    size_t chosen = 0;
    while (strcmp(restriction, restrictions[chosen].name) != 0)
        if (++chosen == COUNT_OF(restrictions))
            return NULL;
    const unsigned zero = restrictions[chosen].zero;
    Writer writer = {arena, NEW(arena, Draft, 1)};
    Draft *draft = writer.draft;
    draft->is_restricted = zero != 0;
    APPEND(arena, draft->orders, (Order){.name = "QCD", .hierarchy = 1, .limit = -1});
    APPEND(arena, draft->orders, (Order){.name = "QED", .hierarchy = 2, .limit = -1});
    for (size_t i = 0; i < COUNT_OF(structures); i++)
        APPEND(arena, draft->lorentz,
               (DraftLorentz){here, structures[i][0], .formula = structures[i][1]});
    if (strcmp(name, "loop_sm") == 0) /* nothing needs it, but cards set it */
        add_input(&writer, "MU_R", "loop 1", 91.188);
    add_inputs(&writer, name, restriction, zero);
    add_derived(&writer);
    add_bosons(&writer);
    add_fermions(&writer);
    return draft;
}
