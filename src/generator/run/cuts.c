#include "generator/run/cuts.h"

#include "generator/run/classes.h"

#include <stdlib.h>
#include <string.h>

/* Older cards write 100 for no limit on a rapidity or a distance. */
#define ENDLESS_RAPIDITY 50

static Interval interval_of(CardLimits limits) {
    return (Interval){limits.min > 0 ? limits.min : 0, limits.max < 0 ? INFINITY : limits.max};
}

static Interval at_least(double least) {
    return interval_of((CardLimits){least, -1});
}

static Interval squared(Interval interval) {
    return (Interval){interval.least * interval.least, interval.most * interval.most};
}

static Interval rapidities_of(CardLimits limits) {
    return interval_of((CardLimits){limits.min, limits.max < ENDLESS_RAPIDITY ? limits.max : -1});
}

static bool can_cut(Interval interval) {
    return interval.least > 0 || interval.most < INFINITY;
}

/* Windows on one set merge. */
static void add_window(CutWindow *windows, size_t *count, CutWindow window) {
    if (!window.set || (!window.is_veto && !can_cut(window.interval)))
        return;
    for (CutWindow *other = windows; other < windows + *count; other++)
        if (other->set == window.set && !other->is_veto && !window.is_veto) {
            other->interval = overlap(other->interval, window.interval);
            return;
        }
    windows[(*count)++] = window;
}

#define REQUIRE(list, set, interval)                                                               \
    add_window((list).items, &(list).count, (CutWindow){interval, set, 0})

/* The last one counts, as in a dictionary. */
static const double *value_for(PdgValues values, int32_t pdg) {
    for (size_t k = values.count; k-- > 0;)
        if (values.items[k].pdg == abs(pdg))
            return &values.items[k].value;
    return NULL;
}

static double value_or(PdgValues values, int32_t pdg, double fallback) {
    const double *value = value_for(values, pdg);
    return value ? *value : fallback;
}

static CardLimits limits_for(PdgLimits limits, int32_t pdg) {
    return (CardLimits){value_or(limits.min, pdg, 0), value_or(limits.max, pdg, -1)};
}

/* A code in any of the dictionaries has its limits from them alone. */
static bool is_cut_by_code(const RunCard *card, int32_t pdg) {
    const PdgValues all[] = {
        card->pt_pdg.min,  card->pt_pdg.max,  card->e_pdg.min,   card->e_pdg.max,
        card->eta_pdg.min, card->eta_pdg.max, card->mxx_min_pdg, card->mxx_only_part_antipart};
    for (size_t k = 0; k < COUNT_OF(all); k++)
        if (value_for(all[k], pdg))
            return true;
    return false;
}

typedef struct {
    const RunCard *card;
    const int32_t *pdg;
    LegClasses classes;
} CutSource;

static LegClass cut_class(const CutSource *source, int leg) {
    return source->classes.exempt >> leg & 1 ? CLASS_COUNT : class_of(&source->classes, leg);
}

static void cut_leg(Cuts *cuts, const CutSource *source, int leg) {
    const RunCard *card = source->card;
    int32_t pdg = source->pdg[leg];
    LegClass kind = cut_class(source, leg);
    CardLimits pt, energy, rapidity;
    if (!(source->classes.spared >> leg & 1) && is_cut_by_code(card, pdg)) {
        pt = limits_for(card->pt_pdg, pdg);
        energy = limits_for(card->e_pdg, pdg);
        rapidity = limits_for(card->eta_pdg, pdg);
    } else if (kind != CLASS_COUNT) {
        pt = card->pt[kind];
        energy = card->e[kind];
        rapidity = card->eta[kind];
    } else {
        return;
    }
    REQUIRE(cuts->pt2, 1u << leg, squared(interval_of(pt)));
    REQUIRE(cuts->energy, 1u << leg, interval_of(energy));
    Interval y = rapidities_of(rapidity);
    if (can_cut(y))
        REQUIRE(cuts->rapidity, 1u << leg, ((Interval){exp(2 * y.least), exp(2 * y.most)}));
}

/* The margins leave to the exact distance all that rounding could decide. */
static CutCircle circle_of(double radius) {
    double inner = 2 * sin(fmin(radius, M_PI) / 2), outer = 2 * sinh(radius / 2);
    return (CutCircle){radius * radius, {inner * inner * (1 - 1e-9), outer * outer * (1 + 1e-9)}};
}

static void separate(Cuts *cuts, int a, int b, double radius, bool is_inside) {
    CutCircle circle = circle_of(radius);
    size_t number = 0;
    while (number < cuts->circles.count && cuts->circles.items[number].radius2 != circle.radius2)
        number++;
    if (number == cuts->circles.count)
        cuts->circles.items[cuts->circles.count++] = circle;
    cuts->separations.items[cuts->separations.count++] =
        (Separation){{(uint8_t)a, (uint8_t)b}, (uint8_t)number, is_inside};
}

static void cut_pair(Cuts *cuts, const CutSource *source, int a, int b) {
    const RunCard *card = source->card;
    const LegClasses *classes = &source->classes;
    const int32_t *pdg = source->pdg;
    unsigned pair = 1u << a | 1u << b;
    bool are_conjugate = pdg[a] == -pdg[b];

    LegClass first = cut_class(source, a), second = cut_class(source, b);
    CardLimits mass = {0, -1};
    if (first != CLASS_COUNT && second != CLASS_COUNT) {
        Interval distance =
            rapidities_of(first < second ? card->dr[first][second] : card->dr[second][first]);
        if (distance.least > 0)
            separate(cuts, a, b, distance.least, false);
        if (distance.most < INFINITY)
            separate(cuts, a, b, distance.most, true);
        if (first == second && (first != CLASS_LEPTON || are_conjugate))
            mass = card->mm[first];
    }
    if (!(pair & classes->spared) && abs(pdg[a]) == abs(pdg[b]) && is_cut_by_code(card, pdg[a])) {
        PdgValues only = card->mxx_only_part_antipart;
        if (are_conjugate || value_or(only, pdg[a], value_or(only, 0, 0)) == 0)
            mass.min = value_or(card->mxx_min_pdg, pdg[a], 0);
    }
    Interval mass2 = squared(interval_of(mass));
    bool is_veto = mass2.least > mass2.most;
    add_window(cuts->mass2.items, &cuts->mass2.count,
               (CutWindow){is_veto ? (Interval){mass2.most, mass2.least} : mass2, pair, is_veto});

    if (!(pair & ~(classes->of[CLASS_LEPTON] | classes->neutrinos)) &&
        (are_conjugate || pair & classes->neutrinos))
        REQUIRE(cuts->pt2, pair, squared(interval_of(card->ptll)));
}

static void rank(Ranking *ranking, unsigned set, const CardLimits *pt, const CardLimits *sums,
                 bool is_either) {
    Ranking wanted = {.set = set, .is_either = is_either && leg_count(set) > 1};
    bool is_needed = false;
    for (int k = 0; k < CUT_RANKS; k++) {
        bool exists = k < leg_count(set);
        wanted.pt[k] = exists ? interval_of(pt[k]) : at_least(0);
        wanted.sum[k] = exists && sums ? interval_of(sums[k]) : at_least(0);
        is_needed |= can_cut(wanted.pt[k]) || can_cut(wanted.sum[k]);
    }
    if (is_needed)
        *ranking = wanted;
}

/* These heed no exemption. */
static void cut_classes(Cuts *cuts, const RunCard *card, const LegClasses *classes) {
    unsigned jets = classes->of[CLASS_JET], leptons = classes->of[CLASS_LEPTON];
    REQUIRE(cuts->pt2, classes->neutrinos, squared(interval_of(card->misset)));
    REQUIRE(cuts->mass2, leptons | classes->neutrinos, squared(interval_of(card->mmnl)));
    REQUIRE(cuts->hardest2, classes->heavy, squared(at_least(card->ptheavy)));
    for (int kind = 0; kind < CLASS_COUNT; kind++)
        REQUIRE(cuts->hardest2, classes->of[kind], squared(at_least(card->xpt[kind])));
    REQUIRE(cuts->pt_sum, jets, interval_of(card->htj));
    REQUIRE(cuts->pt_sum, jets | classes->of[CLASS_BOTTOM], interval_of(card->iht));
    rank(&cuts->rankings[0], jets, card->ptj, card->ht, card->cutuse != 0);
    rank(&cuts->rankings[1], leptons, card->ptl, NULL, false);
    if (leg_count(jets) >= 2 && (card->xetamin > 0 || card->deltaeta > 0))
        cuts->forward = (ForwardJets){exp(2 * card->xetamin), exp(2 * card->deltaeta), jets};
}

/* MadEvent holds the nearest lepton or photon to the profile at distance 0, which allows nothing
 * unless the profile is flat. */
static void isolate_photons(Cuts *cuts, const RunCard *card, const LegClasses *classes) {
    unsigned photons = classes->of[CLASS_PHOTON];
    if (card->ptgmin == 0 || !photons)
        return;
    for (unsigned rest = photons; rest; rest &= rest - 1)
        REQUIRE(cuts->pt2, rest & -rest, squared(at_least(card->ptgmin)));
    if (card->r0gamma > 0)
        cuts->isolation =
            (Isolation){.cone = circle_of(card->r0gamma),
                        .fractions = {card->epsgamma, card->xn == 0 ? card->epsgamma : 0},
                        .exponent = fabs(card->xn),
                        .partners = {classes->of[CLASS_JET],
                                     card->isoem ? photons | classes->of[CLASS_LEPTON] : 0},
                        .photons = photons};
}

const double *unmet_cut(const RunCard *card, const Outline *outline) {
    LegClasses classes = leg_classes(card, outline);
    unsigned jets = classes.of[CLASS_JET], leptons = classes.of[CLASS_LEPTON];
    for (int k = 0; k < CUT_RANKS; k++) {
        if (card->ptj[k].min > 0 && leg_count(jets) <= k)
            return &card->ptj[k].min;
        if (card->ptl[k].min > 0 && leg_count(leptons) <= k)
            return &card->ptl[k].min;
    }
    if (card->htj.min > 0 && !jets)
        return &card->htj.min;
    if (card->iht.min > 0 && !(jets | classes.of[CLASS_BOTTOM]))
        return &card->iht.min;
    return card->mmnl.min > 0 && !(leptons | classes.neutrinos) ? &card->mmnl.min : NULL;
}

void cuts_compile(Cuts *cuts, const RunCard *card, const Outline *outline) {
    const amplane_subprocess *subprocess = &outline->subprocess;
    CutSource source = {card, subprocess->pdg, leg_classes(card, outline)};
    memset(cuts, 0, sizeof *cuts);
    cuts->final_set = final_set(outline_kinematics(outline));
    cuts->is_closed = unmet_cut(card, outline) != NULL;
    cuts->merged_set = card->xqcut > 0 ? source.classes.of[CLASS_JET] : 0;
    cuts->merging_scale = cuts->merged_set ? card->xqcut : 0;
    for (int leg = subprocess->initial_legs; leg < subprocess->legs; leg++) {
        cuts->masses[leg] = fabs(subprocess->masses[leg]);
        cut_leg(cuts, &source, leg);
        for (int other = subprocess->initial_legs; other < leg; other++)
            cut_pair(cuts, &source, other, leg);
    }
    cut_classes(cuts, card, &source.classes);
    isolate_photons(cuts, card, &source.classes);
    if (subprocess->initial_legs == 2)
        REQUIRE(cuts->mass2, cuts->final_set, squared(at_least(card->dsqrt_shat)));
    FOR_EACH (line, outline->propagators)
        if (line->is_required && line->width > 0) {
            double reach = card->bwcutoff * line->width;
            CardLimits window = {line->mass - reach, line->mass + reach};
            REQUIRE(cuts->mass2, line->legs, squared(interval_of(window)));
        }
}
