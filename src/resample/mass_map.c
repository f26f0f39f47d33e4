#include "resample/mass_map.h"

#include <stdlib.h>

static int compare_nodes(const void *first, const void *second) {
    const MassNode *a = first, *b = second;
    const int difference = __builtin_popcount(b->legs) - __builtin_popcount(a->legs);
    return difference ? difference : (a->legs > b->legs) - (a->legs < b->legs);
}

static bool are_same(MassLaw a, MassLaw b) {
    return a.mass == b.mass && a.width == b.width && a.least == b.least && a.most == b.most;
}

void mass_map_complete(MassMap *map) {
    qsort(map->nodes, (size_t)map->count, sizeof *map->nodes, compare_nodes);
    for (int k = map->count; k-- > 0;) {
        MassNode *node = &map->nodes[k];
        for (node->parent = k - 1; node->parent >= 0; node->parent--)
            if (map->nodes[node->parent].legs & node->legs)
                break;
        double before = 0, after = 0;
        node->changes = !are_same(node->before, node->after);
        for (const MassNode *child = node + 1; child < map->nodes + map->count; child++)
            if (child->parent == k) {
                before += child->before.least;
                after += child->after.least;
                node->changes |= child->changes;
            }
        node->before.least = fmax(node->before.least, before);
        node->after.least = fmax(node->after.least, after);
    }
}

typedef struct {
    const MassMap *map;
    Momentum *momenta;
    double masses[2 * KINEMATICS_MAX_LEGS]; /* the nodes' new ones */
    double jacobian;
} MassMove;

static bool is_leg(const MassNode *node) {
    return !(node->legs & (node->legs - 1));
}

static double angle_of(MassLaw law, double mass) {
    return atan((mass - law.mass) * (mass + law.mass) / (law.mass * law.width));
}

/* With s = M² + MΓ tan θ, the peak is flat in θ. */
static double keep_quantile(MassMove *move, MassLaw before, MassLaw after, double mass) {
    if (are_same(before, after))
        return mass;
    const double slack = 0.01 * before.width + 1e-7 * before.mass;
    if (mass < before.least - slack || mass > before.most + slack)
        move->jacobian = NAN;
    const double start = angle_of(before, before.least), new_start = angle_of(after, after.least);
    const double span = angle_of(before, before.most) - start;
    const double new_span = angle_of(after, after.most) - new_start;
    const double share = fmin(fmax((angle_of(before, mass) - start) / span, 1e-12), 1 - 1e-12);
    const double old_tan = tan(start + share * span), new_tan = tan(new_start + share * new_span);
    move->jacobian *= after.mass * after.width * (1 + new_tan * new_tan) * new_span /
                      (before.mass * before.width * (1 + old_tan * old_tan) * span);
    return sqrt(after.mass * (after.mass + after.width * new_tan));
}

/* `room` is the most that its parent and the parent's other products leave, before and after. */
static double new_mass(MassMove *move, const MassNode *node, double mass, const double room[2]) {
    MassLaw before = node->before, after = node->after;
    before.most = fmin(before.most, room[0]);
    after.most = fmin(after.most, room[1]);
    if (after.least > after.most) {
        move->jacobian = 0;
        return after.least;
    }
    if (node->is_on_pole) /* the pole stands for the integral over the peak, which goes as MΓ */
        move->jacobian *= after.mass * after.width / (before.mass * before.width);
    return is_leg(node) || node->is_on_pole ? after.mass : keep_quantile(move, before, after, mass);
}

static double old_mass(const MassNode *node, const Momentum p) {
    return is_leg(node) ? node->before.mass : mass_of(p);
}

static void boost_legs(MassMove *move, unsigned legs, const Momentum frame, bool is_to_rest) {
    for (; legs; legs &= legs - 1)
        (is_to_rest ? boost_to_rest : boost_from_rest)(frame, 1,
                                                       move->momenta + __builtin_ctz(legs));
}

static void place(MassMove *move, int number, const Momentum from, const Momentum to);

/* In the parent's rest frame. The Jacobian is eq. (4.9) of Kleiss, Stirling and Ellis, Comput.
 * Phys. Commun. 40 (1986) 359, for momenta that had masses before. */
static void move_products(MassMove *move, int parent, double mass) {
    const MassNode *nodes = move->map->nodes;
    int products[KINEMATICS_MAX_LEGS], count = 0;
    double room[2] = {mass, move->masses[parent]};
    for (int k = parent + 1; k < move->map->count; k++)
        if (nodes[k].parent == parent) {
            products[count++] = k;
            room[0] -= nodes[k].before.least;
            room[1] -= nodes[k].after.least;
        }
    Momentum p[KINEMATICS_MAX_LEGS];
    double squares[KINEMATICS_MAX_LEGS], masses[KINEMATICS_MAX_LEGS], energies[KINEMATICS_MAX_LEGS];
    for (int k = 0; k < count; k++) {
        const MassNode *node = &nodes[products[k]];
        add_up_set(node->legs, move->momenta, p[k]);
        squares[k] = dot3(p[k], p[k]);
        room[0] += node->before.least;
        room[1] += node->after.least;
        masses[k] = move->masses[products[k]] = new_mass(move, node, old_mass(node, p[k]), room);
        room[0] -= old_mass(node, p[k]);
        room[1] -= masses[k];
    }
    const double factor = scale_factor(count, squares, masses, move->masses[parent], 1, energies);
    if (factor == 0) {
        move->jacobian *= 0;
        return;
    }
    double slope = 0, new_slope = 0;
    for (int k = 0; k < count; k++) {
        move->jacobian *= p[k][0] / energies[k];
        slope += squares[k] / p[k][0];
        new_slope += squares[k] / energies[k];
        place(move, products[k], p[k],
              (Momentum){energies[k], factor * p[k][1], factor * p[k][2], factor * p[k][3]});
    }
    move->jacobian *= pow(factor, 3 * count - 5) * slope / new_slope;
}

/* Gives a node, whose new mass is known, a new momentum. */
static void place(MassMove *move, int number, const Momentum from, const Momentum to) {
    const MassNode *node = &move->map->nodes[number];
    if (is_leg(node)) {
        for (int mu = 0; mu < 4; mu++)
            move->momenta[__builtin_ctz(node->legs)][mu] = to[mu];
        return;
    }
    boost_legs(move, node->legs, from, true);
    move_products(move, number, mass_of(from));
    boost_legs(move, node->legs, to, false);
}

/* d³p/2E is d²pT dy/2, whatever the mass. */
static void move_between_hadrons(MassMove *move) {
    const MassMap *map = move->map;
    Momentum *momenta = move->momenta, p;
    for (int k = 0; k < map->count; k++) {
        const MassNode *node = &map->nodes[k];
        if (node->parent >= 0 || !node->changes)
            continue;
        add_up_set(node->legs, momenta, p);
        const double mass = old_mass(node, p), across = p[1] * p[1] + p[2] * p[2];
        const double now = move->masses[k] =
            new_mass(move, node, mass, (double[]){INFINITY, INFINITY});
        const double factor = sqrt((now * now + across) / (mass * mass + across));
        place(move, k, p, (Momentum){factor * p[0], p[1], p[2], factor * p[3]});
    }
    add_up_set((1u << map->legs) - 4, momenta, p);
    for (int leg = 0; leg < 2; leg++) {
        const double sign = copysign(1, momenta[leg][3]);
        momenta[leg][0] = (p[0] + sign * p[3]) / 2;
        momenta[leg][3] = sign * momenta[leg][0];
    }
}

/* A particle that decays keeps its velocity. */
static void move_whole(MassMove *move) {
    const MassNode *whole = move->map->nodes;
    const double factor = whole->after.mass / whole->before.mass;
    Momentum from, to;
    add_up_set(whole->legs, move->momenta, from);
    move->masses[0] = factor * mass_of(from);
    for (int mu = 0; mu < 4; mu++) {
        to[mu] = factor * from[mu];
        move->momenta[0][mu] *= factor;
    }
    place(move, 0, from, to);
}

double mass_map_apply(const MassMap *map, Momentum *momenta) {
    MassMove move = {map, momenta, .jacobian = 1};
    if (map->has_pdfs)
        move_between_hadrons(&move);
    else
        move_whole(&move);
    return move.jacobian;
}
