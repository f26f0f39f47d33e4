/* From points to the surrogate's features and estimates. Products of light-cone components keep
 * the digits of a single-precision invariant at any rapidity. */
#include "generator/surrogate/network.h"

enum { PLUS, ACROSS_X, ACROSS_Y, MINUS, COMPONENTS };

typedef struct {
    lanes_real p[KINEMATICS_MAX_LEGS][COMPONENTS];
} SignedLegs;

LANES_INLINE lanes_real pt_square(const lanes_real *p) {
    return p[ACROSS_X] * p[ACROSS_X] + p[ACROSS_Y] * p[ACROSS_Y];
}

/* Initial legs count as outgoing, and two of them as massless. */
LANES_INLINE void load_legs(const FeatureList *list, ConeRows cones, lanes_rows rows,
                            SignedLegs *legs) {
    const double *first = cones.first + (ptrdiff_t)rows.first * cones.row_stride;
    for (int k = 0; k < 2 * COMPONENTS; k++)
        legs->p[k / COMPONENTS][k % COMPONENTS] = lanes_zero();
    lanes_real plus = lanes_zero(), minus = plus;
    for (int leg = list->initial_legs; leg < list->legs; leg++) {
        lanes_real *p = legs->p[leg];
        for (int k = 0; k < MINUS; k++)
            p[k] = lanes_load_doubles(first + (3 * leg + k) * cones.column_stride, cones.row_stride,
                                      rows.count);
        p[MINUS] = (list->masses[leg] * list->masses[leg] + pt_square(p)) / p[PLUS];
        plus -= p[PLUS];
        minus -= p[MINUS];
    }
    legs->p[0][PLUS] = plus;
    legs->p[list->initial_legs - 1][MINUS] = minus;
}

LANES_INLINE void sort_legs(const FeatureList *list, SignedLegs *legs) {
    for (int swap = 0; swap < list->swap_count; swap++) {
        lanes_real *a = legs->p[list->swaps[swap][0]], *b = legs->p[list->swaps[swap][1]];
        lanes_mask stays = lanes_ge(pt_square(a), pt_square(b));
        for (int k = 0; k < COMPONENTS; k++) {
            lanes_real first = a[k];
            a[k] = lanes_select(stays, first, b[k]);
            b[k] = lanes_select(stays, b[k], first);
        }
    }
}

LANES_INLINE lanes_real invariant_feature(const PoleDistance *invariant, const SignedLegs *legs) {
    lanes_real q[COMPONENTS] = {lanes_zero(), lanes_zero(), lanes_zero(), lanes_zero()};
    for (unsigned rest = invariant->set; rest; rest &= rest - 1) {
        LANES_UNROLL
        for (int k = 0; k < COMPONENTS; k++)
            q[k] += legs->p[lanes_lowest_bit(rest)][k];
    }
    lanes_real offset = lanes_abs(q[PLUS] * q[MINUS] - pt_square(q) - invariant->pole[0]);
    if (invariant->pole[1] > 0)
        offset = lanes_sqrt(offset * offset + invariant->pole[1] * invariant->pole[1]);
    return lanes_log(offset + 1e-12f);
}

LANES_BOUNDED_KERNEL(estimate_points, EstimateArguments, 256, 1) {
    const FeatureList *list = &args.surrogate->features;
    const int count = feature_count(list);
    LANES_FOR_ROWS (rows, team, args.cones.rows) {
        SignedLegs legs;
        load_legs(list, args.cones, rows, &legs);
        sort_legs(list, &legs);
        lanes_real features[MOST_FEATURES], hidden[2 * HIDDEN_UNITS];
        int next = 0;
        for (; next < list->invariant_count; next++)
            features[next] = invariant_feature(&list->invariants[next], &legs);
        features[next++] = lanes_log(-legs.p[0][PLUS]);
        features[next++] = lanes_log(-legs.p[list->initial_legs - 1][MINUS]);
        features[next++] = lanes_broadcast(1);
        for (; next < count; next++)
            features[next] = lanes_zero();

        for (int k = 0; args.features && k < count; k++)
            lanes_store_floats(args.features + rows.first * (size_t)count + k, count, rows.count,
                               features[k]);
        if (args.estimates)
            lanes_store_doubles(args.estimates + rows.first, 1, rows.count,
                                network_value(&args.surrogate->weights, features, count, hidden));
    }
}
