/* The arithmetic of the tracks example for the rivals, so that all do the same operations. The
 * including file defines the types `number` and `condition`, SPLAT(x), which makes a number from a
 * double, OR_ZERO(condition, x) and STEP_INLINE. */

typedef struct {
    number x, y, z;
} vec3;

STEP_INLINE vec3 along(vec3 a, number s, vec3 b) {
    vec3 sum = {a.x + s * b.x, a.y + s * b.y, a.z + s * b.z};
    return sum;
}

STEP_INLINE vec3 add(vec3 a, vec3 b) {
    vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

STEP_INLINE vec3 cross(vec3 a, vec3 b) {
    vec3 product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return product;
}

STEP_INLINE vec3 scaled_field(solenoid detector, number bend, vec3 at) {
    number radial = bend * SPLAT(detector.falloff) * at.z;
    vec3 field = {radial * at.x, radial * at.y, bend - radial * at.z};
    return field;
}

STEP_INLINE void take_step(solenoid detector, number bend, number h, condition moving, vec3 *x,
                           vec3 *u) {
    number half = SPLAT(0.5) * h, sixth = SPLAT(1.0 / 6) * h;
    vec3 k1 = cross(*u, scaled_field(detector, bend, *x));
    vec3 middle = scaled_field(detector, bend, along(*x, half, along(*u, SPLAT(0.25) * h, k1)));
    vec3 k2 = cross(along(*u, half, k1), middle);
    vec3 k3 = cross(along(*u, half, k2), middle);
    vec3 end = scaled_field(detector, bend, along(*x, h, along(*u, half, k3)));
    vec3 k4 = cross(along(*u, h, k3), end);
    vec3 inner = add(k2, k3), first_three = add(k1, inner);
    *x = along(*x, OR_ZERO(moving, h), along(*u, sixth, first_three));
    *u = along(*u, OR_ZERO(moving, sixth), add(first_three, add(inner, k4)));
}
