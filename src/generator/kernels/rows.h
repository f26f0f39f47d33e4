/* Moving points between a table and lanes. For kernels. */
#ifndef AMPLANE_GENERATOR_KERNELS_ROWS_H
#define AMPLANE_GENERATOR_KERNELS_ROWS_H

#include "generator/kernels/arguments.h"
#include "generator/phase_space/maps.h"

#include <lanes/random.h>

/* Column k of an array, without an index into a kernel's arguments, which CUDA would have to copy.
 */
#define COLUMN_OF(array, k) ((array)[0] + ((array)[1] - (array)[0]) * (k))

/* Makes room for the lanes where `mask` is true, and returns the first of their rows. */
LANES_INLINE int32_t claim_rows(int32_t *count, lanes_mask mask) {
    return lanes_int_atomic_add(count, (int32_t)lanes_count_true(mask));
}

/* With what is known of them before they are weighed, their diagrams and their excess. */
LANES_INLINE void move_points(const Maps *maps, const PointTable *from, lanes_rows rows,
                              lanes_mask mask, const PointTable *to) {
#define MOVE(family, column)                                                                       \
    family##compress(mask, to->column + first, family##load_rows(from->column, rows))
    const int32_t first = claim_rows(to->count, mask);
    MOVE(lanes_int_, trial), MOVE(lanes_int_, channel), MOVE(lanes_int_, diagram);
    MOVE(lanes_, estimate), MOVE(lanes_, chance), MOVE(lanes_, volume), MOVE(lanes_, own_share);
    MOVE(lanes_, excess);
    for (int k = 3 * maps->initial_legs; k < 3 * maps->legs; k++)
        lanes_compress(mask, COLUMN_OF(to->cone, k) + first,
                       lanes_load_rows(COLUMN_OF(from->cone, k), rows));
#undef MOVE
}

LANES_INLINE void point_load(const Maps *maps, const PointTable *points, lanes_rows rows,
                             LanePoint *point) {
    for (int leg = maps->initial_legs; leg < maps->legs; leg++)
        point->legs[leg] =
            cone_on_shell(lanes_load_rows(COLUMN_OF(points->cone, 3 * leg), rows),
                          lanes_load_rows(COLUMN_OF(points->cone, 3 * leg + 1), rows),
                          lanes_load_rows(COLUMN_OF(points->cone, 3 * leg + 2), rows),
                          lanes_broadcast(maps->masses[leg] * maps->masses[leg]));
    point_add_up(maps, point);
}

LANES_INLINE lanes_random random_of(RandomSource source, lanes_int trial, uint32_t purpose) {
    return lanes_random_items(source.seed, LANES_VALUE_CAST(lanes_u64, trial) + source.first_item,
                              source.stream + purpose);
}

#endif
