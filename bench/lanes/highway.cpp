/* The examples in Highway, compiled once for each instruction set. Row counts are whole vectors. */
#include "rivals.h"

#include <hwy/highway.h>

static_assert(HWY_TARGET == WANTED_TARGET, "the compiler's flags select another target");

HWY_BEFORE_NAMESPACE();
namespace {

namespace hn = hwy::HWY_NAMESPACE;
const hn::ScalableTag<double> d;

using number = hn::Vec<decltype(d)>;
using condition = hn::Mask<decltype(d)>;
#define SPLAT(x) hn::Set(d, x)
#define OR_ZERO hn::IfThenElseZero
#define STEP_INLINE HWY_INLINE
#include "track_step.h"

void run_axpy(lanes_target, const void *job) {
    const axpy_args args = *static_cast<const axpy_args *>(job);
    const number a = hn::Set(d, args.a);
    for (size_t i = 0; i < args.count; i += hn::Lanes(d))
        hn::Store(hn::MulAdd(a, hn::Load(d, args.x + i), hn::Load(d, args.y + i)), d, args.y + i);
}

HWY_INLINE condition is_inside(solenoid detector, vec3 at) {
    const number radius = hn::Set(d, detector.radius);
    return hn::And(at.x * at.x + at.y * at.y < radius * radius,
                   hn::Abs(at.z) < hn::Set(d, detector.half_length));
}

HWY_INLINE vec3 load_vec3(double *const column[3], size_t i) {
    return {hn::Load(d, column[0] + i), hn::Load(d, column[1] + i), hn::Load(d, column[2] + i)};
}

HWY_INLINE void store_vec3(double *const column[3], size_t i, vec3 v) {
    hn::Store(v.x, d, column[0] + i);
    hn::Store(v.y, d, column[1] + i);
    hn::Store(v.z, d, column[2] + i);
}

void run_propagate(lanes_target, const void *job) {
    const propagate_args args = *static_cast<const propagate_args *>(job);
    const tracks &t = args.table;
    const number h = hn::Set(d, args.step);
    size_t escaped = 0;
    for (size_t i = 0; i < t.rows; i += hn::Lanes(d)) {
        vec3 x = load_vec3(t.position, i), u = load_vec3(t.direction, i);
        number path = hn::Load(d, t.path + i);
        const number bend = hn::Set(d, CURVATURE_UNIT * args.detector.field) *
                            hn::Load(d, t.charge_over_momentum + i);
        auto inside = is_inside(args.detector, x);
        for (int step = 0; step < args.max_steps && !hn::AllFalse(d, inside); step++) {
            take_step(args.detector, bend, h, inside, &x, &u);
            path += hn::IfThenElseZero(inside, h);
            inside = is_inside(args.detector, x);
        }
        store_vec3(t.position, i, x);
        store_vec3(t.direction, i, u);
        hn::Store(path, d, t.path + i);
        escaped += hn::CountTrue(d, hn::Not(inside));
    }
    *t.escaped += static_cast<int32_t>(escaped);
}

} // namespace
HWY_AFTER_NAMESPACE();

const rival RIVAL = {"Highway", run_axpy, run_propagate};
