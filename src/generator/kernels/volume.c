/* The volume that each point stands for, and the sieve that lets a few stand for many. */
#include "generator/kernels/rows.h"

/* The mixture of all channels. `own` becomes the part of the one that drew the point. */
LANES_INLINE lanes_real density_of(const Maps *maps, const LanePoint *point, lanes_int drawn_by,
                                   lanes_real *own) {
    lanes_real density = lanes_zero();
    *own = density;
    MapMemo memo;
    memo_clear(&memo);
    LANES_NO_UNROLL
    for (int channel = 0; channel < maps->channel_count; channel++) {
        if (maps->channel_shares[channel] == 0)
            continue;
        lanes_real part =
            maps->channel_shares[channel] * channel_density(maps, channel, point, &memo);
        *own = lanes_select(lanes_int_eq(drawn_by, channel), part, *own);
        density += part;
    }
    return density;
}

LANES_BOUNDED_KERNEL(find_volumes, VolumeArguments, 256, 1) {
    const Maps *maps = &args.integrand->maps;
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        LanePoint point;
        point_load(maps, &args.points, rows, &point);
        lanes_real own;
        lanes_real density =
            density_of(maps, &point, lanes_int_load_rows(args.points.channel, rows), &own);
        lanes_real volume = lanes_select(lanes_gt(density, 0), 1 / density, 0);
        lanes_store_rows(args.points.volume, rows, volume);
        lanes_store_rows(args.points.own_share, rows, own * volume);
        lanes_store_rows(args.points.chance, rows, lanes_broadcast(1));
    }
}

LANES_KERNEL(sift_points, SiftArguments) {
    const PointTable *points = &args.points;
    LANES_FOR_ROWS (rows, team, points->rows) {
        lanes_real volume = lanes_load_rows(points->volume, rows);
        lanes_real estimate = lanes_exp(lanes_load_rows(points->estimate, rows)) * volume;
        lanes_real chance = /* 1 for a NaN */
            lanes_max(lanes_min(estimate / args.sieve.threshold, 1), args.sieve.least_chance);
        lanes_random random =
            random_of(args.source, lanes_int_load_rows(points->trial, rows), STREAM_SIEVE);
        lanes_mask is_kept =
            lanes_mask_and(lanes_lt(lanes_uniform(&random), chance), lanes_first_n(rows.count));
        if (args.is_final) {
            lanes_store_rows(points->volume, rows, volume / chance);
            lanes_store_rows(points->chance, rows, chance);
        }
        if (lanes_any(is_kept))
            move_points(&args.integrand->maps, points, rows, is_kept, &args.kept);
    }
}
