#include "generator/record/resonances.h"

#include "support/mix.h"

#include <string.h>

struct ResonanceTable {
    amplane_subprocess subprocess;
    Carriers all, required, optional;
    TreeTable trees; /* empty where no event needs a tree */
};

/* --- The table --- */

/* Whether it goes on as a final leg or as a resonance of the decay chain, or comes from that. */
static bool continues(const Outline *outline, const amplane_propagator *propagator) {
    for (int leg = 0; leg < outline->subprocess.legs; leg++)
        if (propagator->legs >> leg & 1 && outline->subprocess.pdg[leg] == propagator->pdg)
            return true;
    FOR_EACH (other, outline->propagators)
        if (other->is_required && other->pdg == propagator->pdg && other->legs & propagator->legs)
            return true;
    return false;
}

static bool is_in_every_tree(const Outline *outline, unsigned set) {
    FOR_EACH (other, outline->propagators)
        if (other->legs & set && other->legs & ~set && ~other->legs & set)
            return false;
    return true;
}

Carrier carrier_of(const Outline *outline, const amplane_propagator *propagator, double bwcutoff) {
    double mass = propagator->mass, width = propagator->width;
    Carrier carrier = {.legs = propagator->legs,
                       .pdg = propagator->pdg,
                       .colour = colour_of_particle(outline->model, propagator->pdg),
                       .pole = {mass * mass, mass * width},
                       .mass = mass,
                       .veto = propagator->veto};
    if (propagator->is_required) {
        carrier.window = INFINITY;
    } else if (propagator->is_s_channel && !continues(outline, propagator)) {
        /* A line that only one of two interfering diagrams has is not squared, and makes no
         * particle. It counts without its peak. */
        if (outline->subprocess.lacks_squares && !is_in_every_tree(outline, carrier.legs))
            carrier.pole[0] = -carrier.pole[0];
        else if (10 * width < mass && propagator->veto == 0)
            carrier.window = bwcutoff * width;
    }
    return carrier;
}

static bool flows_follow_trees(const ResonanceTable *table) {
    return table->subprocess.lacks_squares && table->subprocess.flow_count > 1;
}

const ResonanceTable *resonance_table(Arena *arena, const Outline *outline, double bwcutoff) {
    ResonanceTable *table = NEW(arena, ResonanceTable, 1);
    table->subprocess = outline->subprocess;
    FOR_EACH (propagator, outline->propagators) {
        Carrier carrier = carrier_of(outline, propagator, bwcutoff);
        APPEND(arena, table->all, carrier);
        if (propagator->is_required)
            APPEND(arena, table->required, carrier);
        else if (carrier.window > 0)
            APPEND(arena, table->optional, carrier);
    }
    if (table->optional.count > 0 || flows_follow_trees(table))
        table->trees = tree_table(arena, &table->subprocess, table->all);
    return table;
}

/* --- The flow --- */

static bool fits(const ColourLines *lines, const Carrier *carrier) {
    return colour_fits(lines, carrier->legs, carrier->colour);
}

static bool flow_fits(const amplane_subprocess *subprocess, int flow, const DrawnTree *tree) {
    const int32_t(*tags)[2] = (const int32_t(*)[2])subprocess->colour_tags;
    ColourLines lines = colour_lines(tags + (ptrdiff_t)flow * subprocess->legs, subprocess->legs,
                                     subprocess->initial_legs);
    for (int k = 0; k < tree->count; k++)
        if (!fits(&lines, tree->carriers[k]))
            return false;
    return true;
}

int flow_choose(const ResonanceTable *table, const double (*momenta)[4], int flow,
                uint64_t random_bits) {
    if (!flows_follow_trees(table))
        return flow;
    DrawnTree tree = tree_draw(&table->trees, momenta, NULL, random_bits);
    if (flow_fits(&table->subprocess, flow, &tree))
        return flow;
    uint64_t found = 0; /* the nth that fits takes the place with the chance 1/n */
    for (int other = 0; other < table->subprocess.flow_count; other++)
        if (flow_fits(&table->subprocess, other, &tree) &&
            mix(random_bits, (uint64_t)other) % ++found == 0)
            flow = other;
    return flow;
}

/* --- The resonances --- */

static double offset_from_pole(const double (*momenta)[4], const Carrier *carrier) {
    Momentum sum;
    add_up_set(carrier->legs, (Momentum *)momenta, sum);
    return fabs(mass_of(sum) - carrier->mass);
}

static bool has_choice(const ResonanceTable *table, const double (*momenta)[4]) {
    FOR_EACH (carrier, table->optional)
        if (offset_from_pole(momenta, carrier) < carrier->window)
            return true;
    return false;
}

/* Those that hold it have come before. */
static void offer(DrawnTree *shown, const double (*momenta)[4], const Carrier *carrier) {
    if (carrier->window == 0 || isinf(carrier->window))
        return;
    double offset = offset_from_pole(momenta, carrier);
    if (offset >= carrier->window)
        return;
    for (int k = 0; k < shown->count; k++) {
        const Carrier *outer = shown->carriers[k];
        if (outer->pdg == carrier->pdg && outer->legs & carrier->legs) {
            if (offset < offset_from_pole(momenta, outer))
                shown->carriers[k] = carrier;
            return;
        }
    }
    shown->carriers[shown->count++] = carrier;
}

/* By first leg, and the larger first: so each comes before those that it holds. */
static bool precedes(unsigned a, unsigned b) {
    return (a & -a) != (b & -b) ? (a & -a) < (b & -b) : a > b;
}

void resonances_choose(const ResonanceTable *table, const double (*momenta)[4],
                       const int32_t (*colour_tags)[2], const GivenTree *given,
                       uint64_t random_bits, int32_t pdg[AMPLANE_MAX_RESONANCES],
                       uint32_t legs[AMPLANE_MAX_RESONANCES]) {
    memset(pdg, 0, AMPLANE_MAX_RESONANCES * sizeof *pdg);
    memset(legs, 0, AMPLANE_MAX_RESONANCES * sizeof *legs);
    if (table->required.count + table->optional.count == 0)
        return;
    ColourLines lines =
        colour_lines(colour_tags, table->subprocess.legs, table->subprocess.initial_legs);
    DrawnTree shown = {0};
    for (int k = 0; given && k < given->count; k++)
        if (fits(&lines, &table->all.items[given->propagators[k]]))
            offer(&shown, momenta, &table->all.items[given->propagators[k]]);
    if (!given && has_choice(table, momenta)) {
        DrawnTree tree = tree_draw(&table->trees, momenta, &lines, random_bits);
        for (int k = 0; k < tree.count; k++)
            offer(&shown, momenta, tree.carriers[k]);
    }
    FOR_EACH (carrier, table->required)
        if (fits(&lines, carrier))
            shown.carriers[shown.count++] = carrier;

    for (int k = 0; k < shown.count; k++) {
        int place = 0;
        for (int other = 0; other < shown.count; other++)
            place += precedes(shown.carriers[other]->legs, shown.carriers[k]->legs);
        pdg[place] = shown.carriers[k]->pdg;
        legs[place] = shown.carriers[k]->legs;
    }
}
