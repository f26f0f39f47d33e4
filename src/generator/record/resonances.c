#include "generator/record/resonances.h"

#include "generator/record/flows.h"
#include "generator/record/trees.h"

#include <string.h>

/* A propagator. */
typedef struct {
    unsigned legs;
    int32_t pdg, colour;
    double mass, width;
    double window; /* how far from the pole it is shown: 0 for never, INFINITY for always */
} Carrier;

typedef struct {
    uint16_t sides[2]; /* numbers of junctions */
} Fork;

/* A set of legs that some tree joins. It has no carriers if it is a leg, the root, or part of a
 * contact vertex. */
typedef struct {
    unsigned legs;
    ARRAY(Carrier) carriers;
    ARRAY(Fork) forks;
} Junction;

struct ResonanceTable {
    int legs, initial_legs;
    ARRAY(Carrier) required, optional;
    ARRAY(Junction) junctions; /* each after its parts; none unless something is optional */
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

static Carrier carrier_of(const Outline *outline, const amplane_propagator *propagator,
                          double bwcutoff) {
    Carrier carrier = {.legs = propagator->legs,
                       .pdg = propagator->pdg,
                       .colour = colour_of_particle(outline->model, propagator->pdg),
                       .mass = propagator->mass,
                       .width = propagator->width};
    if (propagator->is_required)
        carrier.window = INFINITY;
    else if (propagator->is_s_channel && 10 * carrier.width < carrier.mass &&
             !continues(outline, propagator))
        carrier.window = bwcutoff * carrier.width;
    return carrier;
}

typedef struct {
    Arena *arena;
    ResonanceTable *table;
    const Outline *outline;
    double bwcutoff;
    Forest forest;
    uint16_t numbers[LEG_SETS]; /* of each set's junction, from 1 */
} JunctionMaker;

static uint16_t junction_of(JunctionMaker *maker, unsigned set) {
    if (!maker->numbers[set]) {
        Junction junction = {.legs = set};
        for (int k = 0; k < maker->forest.count; k++) {
            unsigned part = maker->forest.sets[k];
            if (!is_first_branch(&maker->forest, set, part))
                continue;
            Fork fork = {{junction_of(maker, part)}};
            fork.sides[1] = junction_of(maker, set ^ part);
            APPEND(maker->arena, junction.forks, fork);
        }
        FOR_EACH (propagator, maker->outline->propagators)
            if (propagator->legs == set)
                APPEND(maker->arena, junction.carriers,
                       carrier_of(maker->outline, propagator, maker->bwcutoff));
        APPEND(maker->arena, maker->table->junctions, junction);
        maker->numbers[set] = (uint16_t)maker->table->junctions.count;
    }
    return (uint16_t)(maker->numbers[set] - 1);
}

const ResonanceTable *resonance_table(Arena *arena, const Outline *outline, double bwcutoff) {
    ResonanceTable *table = NEW(arena, ResonanceTable, 1);
    table->legs = outline->subprocess.legs;
    table->initial_legs = outline->subprocess.initial_legs;
    JunctionMaker maker = {
        .arena = arena, .table = table, .outline = outline, .bwcutoff = bwcutoff};
    unsigned root = forest_begin(&maker.forest, table->legs);
    FOR_EACH (propagator, outline->propagators) {
        Carrier carrier = carrier_of(outline, propagator, bwcutoff);
        if (propagator->is_required)
            APPEND(arena, table->required, carrier);
        else if (carrier.window > 0)
            APPEND(arena, table->optional, carrier);
        forest_add(&maker.forest, propagator->legs);
    }
    if (table->optional.count > 0)
        junction_of(&maker, root);
    return table;
}

/* --- One event --- */

typedef struct {
    const ResonanceTable *table;
    const double (*momenta)[4];
    ColourLines lines;
    double random; /* in [0, 1); each choice leaves it uniform again */
    int count;
    const Carrier *shown[KINEMATICS_MAX_LEGS];
} TreeDraw;

static double virtuality(const TreeDraw *draw, unsigned set) {
    Momentum sum = {0};
    for (; set; set &= set - 1) {
        int leg = __builtin_ctz(set);
        double sign = leg < draw->table->initial_legs ? -1 : 1;
        for (int mu = 0; mu < 4; mu++)
            sum[mu] += sign * draw->momenta[leg][mu];
    }
    return dot4(sum, sum);
}

static double offset_from_pole(const TreeDraw *draw, const Carrier *carrier) {
    return fabs(sqrt(fabs(virtuality(draw, carrier->legs))) - carrier->mass);
}

static bool can_be_shown(const TreeDraw *draw, const Carrier *carrier) {
    return offset_from_pole(draw, carrier) < carrier->window &&
           colour_of_set(&draw->lines, carrier->legs) == carrier->colour;
}

static double carrier_weight(const Carrier *carrier, double square, int colour) {
    static const double least = 1e-30; /* keeps a tree's product finite on a pole without width */
    double real = square - carrier->mass * carrier->mass,
           imaginary = carrier->mass * carrier->width;
    return colour == carrier->colour ? 1 / (real * real + imaginary * imaginary + least) : 0;
}

static double carriers_weight(const Junction *junction, double square, int colour) {
    double sum = 0;
    FOR_EACH (carrier, junction->carriers)
        sum += carrier_weight(carrier, square, colour);
    return sum;
}

static double forks_weight(const Junction *junction, const double *sums) {
    double sum = junction->forks.count == 0;
    FOR_EACH (fork, junction->forks)
        sum += sums[fork->sides[0]] * sums[fork->sides[1]];
    return sum;
}

/* sums[k] becomes the weight of all trees from junction k on. */
static void weigh_trees(const TreeDraw *draw, double *sums) {
    double *sum = sums;
    FOR_EACH (junction, draw->table->junctions) {
        *sum = forks_weight(junction, sums);
        if (*sum > 0 && junction->carriers.count > 0)
            *sum *= carriers_weight(junction, virtuality(draw, junction->legs),
                                    colour_of_set(&draw->lines, junction->legs));
        sum++;
    }
}

/* Offers the next of some alternatives, which together with it have the weight `rest`. */
static bool is_drawn(TreeDraw *draw, double weight, double *rest) {
    double share = weight / *rest;
    if (weight > 0 && !(draw->random >= share && share < 1)) {
        draw->random /= share;
        return true;
    }
    if (weight > 0)
        draw->random = (draw->random - share) / (1 - share);
    *rest -= weight;
    return false;
}

/* Those that hold it have come before. */
static void show_optional(TreeDraw *draw, const Carrier *carrier) {
    for (int k = 0; k < draw->count; k++) {
        const Carrier *outer = draw->shown[k];
        if (outer->pdg != carrier->pdg || !(outer->legs & carrier->legs))
            continue;
        if (offset_from_pole(draw, carrier) < offset_from_pole(draw, outer))
            draw->shown[k] = carrier;
        return;
    }
    draw->shown[draw->count++] = carrier;
}

static void draw_tree(TreeDraw *draw, const double *sums, size_t number) {
    const Junction *junction = &draw->table->junctions.items[number];
    double square = virtuality(draw, junction->legs);
    int colour = colour_of_set(&draw->lines, junction->legs);
    double rest = carriers_weight(junction, square, colour);
    FOR_EACH (carrier, junction->carriers)
        if (is_drawn(draw, carrier_weight(carrier, square, colour), &rest)) {
            if (isfinite(carrier->window) && can_be_shown(draw, carrier))
                show_optional(draw, carrier);
            break;
        }
    rest = forks_weight(junction, sums);
    FOR_EACH (fork, junction->forks)
        if (is_drawn(draw, sums[fork->sides[0]] * sums[fork->sides[1]], &rest)) {
            draw_tree(draw, sums, fork->sides[0]);
            draw_tree(draw, sums, fork->sides[1]);
            break;
        }
}

static bool has_choice(const TreeDraw *draw) {
    FOR_EACH (carrier, draw->table->optional)
        if (can_be_shown(draw, carrier))
            return true;
    return false;
}

/* By first leg, and the larger first: so each comes before those that it holds. */
static bool precedes(unsigned a, unsigned b) {
    return (a & -a) != (b & -b) ? (a & -a) < (b & -b) : a > b;
}

void resonances_choose(const ResonanceTable *table, const double (*momenta)[4],
                       const int32_t (*colour_tags)[2], uint64_t random_bits,
                       int32_t pdg[AMPLANE_MAX_RESONANCES], uint32_t legs[AMPLANE_MAX_RESONANCES]) {
    memset(pdg, 0, AMPLANE_MAX_RESONANCES * sizeof *pdg);
    memset(legs, 0, AMPLANE_MAX_RESONANCES * sizeof *legs);
    if (table->required.count + table->optional.count == 0)
        return;
    TreeDraw draw = {.table = table,
                     .momenta = momenta,
                     .lines = colour_lines(colour_tags, table->legs, table->initial_legs),
                     .random = (double)(random_bits >> 11) * 0x1p-53};
    if (has_choice(&draw)) {
        double sums[LEG_SETS / 2];
        weigh_trees(&draw, sums);
        draw_tree(&draw, sums, table->junctions.count - 1);
    }
    FOR_EACH (carrier, table->required)
        if (colour_of_set(&draw.lines, carrier->legs) == carrier->colour)
            draw.shown[draw.count++] = carrier;

    for (int k = 0; k < draw.count; k++) {
        int place = 0;
        for (int other = 0; other < draw.count; other++)
            place += precedes(draw.shown[other]->legs, draw.shown[k]->legs);
        pdg[place] = draw.shown[k]->pdg;
        legs[place] = draw.shown[k]->legs;
    }
}
