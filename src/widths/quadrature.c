#include "widths/quadrature.h"

#include <string.h>

enum { MOST_NODES = 32, MOST_TREES = 15 };

/* A point's numbers, each from 0 to 1. The first split is along z, and the second in the xz plane.
 */
enum { OUTER_MASS, OUTER_POLAR, INNER_MASS, INNER_POLAR, INNER_AZIMUTH, VARIABLES };

static const int node_counts[AMPLANE_MAX_BODIES + 1][VARIABLES] = {
    [2] = {1, 1, 1, 1, 1}, [3] = {32, 12, 1, 1, 1}, [4] = {12, 4, 10, 4, 4}};

typedef struct {
    double nodes[MOST_NODES], weights[MOST_NODES];
} NodeRule;

/* Two-body splits. The parent gives `outer` and the rest, and `inner` is a pair in one of those. A
 * decay to fewer bodies leaves them empty. */
typedef struct {
    unsigned outer, inner;
} SplitTree;

/* Newton's method for the zeros of the Legendre polynomial. */
static NodeRule gauss_rule(int count) {
    NodeRule rule = {0};
    for (int k = 0; k < count; k++) {
        double x = cos(M_PI * (k + 0.75) / (count + 0.5)), slope = 1;
        for (int step = 0; step < 6; step++) {
            double value = 1, lower = 0;
            for (int n = 1; n <= count; n++) {
                const double next = ((2 * n - 1) * x * value - (n - 1) * lower) / n;
                lower = value;
                value = next;
            }
            slope = count * (x * value - lower) / (x * x - 1);
            x -= value / slope;
        }
        rule.nodes[k] = (1 + x) / 2;
        rule.weights[k] = 1 / ((1 - x * x) * slope * slope);
    }
    return rule;
}

static NodeRule periodic_rule(int count) {
    NodeRule rule = {0};
    for (int k = 0; k < count; k++) {
        rule.nodes[k] = (k + 0.25) / count;
        rule.weights[k] = 1.0 / count;
    }
    return rule;
}

static unsigned all_products(const DecaySpace *space) {
    return (1u << space->bodies) - 1;
}

static double least_mass(const DecaySpace *space, unsigned set) {
    double sum = 0;
    for (int k = 0; k < space->bodies; k++)
        sum += set >> k & 1 ? space->masses[k] : 0;
    return sum;
}

static double most_mass(const DecaySpace *space, unsigned set) {
    return space->mass - least_mass(space, ~set);
}

static double square_gap(double above, double below) {
    return (above - below) * (above + below);
}

/* The size of a propagator's denominator at this mass. */
static double distance(VirtualPole pole, double mass) {
    return pole.mass > 0 ? hypot(square_gap(pole.mass, mass), pole.mass * pole.width) : INFINITY;
}

void space_add_pole(DecaySpace *space, unsigned set, VirtualPole pole) {
    const double most = most_mass(space, set);
    if (distance(pole, most) < distance(space->poles[set], most))
        space->poles[set] = pole;
}

static bool has_near_pole(const DecaySpace *space, unsigned set) {
    const double most = most_mass(space, set);
    return distance(space->poles[set], most) < square_gap(most, least_mass(space, set));
}

static int list_trees(const DecaySpace *space, SplitTree *trees) {
    const unsigned all = all_products(space);
    int count = 0;
    for (unsigned outer = 1; outer < all; outer++) {
        const int size = __builtin_popcount(outer);
        if (space->bodies == 3 && size == 2)
            trees[count++] = (SplitTree){outer, 0};
        for (unsigned inner = 1; space->bodies == 4 && inner < all; inner++)
            if (__builtin_popcount(inner) == 2 &&
                (size == 3 ? !(inner & ~outer) : inner == (all ^ outer) && outer < inner))
                trees[count++] = (SplitTree){outer, inner};
    }
    return count;
}

/* Those that follow two near poles, then one for each that is left; or else the last,
 * which joins the lightest products. */
static int choose_trees(const DecaySpace *space, SplitTree *chosen) {
    SplitTree trees[MOST_TREES] = {0};
    const int tree_count = list_trees(space, trees);
    bool is_left[COUNT_OF(space->poles)] = {0};
    for (unsigned set = 1; set < all_products(space); set++)
        is_left[set] = has_near_pole(space, set);
    int count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (const SplitTree *tree = trees; tree < trees + tree_count; tree++)
            if (pass == 0 ? has_near_pole(space, tree->outer) && has_near_pole(space, tree->inner)
                          : is_left[tree->outer] || is_left[tree->inner]) {
                chosen[count++] = *tree;
                is_left[tree->outer] = is_left[tree->inner] = false;
            }
    if (count == 0)
        chosen[count++] = trees[tree_count ? tree_count - 1 : 0];
    return count;
}

/* A set's mass, evenly in the logarithm of the distance from its pole. The sine turns the square
 * roots at both ends into smooth functions. Multiplies `weight` by ds / 2π. */
static double draw_mass(const DecaySpace *space, unsigned set, double most, double u,
                        double *weight) {
    const double least = least_mass(space, set), range = square_gap(most, least);
    const double gap = fmin(distance(space->poles[set], most), 1e3 * range);
    const double span = log1p(range / gap), from_top = gap * expm1(span * pow(sin(M_PI_2 * u), 2));
    *weight *= (gap + from_top) * span * sin(M_PI * u) / 4;
    return sqrt(least * least + (range - from_top));
}

/* The momenta and masses of a tree's sets. */
typedef struct {
    Momentum momenta[1 << AMPLANE_MAX_BODIES];
    double masses[1 << AMPLANE_MAX_BODIES];
} SetMomenta;

/* Splits `whole` into `part` and the rest. Returns their Φ2. */
static double split_set(SetMomenta *sets, unsigned whole, unsigned part, double polar,
                        double azimuth) {
    const double m = sets->masses[whole], a = sets->masses[part], b = sets->masses[whole ^ part];
    const double p = sqrt(fmax(square_gap(m, a + b) * square_gap(m, a - b), 0)) / (2 * m);
    const double z = p * (2 * polar - 1), across = 2 * p * sqrt(polar * (1 - polar));
    const double x = across * cos(2 * M_PI * azimuth), y = across * sin(2 * M_PI * azimuth);
    Momentum pair[2] = {{hypot(p, a), x, y, z}, {hypot(p, b), -x, -y, -z}};
    boost_from_rest(sets->momenta[whole], 2, pair);
    memcpy(sets->momenta[part], pair[0], sizeof(Momentum));
    memcpy(sets->momenta[whole ^ part], pair[1], sizeof(Momentum));
    return p / (4 * M_PI * m);
}

static unsigned first_of(unsigned set) {
    return set & -set;
}

/* Returns dΦ over the volume of the numbers. */
static double make_point(const DecaySpace *space, SplitTree tree, const double *u,
                         Momentum *momenta) {
    const unsigned all = all_products(space), outer = tree.outer, inner = tree.inner;
    const bool is_chain = outer & inner;
    SetMomenta sets = {0};
    sets.masses[all] = sets.momenta[all][0] = space->mass;
    for (int k = 0; k < space->bodies; k++)
        sets.masses[1 << k] = space->masses[k];

    double weight = 1;
    if (outer)
        sets.masses[outer] =
            draw_mass(space, outer, most_mass(space, outer), u[OUTER_MASS], &weight);
    if (inner)
        sets.masses[inner] = draw_mass(space, inner,
                                       is_chain ? sets.masses[outer] - sets.masses[outer ^ inner]
                                                : space->mass - sets.masses[outer],
                                       u[INNER_MASS], &weight);
    weight *= split_set(&sets, all, outer ? outer : 1, 1, 0);
    if (outer)
        weight *= split_set(&sets, outer, is_chain ? inner : first_of(outer), u[OUTER_POLAR], 0);
    if (inner)
        weight *= split_set(&sets, inner, first_of(inner), u[INNER_POLAR], u[INNER_AZIMUTH]);

    memcpy(momenta[0], sets.momenta[all], sizeof(Momentum));
    for (int k = 0; k < space->bodies; k++)
        memcpy(momenta[1 + k], sets.momenta[1 << k], sizeof(Momentum));
    return weight;
}

/* The square of a set's propagator, with a mean of 1. */
static double peak_of(const DecaySpace *space, unsigned set, Momentum *products) {
    if (!has_near_pole(space, set))
        return 1;
    Momentum sum;
    add_up_set(set, products, sum);
    const double most = most_mass(space, set), gap = distance(space->poles[set], most);
    return gap * (gap + square_gap(most, least_mass(space, set))) /
           pow(gap + fmax(square_gap(most, mass_of(sum)), 0), 2);
}

/* The trees share the integrand by their peaks. */
static double share_of(const DecaySpace *space, const SplitTree *trees, int count, int own,
                       Momentum *products) {
    double peaks[MOST_TREES] = {0}, sum = 0;
    for (int k = 0; k < count; k++)
        sum += peaks[k] =
            peak_of(space, trees[k].outer, products) * peak_of(space, trees[k].inner, products);
    return peaks[own] / sum;
}

Quadrature quadrature_create(Arena *arena, const DecaySpace *space, bool is_rough) {
    int counts[VARIABLES];
    const size_t legs = 1 + (size_t)space->bodies;
    SplitTree trees[MOST_TREES];
    const int tree_count = choose_trees(space, trees);
    NodeRule rules[VARIABLES];
    Quadrature result = {.count = (size_t)tree_count};
    for (int v = 0; v < VARIABLES; v++) {
        counts[v] = (node_counts[space->bodies][v] + is_rough) / (1 + is_rough);
        rules[v] = v == INNER_AZIMUTH ? periodic_rule(counts[v]) : gauss_rule(counts[v]);
        result.count *= (size_t)counts[v];
    }
    result.momenta = NEW(arena, Momentum, result.count * legs);
    result.weights = NEW(arena, double, result.count);
    for (size_t point = 0; point < result.count; point++) {
        double u[VARIABLES], weight = 1;
        int rest = (int)point;
        for (int v = 0; v < VARIABLES; rest /= counts[v++]) {
            u[v] = rules[v].nodes[rest % counts[v]];
            weight *= rules[v].weights[rest % counts[v]];
        }
        Momentum *momenta = result.momenta + point * legs;
        weight *= make_point(space, trees[rest], u, momenta);
        result.weights[point] = weight * share_of(space, trees, tree_count, rest, momenta + 1);
    }
    return result;
}
