/* Integrates x'' = k x' cross B(x) over the path length, by the Runge-Kutta-Nystrom method. */
#include "tracks.h"

#include <lanes/kernel.h>

typedef struct {
    lanes_real x, y, z;
} vec3;

/* a + s * b */
LANES_INLINE vec3 along(vec3 a, lanes_real s, vec3 b) {
    vec3 sum = {a.x + s * b.x, a.y + s * b.y, a.z + s * b.z};
    return sum;
}

LANES_INLINE vec3 add(vec3 a, vec3 b) {
    vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

/* lanes_neg_mul_add(a, b, c) is c - a * b, and says which of two products to fuse. */
LANES_INLINE vec3 cross(vec3 a, vec3 b) {
    vec3 product = {lanes_neg_mul_add(a.z, b.y, a.y * b.z), lanes_neg_mul_add(a.x, b.z, a.z * b.x),
                    lanes_neg_mul_add(a.y, b.x, a.x * b.y)};
    return product;
}

/* k B(at), where `bend` is k times the field at the centre. */
LANES_INLINE vec3 scaled_field(solenoid detector, lanes_real bend, vec3 at) {
    lanes_real radial = bend * detector.falloff * at.z;
    vec3 field = {radial * at.x, radial * at.y, bend - radial * at.z};
    return field;
}

LANES_INLINE lanes_mask is_inside(solenoid detector, vec3 at) {
    lanes_real radius = lanes_broadcast(detector.radius);
    return lanes_mask_and(lanes_lt(at.x * at.x + at.y * at.y, radius * radius),
                          lanes_lt(lanes_abs(at.z), lanes_broadcast(detector.half_length)));
}

/* A step of length h, taken only in the lanes where `moving` is true. */
LANES_INLINE void take_step(solenoid detector, lanes_real bend, lanes_real h, lanes_mask moving,
                            vec3 *x, vec3 *u) {
    lanes_real half = 0.5 * h, sixth = (1.0 / 6) * h;
    vec3 k1 = cross(*u, scaled_field(detector, bend, *x));
    vec3 middle = scaled_field(detector, bend, along(*x, half, along(*u, 0.25 * h, k1)));
    vec3 k2 = cross(along(*u, half, k1), middle);
    vec3 k3 = cross(along(*u, half, k2), middle);
    vec3 end = scaled_field(detector, bend, along(*x, h, along(*u, half, k3)));
    vec3 k4 = cross(along(*u, h, k3), end);
    vec3 inner = add(k2, k3), first_three = add(k1, inner);
    *x = along(*x, lanes_select(moving, h, lanes_zero()), along(*u, sixth, first_three));
    *u = along(*u, lanes_select(moving, sixth, lanes_zero()), add(first_three, add(inner, k4)));
}

LANES_INLINE vec3 load_vec3(double *const column[3], lanes_rows rows) {
    vec3 v = {lanes_load_rows(column[0], rows), lanes_load_rows(column[1], rows),
              lanes_load_rows(column[2], rows)};
    return v;
}

LANES_INLINE void store_vec3(double *const column[3], lanes_rows rows, vec3 v) {
    lanes_store_rows(column[0], rows, v.x);
    lanes_store_rows(column[1], rows, v.y);
    lanes_store_rows(column[2], rows, v.z);
}

/* The bounds keep a GPU thread to 64 registers, so that a multiprocessor holds 1024 threads. */
LANES_BOUNDED_KERNEL(propagate, propagate_args, 256, 4) {
    const tracks t = args.table;
    const lanes_real h = lanes_broadcast(args.step);
    int32_t escaped = 0;
    LANES_FOR_ROWS (rows, team, t.rows) {
        vec3 x = load_vec3(t.position, LANES_ROWS(t, rows)), u = load_vec3(t.direction, rows);
        lanes_real path = lanes_load_rows(t.path, rows);
        lanes_real bend =
            CURVATURE_UNIT * args.detector.field * lanes_load_rows(t.charge_over_momentum, rows);

        /* A track that has left stands still until its neighbours have too. */
        lanes_mask inside = is_inside(args.detector, x);
        for (int step = 0; step < args.max_steps && lanes_any(inside); step++) {
            take_step(args.detector, bend, h, inside, &x, &u);
            path += lanes_select(inside, h, lanes_zero());
            inside = is_inside(args.detector, x);
        }

        store_vec3(t.position, rows, x);
        store_vec3(t.direction, rows, u);
        lanes_store_rows(t.path, rows, path);
        /* The spare lanes of a tail repeat its last track, and must not be counted. */
        escaped += (int32_t)lanes_count_true(
            lanes_mask_and(lanes_first_n(rows.count), lanes_mask_not(inside)));
    }
    lanes_int_atomic_add(t.escaped, escaped);
}
