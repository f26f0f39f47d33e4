/* The workloads in Highway, with the functions of its contrib/math inlined. */
#include "workloads.h"

#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace {

namespace hn = hwy::HWY_NAMESPACE;
const hn::ScalableTag<double> d;
const hn::ScalableTag<uint64_t> d64;
const hn::ScalableTag<uint32_t> d32;

using number = hn::Vec<decltype(d)>;
using word = hn::Vec<decltype(d64)>;
using place = size_t;
#define SPLAT(x) hn::Set(d, x)
#define LOAD(column, row) hn::Load(d, (column) + (row))
#define STORE(column, row, x) hn::Store(x, d, (column) + (row))
#define EXP(x) hn::Exp(d, x)
#define LOG(x) hn::Log(d, x)
#define SQRT hn::Sqrt
#define SIN(x) hn::Sin(d, x)
#define SINCOS(x, sine, cosine) (*(sine) = hn::Sin(d, x), *(cosine) = hn::Cos(d, x))
#include "workload_formulas.h"

HWY_INLINE number to_uniform(word low, word high) {
    word bits = (low & hn::Set(d64, UINT32_MAX)) | hn::ShiftLeft<32>(high);
    return (hn::BitCast(d, hn::ShiftRight<12>(bits)) | SPLAT(1)) - SPLAT(ALMOST_ONE);
}

/* Each word stays in the low half of 64 bits, which saves shuffling the products. */
HWY_INLINE void draw_two(uint64_t seed, size_t row, uint32_t block, number u[2]) {
    word a = hn::Set(d64, block), b = hn::Zero(d64), c = hn::Iota(d64, 0) + hn::Set(d64, row);
    word e = hn::ShiftRight<32>(c);
    LANES_UNROLL
    for (uint64_t round = 0; round < 10; round++) {
        word p = hn::MulEven(hn::BitCast(d32, a), hn::Set(d32, PHILOX_M0));
        word q = hn::MulEven(hn::BitCast(d32, c), hn::Set(d32, PHILOX_M1));
        a = hn::ShiftRight<32>(q) ^ (b ^ hn::Set(d64, seed + round * PHILOX_W0));
        c = hn::ShiftRight<32>(p) ^ (e ^ hn::Set(d64, (seed >> 32) + round * PHILOX_W1));
        b = q, e = p;
    }
    u[0] = to_uniform(a, b), u[1] = to_uniform(c, e);
}

HWY_INLINE void kalman_rows(const workload_args &args, size_t row) {
    fit_track(&args, row);
}

HWY_INLINE void philox_rows(const workload_args &args, size_t row) {
    number u[2];
    draw_two(args.seed, row, 0, u);
    STORE(args.result[0], row, u[0]);
    STORE(args.result[1], row, u[1]);
}

HWY_INLINE void integrand_rows(const workload_args &args, size_t row) {
    number u[4];
    draw_two(args.seed, row, 0, u);
    draw_two(args.seed, row, 1, u + 2);
    STORE(args.result[0], row, weight_of_point(u));
}

/* Along each row. With a row in each lane, and gathers, it takes twice as long or more. */
HWY_INLINE void jagged_rows(const workload_args &args, size_t first) {
    for (size_t row = first; row < first + hn::Lanes(d); row++) {
        number sum = hn::Zero(d);
        for (size_t i = args.offsets[row], end = args.offsets[row + 1]; i < end;
             i += hn::Lanes(d)) {
            auto active = hn::FirstN(d, end - i);
            number px = hn::MaskedLoad(active, d, args.px + i),
                   py = hn::MaskedLoad(active, d, args.py + i);
            number pt = hn::Sqrt(px * px + py * py);
            sum += hn::IfThenElseZero(pt > SPLAT(JET_CUT), pt);
        }
        args.result[0][row] = hn::GetLane(hn::SumOfLanes(d, sum));
    }
}

#define SUM_OF(name, highway)                                                                      \
    case FUNCTION_##name:                                                                          \
        LANES_NO_UNROLL                                                                            \
        for (int k = 0; k < CALLS; k++, x += SPLAT(ARGUMENT_STEP))                                 \
            sum += hn::highway(d, x);                                                              \
        break;

HWY_INLINE void functions_rows(const workload_args &args, size_t row) {
    number x = LOAD(args.argument, row), sum = hn::Zero(d);
    switch (args.function) { FUNCTIONS_IN_HIGHWAY(SUM_OF) }
    STORE(args.result[0], row, sum);
}

template <void do_rows(const workload_args &, size_t)> void run(lanes_target, const void *job) {
    const workload_args args = *static_cast<const workload_args *>(job);
    for (size_t row = 0; row < args.rows; row += hn::Lanes(d))
        do_rows(args, row);
}

} // namespace
HWY_AFTER_NAMESPACE();

#define AS_RUNNER(name) run<name##_rows>,
workload_runner *const LANES_JOIN_(workloads_, RIVAL)[] = {WORKLOADS(AS_RUNNER)};
