/* The propagators tell which limits are suspect, and the plain cuts clear most of those. The rest
 * are probed, since a propagator's couplings may be zero, or its vertices may cancel its pole. */
#include "generator/run/divergence.h"

#include "generator/run/classes.h"
#include "generator/run/entries.h"
#include "generator/run/probe.h"
#include "text/text.h"

typedef struct {
    Arena *arena;
    const Cuts *cuts;
    const Outline *outline;
    const RunCard *card;
    ARRAY(SingularLimit) suspects;
} SuspectSearch;

static const char *particle_name(const Outline *outline, int32_t pdg) {
    amplane_particle particle = {.size = sizeof particle};
    return amplane_model_find_particle(outline->model, pdg, &particle, NULL) ? "?" : particle.name;
}

/* "g (leg 3) and u (leg 4)" */
static const char *name_legs(const SuspectSearch *search, unsigned set) {
    Text text = {0};
    for (; set; set &= set - 1) {
        int leg = first_leg(set);
        text_format(search->arena, &text, "%s%s (leg %d)",
                    !text.count          ? ""
                    : leg_count(set) > 1 ? ", "
                                         : " and ",
                    particle_name(search->outline, search->outline->subprocess.pdg[leg]), leg + 1);
    }
    return text.items;
}

static const char *missing_cut(const SuspectSearch *search, SingularLimit limit) {
    Arena *arena = search->arena;
    const RunCard *card = search->card;
    LegClasses classes = leg_classes(card, search->outline);
    unsigned classless = limit.set;
    for (int kind = 0; kind < CLASS_COUNT; kind++)
        classless &= ~classes.of[kind];
    const char *also = limit.set & classes.spared ? ", and cut_decays to True" : "";
    if (limit.kind != LIMIT_COLLINEAR) {
        if (limit.set == classless || limit.set & classes.exempt & ~classes.spared)
            return arena_format(arena, "set pt_min_pdg above 0%s", also);
        LegClass kind = class_of(&classes, first_leg(limit.set & ~classless));
        return arena_format(arena, "set %s above 0%s", run_entry_name(card, &card->pt[kind].min),
                            also);
    }
    if (classless)
        return arena_format(arena, "set mxx_min_pdg above 0%s, or give them masses", also);
    LegClass a = class_of(&classes, first_leg(limit.set));
    LegClass b = class_of(&classes, first_leg(limit.set & (limit.set - 1)));
    const char *distance = run_entry_name(card, a < b ? &card->dr[a][b].min : &card->dr[b][a].min);
    if (a == b)
        distance =
            arena_format(arena, "%s or %s", distance, run_entry_name(card, &card->mm[a].min));
    return arena_format(arena, "set %s above 0%s", distance, also);
}

static _Noreturn void report_pole(const SuspectSearch *search, const amplane_propagator *line) {
    fail(
        AMPLANE_ERROR_INPUT,
        "%s diverges: %s has no width, and can be on its mass shell in %s; give it a width, or cut "
        "that mass away from %g GeV",
        search->outline->subprocess.name, particle_name(search->outline, line->pdg),
        name_legs(search, line->legs), line->mass);
}

static _Noreturn void report_limit(const SuspectSearch *search, SingularLimit limit) {
    const char *state = limit.kind == LIMIT_SOFT   ? "soft"
                        : limit.kind == LIMIT_BEAM ? "collinear to a beam"
                                                   : "collinear";
    fail(AMPLANE_ERROR_INPUT, "%s diverges where %s %s %s; %s", search->outline->subprocess.name,
         name_legs(search, limit.set), leg_count(limit.set) > 1 ? "are" : "is", state,
         missing_cut(search, limit));
}

static void check_pole(const SuspectSearch *search, const amplane_propagator *line) {
    const RunCard *card = search->card;
    if (line->legs == search->cuts->final_set && !card->lpp[0] && !card->lpp[1])
        return;
    Interval range = cuts_mass(search->cuts, line->legs);
    SingularLimit limit = {.kind = LIMIT_POLE, .set = line->legs, .mass = line->mass};
    if (range.least < line->mass && line->mass < range.most &&
        (line->is_required ||
         diverges_in(search->arena, limit, search->cuts, search->outline, card)))
        report_pole(search, line);
}

static bool cannot_be_soft(const Cuts *cuts, int leg) {
    for (unsigned rest = cuts->final_set & ~(1u << leg); rest; rest &= rest - 1)
        if (cuts_mass(cuts, 1u << leg | (rest & -rest)).least > cuts->masses[first_leg(rest)])
            return true;
    return cuts_least_energy(cuts, leg) > 0;
}

/* Whether a cut on one of the legs, or on their mass, keeps them from the limit. */
static bool is_cut_off(const Cuts *cuts, SingularLimit limit) {
    if (!(limit.set & ~cuts->merged_set))
        return true;
    for (unsigned rest = limit.set; rest; rest &= rest - 1) {
        int leg = first_leg(rest);
        if (limit.kind == LIMIT_SOFT && cannot_be_soft(cuts, leg))
            return true;
        if (limit.kind == LIMIT_BEAM &&
            (cuts_pt(cuts, leg).least > 0 ||
             (cuts->masses[leg] == 0 && cuts_largest_rapidity(cuts, leg) < INFINITY)))
            return true;
    }
    if (limit.kind == LIMIT_COLLINEAR) {
        FOR_EACH (separation, cuts->separations)
            if (!separation->is_inside &&
                limit.set >> separation->legs[0] & limit.set >> separation->legs[1] & 1)
                return true;
        const Isolation *isolation = &cuts->isolation;
        if (isolation->exponent > 0 && limit.set & isolation->photons &&
            limit.set & (isolation->partners[0] | (isolation->partners[1] & ~isolation->photons)))
            return true;
    }
    return leg_count(limit.set) > 1 && cuts_mass(cuts, limit.set).least > 0;
}

static void suspect(SuspectSearch *search, SingularKind kind, unsigned set, int beam) {
    FOR_EACH (other, search->suspects)
        if (other->kind == kind && other->set == set && other->beam == beam)
            return;
    APPEND(search->arena, search->suspects, (SingularLimit){kind, set, beam, 0});
}

/* `side` holds the legs at one end of the line. */
static void suspect_side(SuspectSearch *search, const amplane_propagator *line, unsigned side) {
    const amplane_subprocess *subprocess = &search->outline->subprocess;
    unsigned all = search->cuts->final_set, final = side & all, initial = side & ~all, massless = 0;
    for (int leg = 0; leg < subprocess->legs; leg++)
        massless |= subprocess->masses[leg] == 0 ? 1u << leg : 0;

    for (unsigned rest = final & massless; rest && leg_count(side) == 2; rest &= rest - 1)
        if (line->mass == fabs(subprocess->masses[first_leg(side ^ (rest & -rest))]))
            suspect(search, LIMIT_SOFT, rest & -rest, 0);
    if (line->mass != 0 || !final)
        return;
    if (!initial && !(side & ~massless) && side != all) {
        suspect(search, LIMIT_SOFT, side, 0);
        suspect(search, LIMIT_COLLINEAR, side, 0);
    }
    if (subprocess->initial_legs != 2 || leg_count(initial) != 1 || final == all)
        return;
    /* Massive legs reach t = 0 in elastic scattering alone. */
    int beam = first_leg(initial);
    bool is_elastic =
        subprocess->legs == 4 &&
        fabs(subprocess->masses[beam]) == search->cuts->masses[first_leg(final)] &&
        fabs(subprocess->masses[!beam]) == search->cuts->masses[first_leg(all ^ final)];
    if (is_elastic || !(side & ~massless))
        suspect(search, LIMIT_BEAM, final, beam);
}

void check_finite(Arena *arena, const Cuts *cuts, const Outline *outline, const RunCard *card) {
    if (cuts->is_closed)
        return;
    SuspectSearch search = {arena, cuts, outline, card, {0}};
    unsigned every_leg = (1u << outline->subprocess.legs) - 1;
    FOR_EACH (line, outline->propagators) {
        if (line->is_s_channel && line->mass > 0 && line->width == 0)
            check_pole(&search, line);
        suspect_side(&search, line, line->legs);
        suspect_side(&search, line, line->legs ^ every_leg);
    }
    if ((card->lpp[0] || card->lpp[1]) && cuts_mass(cuts, cuts->final_set).least == 0)
        suspect(&search, LIMIT_SOFT, cuts->final_set, 0);
    FOR_EACH (limit, search.suspects)
        if (!is_cut_off(cuts, *limit) && diverges_in(arena, *limit, cuts, outline, card))
            report_limit(&search, *limit);
}
