#include "generator/page/observables.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_RANKS = 4,
    MOST_SINGLES = 16,
    OF_ONE = 1 << QUANTITY_PT | 1 << QUANTITY_RAPIDITY,
    OF_MANY = OF_ONE | 1 << QUANTITY_MASS
};

typedef struct {
    Arena *arena;
    const Generation *generation;
    IntArray codes; /* of all final legs */
    LegChoices choices;
} ObservableSearch;

typedef bool CodeTest(const ObservableSearch *search, int pdg);

static bool is_jet(const ObservableSearch *search, int pdg) {
    return pdg == 21 || abs(pdg) <= search->generation->card->maxjetflavor;
}

static bool is_no_jet(const ObservableSearch *search, int pdg) {
    return !is_jet(search, pdg);
}

static bool is_neutrino(const ObservableSearch *search, int pdg) {
    (void)search;
    return abs(pdg) == 12 || abs(pdg) == 14 || abs(pdg) == 16;
}

static bool is_lepton(const ObservableSearch *search, int pdg) {
    (void)search;
    return abs(pdg) == 11 || abs(pdg) == 13 || abs(pdg) == 15;
}

static IntArray codes_with(const ObservableSearch *search, CodeTest *test) {
    IntArray codes = {0};
    FOR_EACH (code, search->codes)
        if (test(search, *code))
            APPEND(search->arena, codes, *code);
    return codes;
}

/* The most final legs with these codes that a subprocess has. */
static int most_with(const ObservableSearch *search, IntArray codes) {
    int most = 0;
    FOR_EACH (bundle, search->generation->bundles)
        FOR_EACH (member, bundle->flavours) {
            const amplane_subprocess *subprocess = &member->outline->subprocess;
            int count = 0;
            for (int leg = subprocess->initial_legs; leg < subprocess->legs; leg++)
                count += position_in(codes, subprocess->pdg[leg]) >= 0;
            most = count > most ? count : most;
        }
    return most;
}

static void add_ranked(ObservableSearch *search, const char *name, IntArray codes) {
    static const char *const ranks[MOST_RANKS] = {"hardest", "second", "third", "fourth"};
    int most = most_with(search, codes);
    for (int rank = 0; rank < most && rank < MOST_RANKS && search->choices.count < MOST_SINGLES;
         rank++)
        APPEND(
            search->arena, search->choices,
            (LegChoice){most > 1 ? arena_format(search->arena, "%s %s", ranks[rank], name) : name,
                        codes, rank, 1, 1, OF_ONE});
}

/* Charged leptons of one sign go together. */
static void add_particle(ObservableSearch *search, const int *code) {
    IntArray alike = {0};
    FOR_EACH (other, search->codes)
        if (other == code ||
            (is_lepton(search, *code) && is_lepton(search, *other) && (*code > 0) == (*other > 0)))
            APPEND(search->arena, alike, *other);
    amplane_particle particle = {.size = sizeof particle};
    amplane_model_find_particle(search->generation->model, *code, &particle, NULL);
    if (alike.items[0] == *code)
        add_ranked(search, alike.count == 1 ? particle.name : *code > 0 ? "l-" : "l+", alike);
}

static void add_system(ObservableSearch *search, const char *name, IntArray codes, int fewest,
                       int most, unsigned quantities) {
    if (most_with(search, codes) >= fewest)
        APPEND(search->arena, search->choices,
               (LegChoice){name, codes, 0, fewest, most, quantities});
}

LegChoices observables_choose(Arena *arena, const Generation *generation) {
    ObservableSearch search = {.arena = arena, .generation = generation};
    FOR_EACH (bundle, generation->bundles)
        FOR_EACH (member, bundle->flavours) {
            const amplane_subprocess *subprocess = &member->outline->subprocess;
            for (int leg = subprocess->initial_legs; leg < subprocess->legs; leg++)
                if (position_in(search.codes, subprocess->pdg[leg]) < 0)
                    APPEND(arena, search.codes, subprocess->pdg[leg]);
        }
    FOR_EACH (code, search.codes)
        if (!is_jet(&search, *code) && !is_neutrino(&search, *code))
            add_particle(&search, code);
    IntArray jets = codes_with(&search, is_jet), leptons = codes_with(&search, is_lepton);
    IntArray others = codes_with(&search, is_no_jet);
    add_ranked(&search, "jet", jets);

    /* A system is left out where it is the same as a larger one. */
    int all = KINEMATICS_MAX_LEGS, most_legs = most_with(&search, search.codes);
    add_system(&search, "neutrinos", codes_with(&search, is_neutrino), 1, all, 1 << QUANTITY_PT);
    if (most_legs > 2)
        add_system(&search, most_with(&search, leptons) > 2 ? "two hardest leptons" : "lepton pair",
                   leptons, 2, 2, OF_MANY);
    if (jets.count > 0 && (others.count > leptons.count || most_with(&search, leptons) > 2))
        add_system(&search, "all but the jets", others, 2, all, OF_MANY);
    if (most_legs > 2)
        add_system(&search, "two hardest jets", jets, 2, 2, OF_MANY);
    add_system(&search, "all final particles", search.codes, 2, all,
               OF_MANY & ~(1u << QUANTITY_PT));
    return search.choices;
}

static double transverse2(const Momentum p) {
    return p[1] * p[1] + p[2] * p[2];
}

RankedLegs rank_legs(const Record *record, int initial_legs) {
    RankedLegs ranked = {.record = record};
    for (int leg = initial_legs; leg < KINEMATICS_MAX_LEGS && record->pdg[leg]; leg++) {
        int place = ranked.count++;
        for (; place > 0 && transverse2(record->momenta[ranked.legs[place - 1]]) <
                                transverse2(record->momenta[leg]);
             place--)
            ranked.legs[place] = ranked.legs[place - 1];
        ranked.legs[place] = leg;
    }
    return ranked;
}

bool observables_measure(const LegChoice *choice, const RankedLegs *ranked,
                         double values[QUANTITY_COUNT]) {
    Momentum p = {0};
    int taken = -choice->skipped;
    for (int k = 0; k < ranked->count && taken < choice->most; k++) {
        int leg = ranked->legs[k];
        if (position_in(choice->codes, ranked->record->pdg[leg]) >= 0 && taken++ >= 0)
            for (int mu = 0; mu < 4; mu++)
                p[mu] += ranked->record->momenta[leg][mu];
    }
    if (taken < choice->fewest)
        return false;
    double plus = p[0] + p[3], minus = p[0] - p[3];
    values[QUANTITY_PT] = sqrt(transverse2(p));
    values[QUANTITY_RAPIDITY] = log(plus / minus) / 2;
    values[QUANTITY_MASS] = sqrt(fmax(plus * minus - transverse2(p), 0));
    return true;
}
