/* From random numbers to the points that pass the cuts. */
#include "generator/kernels/rows.h"
#include "generator/phase_space/maps.h"
#include "generator/run/on_lanes.h"

LANES_BOUNDED_KERNEL(draw_points, DrawArguments, 256, 1) {
    const Maps *maps = &args.integrand->maps;
    LANES_FOR_ROWS (rows, team, args.trials.rows) {
        int channel = channel_of_page(maps, args.shift, args.first_page + rows.first / PAGE_POINTS);
        lanes_int trial = lanes_index() + (args.first_trial + (int32_t)rows.first);
        Drawing drawing;
        drawing.random = random_of(args.source, trial, STREAM_MAP);
        drawing.is_valid = lanes_first_n(rows.count);
        drawing.axes = 0;
        LanePoint point;
        channel_draw(maps, channel, &drawing, &point);

        if (args.counts && rows.first % PAGE_POINTS == 0)
            lanes_u64_atomic_add(args.counts + channel * COUNTS_A_CHANNEL + COUNT_TRIALS,
                                 PAGE_POINTS);
        if (!lanes_any(drawing.is_valid))
            continue;
        lanes_mask passes =
            lanes_mask_and(drawing.is_valid, cuts_pass(&args.integrand->cuts, &point));
        if (!lanes_any(passes))
            continue;
        for (int axis = 0; args.keeps_hats && axis < maps->most_axes; axis++)
            lanes_int_store_rows(COLUMN_OF(args.trials.hats, axis), rows,
                                 axis < drawing.axes ? drawing.hats[axis]
                                                     : lanes_int_broadcast(-1));
        int32_t first = claim_rows(args.points.count, passes);
        if (args.bounds_volumes) {
            lanes_real own =
                maps->channel_shares[channel] * channel_density(maps, channel, &point, NULL);
            lanes_compress(passes, args.points.volume + first, 1 / (own + DBL_MIN));
        }
        lanes_int_compress(passes, args.points.channel + first, lanes_int_broadcast(channel));
        lanes_int_compress(passes, args.points.trial + first, trial);
        for (int leg = maps->initial_legs; leg < maps->legs; leg++) {
            lanes_compress(passes, COLUMN_OF(args.points.cone, 3 * leg) + first,
                           point.legs[leg].plus);
            lanes_compress(passes, COLUMN_OF(args.points.cone, 3 * leg + 1) + first,
                           point.legs[leg].x);
            lanes_compress(passes, COLUMN_OF(args.points.cone, 3 * leg + 2) + first,
                           point.legs[leg].y);
        }
    }
}
