#include "generator/record/tree_draw.h"

#include "generator/record/trees.h"

typedef struct {
    uint16_t sides[2]; /* numbers of junctions */
} Fork;

/* A set of legs that some tree joins. It has no carriers if it is a leg, the root, or part of a
 * contact vertex. */
struct Junction {
    unsigned legs;
    Carriers carriers;
    ARRAY(Fork) forks;
};

typedef struct {
    Arena *arena;
    Carriers carriers;
    Forest forest;
    ARRAY(Junction) junctions;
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
        FOR_EACH (carrier, maker->carriers)
            if (carrier->legs == set)
                APPEND(maker->arena, junction.carriers, *carrier);
        APPEND(maker->arena, maker->junctions, junction);
        maker->numbers[set] = (uint16_t)maker->junctions.count;
    }
    return (uint16_t)(maker->numbers[set] - 1);
}

TreeTable tree_table(Arena *arena, const amplane_subprocess *subprocess, Carriers carriers) {
    JunctionMaker maker = {.arena = arena, .carriers = carriers};
    unsigned root = forest_begin(&maker.forest, subprocess->legs);
    FOR_EACH (carrier, carriers)
        forest_add(&maker.forest, carrier->legs);
    junction_of(&maker, root);
    return (TreeTable){subprocess->initial_legs, maker.junctions.items, maker.junctions.count};
}

typedef struct {
    const TreeTable *table;
    const double (*momenta)[4];
    const ColourLines *lines;
    const double *sums; /* the weight of all trees from each junction on */
    double random;      /* in [0, 1); each choice leaves it uniform again */
    DrawnTree tree;
} TreeWalk;

/* What passes through a junction. */
typedef struct {
    double square;
    OpenLines open;
    bool is_any_colour;
} Passage;

static Passage passage_at(const TreeWalk *walk, const Junction *junction) {
    Momentum sum = {0};
    for (unsigned set = junction->legs; set; set &= set - 1) {
        int leg = __builtin_ctz(set);
        double sign = leg < walk->table->initial_legs ? -1 : 1;
        for (int mu = 0; mu < 4; mu++)
            sum[mu] += sign * walk->momenta[leg][mu];
    }
    return (Passage){dot4(sum, sum),
                     walk->lines ? lines_leaving_legs(walk->lines, junction->legs)
                                 : (OpenLines){{0}},
                     !walk->lines};
}

static double carrier_weight(const Carrier *carrier, Passage passage) {
    static const double least = 1e-30; /* keeps a tree's product finite on a pole without width */
    if (!passage.is_any_colour && !lines_fit(passage.open, carrier->colour))
        return 0;
    if (carrier->veto > 0 && fabs(sqrt(fabs(passage.square)) - carrier->mass) < carrier->veto)
        return 0;
    double real = passage.square - carrier->pole[0];
    return 1 / (real * real + carrier->pole[1] * carrier->pole[1] + least);
}

static double carriers_weight(const Junction *junction, Passage passage) {
    double sum = 0;
    FOR_EACH (carrier, junction->carriers)
        sum += carrier_weight(carrier, passage);
    return sum;
}

static double fork_weight(const TreeWalk *walk, const Fork *fork) {
    return walk->sums[fork->sides[0]] * walk->sums[fork->sides[1]];
}

static double forks_weight(const TreeWalk *walk, const Junction *junction) {
    double sum = junction->forks.count == 0;
    FOR_EACH (fork, junction->forks)
        sum += fork_weight(walk, fork);
    return sum;
}

/* Offers the next of some alternatives, which together with it have the weight `rest`. */
static bool is_drawn(TreeWalk *walk, double weight, double *rest) {
    if (weight == 0)
        return false;
    double share = weight / *rest;
    if (walk->random < share || share >= 1) {
        walk->random /= share;
        return true;
    }
    walk->random = (walk->random - share) / (1 - share);
    *rest -= weight;
    return false;
}

static void descend(TreeWalk *walk, size_t number) {
    const Junction *junction = &walk->table->junctions[number];
    Passage passage = passage_at(walk, junction);
    double rest = carriers_weight(junction, passage);
    FOR_EACH (carrier, junction->carriers)
        if (is_drawn(walk, carrier_weight(carrier, passage), &rest)) {
            walk->tree.carriers[walk->tree.count++] = carrier;
            break;
        }
    rest = forks_weight(walk, junction);
    FOR_EACH (fork, junction->forks)
        if (is_drawn(walk, fork_weight(walk, fork), &rest)) {
            descend(walk, fork->sides[0]);
            descend(walk, fork->sides[1]);
            break;
        }
}

DrawnTree tree_draw(const TreeTable *table, const double (*momenta)[4], const ColourLines *lines,
                    uint64_t random_bits) {
    double sums[LEG_SETS / 2];
    TreeWalk walk = {table, momenta, lines, sums, .random = (double)(random_bits >> 11) * 0x1p-53};
    for (size_t k = 0; k < table->count; k++) {
        const Junction *junction = &table->junctions[k];
        sums[k] = forks_weight(&walk, junction);
        if (sums[k] > 0 && junction->carriers.count > 0)
            sums[k] *= carriers_weight(junction, passage_at(&walk, junction));
    }
    descend(&walk, table->count - 1);
    return walk.tree;
}
