/* What becomes of a point once its |M|² is known. */
#include "generator/kernels/rows.h"

#include <lanes/histogram.h>

/* For polarised beams, and for interference terms, whose helicities differ in sign. */
LANES_KERNEL(sum_spins, SpinArguments) {
    const Integrand *integrand = args.integrand;
    const int count = integrand->helicity_count;
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        const double *values = args.helicity_values + rows.first * (size_t)count;
        lanes_real sum = lanes_zero(), magnitude = sum, below = sum;
        for (int row = 0; row < count; row++) {
            lanes_real term =
                integrand->spin_factors[row] * lanes_load_doubles(values + row, count, rows.count);
            sum += term;
            magnitude += lanes_abs(term);
        }
        if (args.draws) {
            lanes_real threshold = magnitude * lanes_load_rows(args.points.helicity_random, rows);
            lanes_int drawn = lanes_int_broadcast(0);
            for (int row = 0; row < count; row++) {
                lanes_real term = integrand->spin_factors[row] *
                                  lanes_load_doubles(values + row, count, rows.count);
                lanes_mask is_reached =
                    lanes_mask_and(lanes_le(below, threshold), lanes_ne(term, 0));
                drawn = lanes_int_select(is_reached, row, drawn);
                sum = lanes_select(is_reached, lanes_copysign(magnitude, term), sum);
                below += lanes_abs(term);
            }
            lanes_int_store_rows(args.points.helicity, rows, drawn);
        }
        lanes_store_rows(args.points.value, rows, sum);
        lanes_store_rows(args.points.value_magnitude, rows, magnitude);
    }
}

LANES_INLINE lanes_real magnitude_of(const Integrand *integrand, const PointTable *points,
                                     lanes_rows rows) {
    lanes_real factor = lanes_load_rows(points->factor_magnitude, rows);
    lanes_real value =
        lanes_load_rows(integrand->spin_factors ? points->value_magnitude : points->value, rows);
    return lanes_select(lanes_eq(factor, 0), 0, factor * lanes_abs(value));
}

LANES_INLINE void add_counts(lanes_mask mask, uint64_t *counts, lanes_int index,
                             lanes_real amount) {
    lanes_u64_atomic_scatter_add(mask, counts, index,
                                 LANES_VALUE_CAST(lanes_u64, lanes_select(mask, amount, 0)));
}

LANES_KERNEL(tally_points, TallyArguments) {
    const WeightTally tally = args.tally;
    const lanes_real one = lanes_broadcast(1);
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        lanes_real magnitude = magnitude_of(args.integrand, &args.points, rows);
        lanes_mask is_finite = lanes_is_finite(magnitude), is_row = lanes_first_n(rows.count);
        lanes_mask hits = lanes_mask_and(lanes_mask_and(is_row, is_finite), lanes_gt(magnitude, 0));
        lanes_real ratio = lanes_select(hits, magnitude / tally.reference, 1);
        lanes_real bin = lanes_floor(lanes_log(ratio) * (BINS_AN_OCTAVE / M_LN2)) + REFERENCE_BIN;
        bin =
            lanes_select(is_finite, lanes_min(lanes_max(bin, 0), SPECTRUM_BINS - 1), SPECTRUM_BINS);
        add_counts(lanes_mask_and(is_row, lanes_ne(magnitude, 0)), tally.spectrum,
                   lanes_to_int(bin), one);

        lanes_int channel = lanes_int_load_rows(args.points.channel, rows);
        lanes_real weight =
            lanes_load_rows(args.points.factor, rows) * lanes_load_rows(args.points.value, rows);
        lanes_int sums = channel * SUMS_A_CHANNEL, counts = channel * COUNTS_A_CHANNEL;
        lanes_histogram_add(hits, tally.sums + SUM_SIGNED, sums, weight);
        lanes_histogram_add(hits, tally.sums + SUM_MAGNITUDE, sums, magnitude);
        lanes_histogram_add(hits, tally.sums + SUM_SQUARE, sums,
                            tally.hat_stress ? magnitude * magnitude : weight * weight);
        add_counts(hits, tally.counts + COUNT_HITS, counts, one);
        if (!tally.hat_stress)
            continue;

        /* The grids learn from the weights as they were before the sieve. */
        lanes_real chance = lanes_load_rows(args.points.chance, rows);
        lanes_real own = lanes_log(lanes_max(chance * ratio, DBL_MIN));
        lanes_real exponent =
            lanes_min(tally.power * own, 2 * own + (tally.power - 2) * log((double)STEEPEST_RATIO));
        exponent = tally.power > 2 ? exponent : tally.power * own;
        lanes_real stress = lanes_min(lanes_exp(lanes_min(exponent, 100)) / chance, MOST_STRESS) *
                            (1 << STRESS_BITS);
        lanes_histogram_add(hits, tally.sums + SUM_STRESS_SQUARE, sums, stress * stress);
        lanes_int trial = lanes_int_load_rows(args.points.trial, rows);
        lanes_real others = lanes_max(1 - lanes_load_rows(args.points.own_share, rows), 0.01);
        add_counts(hits, tally.counts + COUNT_STRESS, counts, stress);
        add_counts(hits, tally.counts + COUNT_LOSS, counts, stress / others);
        for (int axis = 0; axis < args.integrand->maps.most_axes; axis++) {
            lanes_int hat = lanes_int_gather(COLUMN_OF(args.trials.hats, axis), trial);
            add_counts(lanes_mask_and(hits, lanes_int_ge(hat, 0)), tally.hat_stress, hat, stress);
        }
    }
}

LANES_KERNEL(accept_points, AcceptArguments) {
    const Maps *maps = &args.integrand->maps;
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        lanes_int trial = lanes_int_load_rows(args.points.trial, rows);
        lanes_real ratio = lanes_broadcast(1);
        lanes_mask is_kept;
        if (args.verdicts) {
            is_kept = lanes_int_ne(lanes_load_uint8s(args.verdicts + rows.first, 1, rows.count), 0);
        } else {
            lanes_random random = random_of(args.source, trial, STREAM_ACCEPT);
            lanes_real u = lanes_uniform(&random);
            ratio = magnitude_of(args.integrand, &args.points, rows) / args.maximum;
            is_kept = lanes_mask_and(lanes_is_finite(ratio),
                                     lanes_lt(u, args.thinning * lanes_min(ratio, 1)));
        }
        is_kept = lanes_mask_and(is_kept, lanes_first_n(rows.count));
        lanes_store_rows(args.points.excess, rows, lanes_select(is_kept, lanes_max(ratio, 1), 0));
        if (!args.only_marks && lanes_any(is_kept))
            move_points(maps, &args.points, rows, is_kept, &args.accepted);
    }
}
