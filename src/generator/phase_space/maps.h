/* A channel's map from random numbers to momenta, and its density at any point. For kernels.
 *
 * Densities are with respect to dx_a dx_b dΦ, with dΦ = (2π)⁴ δ⁴ Π d³p / ((2π)³ 2E), and without
 * the dx of a fixed beam. A cluster adds ds / 2π. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_MAPS_H
#define AMPLANE_GENERATOR_PHASE_SPACE_MAPS_H

#include "generator/phase_space/axis.h"

/* The nodes of one channel at a point. */
typedef struct {
    const Maps *maps;
    const MapNode *nodes;
    MapMemo *memo; /* for densities; or null */
    LightCone momenta[MAX_MAP_NODES];
    lanes_real masses[MAX_MAP_NODES];
} MapForest;

LANES_INLINE bool is_leaf(const MapNode *node) {
    return node->children[0] == NO_CHILD;
}

LANES_INLINE bool recall(const MapForest *forest, MapAxis axis, lanes_real *density) {
    return axis_recall(forest->maps, axis, forest->memo, density);
}

/* --- Masses --- */

LANES_INLINE Bounds mass_bounds(const MapNode *node, lanes_real room) {
    lanes_real most = lanes_max(lanes_min(room, node->most_mass), 0);
    return bounds_of(lanes_broadcast(node->least_mass * node->least_mass), most * most);
}

LANES_INLINE void mass_draw(MapForest *forest, int number, lanes_real room, Drawing *drawing) {
    const MapNode *node = &forest->nodes[number];
    forest->masses[number] = lanes_broadcast(node->least_mass);
    if (!is_leaf(node)) {
        Bounds bounds = mass_bounds(node, room);
        forest->masses[number] = lanes_sqrt(axis_draw(forest->maps, node->mass, &bounds, drawing));
    }
}

LANES_INLINE lanes_real mass_density(const MapForest *forest, int number, lanes_real room) {
    const MapNode *node = &forest->nodes[number];
    lanes_real density = lanes_broadcast(1);
    if (is_leaf(node) || recall(forest, node->mass, &density))
        return density;
    Bounds bounds = mass_bounds(node, room);
    lanes_real mass = forest->masses[number];
    return axis_density(forest->maps, node->mass, &bounds, mass * mass, lanes_broadcast(2 * M_PI),
                        forest->memo);
}

/* --- Splits ---
 *
 * A child takes the share z of its parent's `plus` and transverse momentum, and k besides. With
 * z = least + v × range, k² = s range² v (1 - v) and dΦ = range dv dφ / (16 π²). A parent at rest
 * has cos θ = 1 - 2v. The exchange between the children has t = m₂² - (beam b's minus) × plus₂. */

typedef struct {
    lanes_real s, range, least[2];
    Bounds bounds; /* of v times the upper one */
} Split;

LANES_INLINE Split split_of(const MapForest *forest, int number) {
    const MapNode *node = &forest->nodes[number];
    lanes_real m = forest->masses[number];
    lanes_real a = forest->masses[node->children[0]], b = forest->masses[node->children[1]];
    lanes_real root = lanes_sqrt((m - a - b) * (m + a + b) * (m - a + b) * (m + a - b));
    Split split;
    split.s = m * m;
    split.range = root / split.s;
    split.least[0] = 2 * a * a / (split.s + a * a - b * b + root);
    split.least[1] = 2 * b * b / (split.s + b * b - a * a + root);
    split.bounds = fixed_bounds(0, 1);
    if (node->is_exchange) {
        lanes_real reach = forest->momenta[0].minus * forest->momenta[number].plus;
        split.bounds.most = reach * split.range;
        split.bounds.offset = lanes_max(reach * split.least[1] - b * b, 0);
    }
    return split;
}

LANES_INLINE void split_draw(MapForest *forest, int number, Drawing *drawing) {
    const MapNode *node = &forest->nodes[number];
    const int32_t *children = node->children;
    lanes_real mass = forest->masses[number];
    mass_draw(forest, children[0], mass - forest->nodes[children[1]].least_mass, drawing);
    mass_draw(forest, children[1], mass - forest->masses[children[0]], drawing);
    drawing->is_valid =
        lanes_mask_and(drawing->is_valid,
                       lanes_gt(mass, forest->masses[children[0]] + forest->masses[children[1]]));

    const LightCone *parent = &forest->momenta[number];
    Split split = split_of(forest, number);
    lanes_real v =
        axis_draw(forest->maps, node->fraction, &split.bounds, drawing) / split.bounds.most;
    lanes_real k = mass * split.range * lanes_sqrt(v * (1 - v));
    Transverse unit = azimuth_draw(forest->maps, node->azimuth, parent, drawing);
    for (int side = 0; side < 2; side++, v = 1 - v, k = -k) {
        int child = children[1 - side];
        lanes_real z = split.least[1 - side] + v * split.range;
        forest->momenta[child] =
            cone_on_shell(z * parent->plus, z * parent->x + k * unit.x, z * parent->y + k * unit.y,
                          forest->masses[child] * forest->masses[child]);
    }
}

LANES_INLINE lanes_real split_density(const MapForest *forest, int number) {
    const MapNode *node = &forest->nodes[number];
    const int32_t *children = node->children;
    lanes_real mass = forest->masses[number];
    lanes_real density =
        mass_density(forest, children[0], mass - forest->nodes[children[1]].least_mass) *
        mass_density(forest, children[1], mass - forest->masses[children[0]]);
    const bool has_azimuth = recall(forest, node->azimuth, &density);
    const bool has_fraction = recall(forest, node->fraction, &density);
    if (has_azimuth && has_fraction)
        return density;

    const LightCone *parent = &forest->momenta[number], *second = &forest->momenta[children[1]];
    Split split = split_of(forest, number);
    lanes_real z = second->plus / parent->plus, v = (z - split.least[1]) / split.range;
    lanes_real kx = second->x - z * parent->x, ky = second->y - z * parent->y;
    if (node->is_exchange) { /* z has lost the digits of a small v, and k has not */
        lanes_real product = (kx * kx + ky * ky) / (split.s * split.range * split.range);
        v = lanes_select(lanes_lt(v, 1e-4), product * (1 + product), v);
    }
    if (!has_azimuth)
        density *= azimuth_density(forest->maps, node->azimuth, parent, kx, ky, forest->memo);
    if (!has_fraction)
        density *= axis_density(forest->maps, node->fraction, &split.bounds, v * split.bounds.most,
                                8 * M_PI * split.bounds.most / split.range, forest->memo);
    return density;
}

/* --- One root: τ = x_a x_b, and then ln x_a --- */

LANES_INLINE lanes_real beam_energy(const Maps *maps) {
    return lanes_sqrt(lanes_broadcast(maps->beams.plus * maps->beams.minus));
}

LANES_INLINE void whole_draw(MapForest *forest, Drawing *drawing) {
    const BeamPair *beams = &forest->maps->beams;
    forest->masses[0] = beam_energy(forest->maps);
    if (beams->has_pdf[0] || beams->has_pdf[1])
        mass_draw(forest, 0, beam_energy(forest->maps), drawing);
    lanes_real s = forest->masses[0] * forest->masses[0];
    lanes_real plus = beams->has_pdf[0] ? s / beams->minus : lanes_broadcast(beams->plus);
    if (beams->has_pdf[0] && beams->has_pdf[1]) {
        Bounds bounds = bounds_of(lanes_zero(), lanes_log(beams->plus / plus));
        plus *= lanes_exp(axis_draw(forest->maps, forest->nodes->rapidity, &bounds, drawing));
    }
    forest->momenta[0] = cone_on_shell(plus, lanes_zero(), lanes_zero(), s);
}

LANES_INLINE lanes_real whole_density(const MapForest *forest) {
    const BeamPair *beams = &forest->maps->beams;
    if (!beams->has_pdf[0] && !beams->has_pdf[1])
        return lanes_broadcast(1);
    lanes_real density = beams->plus * beams->minus / (2 * M_PI) *
                         mass_density(forest, 0, beam_energy(forest->maps));
    if (beams->has_pdf[0] && beams->has_pdf[1] &&
        !recall(forest, forest->nodes->rapidity, &density)) {
        lanes_real least = forest->masses[0] * forest->masses[0] / beams->minus;
        Bounds bounds = bounds_of(lanes_zero(), lanes_log(beams->plus / least));
        density *= axis_density(forest->maps, forest->nodes->rapidity, &bounds,
                                lanes_log(forest->momenta[0].plus / least), lanes_broadcast(1),
                                forest->memo);
    }
    return density;
}

/* --- Several roots: each has pT dpT dy dφ / (16 π³), and the last 2π dy / (plus × minus) --- */

LANES_INLINE Bounds pt_bounds(const MapForest *forest, int root) {
    Bounds bounds = fixed_bounds(forest->nodes[root].least_pt, forest->nodes[root].most_pt);
    bounds.offset = forest->masses[root];
    return bounds;
}

LANES_INLINE Bounds rapidity_bounds(const MapForest *forest, int root, lanes_real transverse_mass) {
    const BeamPair *beams = &forest->maps->beams;
    double most = forest->nodes[root].most_rapidity;
    return bounds_of(lanes_max(lanes_log(transverse_mass / beams->minus), -most),
                     lanes_min(lanes_log(beams->plus / transverse_mass), most));
}

LANES_INLINE void roots_draw(MapForest *forest, int count, Drawing *drawing) {
    Transverse recoil = {lanes_zero(), lanes_zero()};
    LANES_NO_UNROLL
    for (int root = 0; root < count; root++) {
        const MapNode *node = &forest->nodes[root];
        mass_draw(forest, root, beam_energy(forest->maps), drawing);
        Transverse p = recoil;
        if (root < count - 1) {
            Bounds bounds = pt_bounds(forest, root);
            lanes_real pt = axis_draw(forest->maps, node->pt, &bounds, drawing);
            p = azimuth_draw(forest->maps, node->direction, forest->momenta, drawing);
            p.x *= pt, p.y *= pt;
            recoil.x -= p.x, recoil.y -= p.y;
        }
        lanes_real s = forest->masses[root] * forest->masses[root];
        lanes_real transverse_mass = lanes_sqrt(s + p.x * p.x + p.y * p.y);
        Bounds bounds = rapidity_bounds(forest, root, transverse_mass);
        lanes_real rapidity = axis_draw(forest->maps, node->rapidity, &bounds, drawing);
        forest->momenta[root] = cone_on_shell(transverse_mass * lanes_exp(rapidity), p.x, p.y, s);
    }
}

LANES_INLINE lanes_real roots_density(const MapForest *forest, int count) {
    const BeamPair *beams = &forest->maps->beams;
    lanes_real density = lanes_broadcast(beams->plus * beams->minus / (2 * M_PI));
    LANES_NO_UNROLL
    for (int root = 0; root < count; root++) {
        const MapNode *node = &forest->nodes[root];
        const LightCone *p = &forest->momenta[root];
        density *= mass_density(forest, root, beam_energy(forest->maps));
        if (root < count - 1 && !recall(forest, node->pt, &density)) {
            Bounds bounds = pt_bounds(forest, root);
            lanes_real pt = lanes_sqrt(cone_pt2(*p));
            density *= axis_density(forest->maps, node->pt, &bounds, pt, 8 * M_PI * M_PI / pt,
                                    forest->memo);
        }
        if (root < count - 1 && !recall(forest, node->direction, &density))
            density *= azimuth_density(forest->maps, node->direction, forest->momenta, p->x, p->y,
                                       forest->memo);
        if (recall(forest, node->rapidity, &density))
            continue;
        lanes_real transverse_mass = lanes_sqrt(p->plus * p->minus);
        Bounds bounds = rapidity_bounds(forest, root, transverse_mass);
        density *=
            axis_density(forest->maps, node->rapidity, &bounds,
                         lanes_log(p->plus / transverse_mass), lanes_broadcast(1), forest->memo);
    }
    return density;
}

/* --- Channels --- */

LANES_INLINE void point_add_up(const Maps *maps, LanePoint *point) {
    point->total = cone_sum(point, (1u << maps->legs) - (1u << maps->initial_legs));
    point->total.x = point->total.y = lanes_zero();
}

/* Start with `is_valid` true and no axes. Lanes that end invalid hold anything. */
LANES_NOINLINE void channel_draw(const Maps *maps, int number, Drawing *drawing, LanePoint *point) {
    const MapChannel *channel = &maps->channels[number];
    MapForest forest;
    forest.maps = maps;
    forest.nodes = maps->nodes + channel->first_node;
    if (channel->root_count == 1)
        whole_draw(&forest, drawing);
    else
        roots_draw(&forest, channel->root_count, drawing);
    LANES_NO_UNROLL
    for (int node = 0; node < channel->node_count; node++) {
        if (is_leaf(&forest.nodes[node]))
            point->legs[forest.nodes[node].leg] = forest.momenta[node];
        else
            split_draw(&forest, node, drawing);
    }
    point_add_up(maps, point);
    const double rounding = 1 + 1e-9;
    drawing->is_valid =
        lanes_mask_and(drawing->is_valid,
                       lanes_mask_and(lanes_le(point->total.plus, rounding * maps->beams.plus),
                                      lanes_le(point->total.minus, rounding * maps->beams.minus)));
}

/* The point passes the cuts that the channel's bounds came from. The memo is the point's, or null.
 */
LANES_NOINLINE lanes_real channel_density(const Maps *maps, int number, const LanePoint *point,
                                          MapMemo *memo) {
    const MapChannel *channel = &maps->channels[number];
    MapForest forest;
    forest.memo = memo;
    forest.maps = maps;
    forest.nodes = maps->nodes + channel->first_node;
    LANES_NO_UNROLL
    for (int place = channel->node_count; place-- > 0;) {
        const MapNode *node = &forest.nodes[place];
        forest.masses[place] = lanes_broadcast(node->least_mass);
        if (is_leaf(node)) {
            forest.momenta[place] = point->legs[node->leg];
            continue;
        }
        forest.momenta[place] =
            cone_add(forest.momenta[node->children[0]], forest.momenta[node->children[1]]);
        forest.masses[place] = lanes_sqrt(lanes_max(cone_mass2(forest.momenta[place]), 0));
    }
    lanes_real density = channel->root_count == 1 ? whole_density(&forest)
                                                  : roots_density(&forest, channel->root_count);
    LANES_NO_UNROLL
    for (int node = 0; node < channel->node_count; node++)
        if (!is_leaf(&forest.nodes[node]))
            density *= split_density(&forest, node);
    /* Rounding may put a point on the edge outside: there the channel has nothing. */
    return lanes_select(lanes_mask_and(lanes_is_finite(density), lanes_gt(density, 0)), density, 0);
}

#endif
