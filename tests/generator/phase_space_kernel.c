#include "phase_space_kernel.h"

#include "generator/phase_space/maps.h"
#include "generator/run/on_lanes.h"

/* A fixed beam gives all that it has. */
LANES_INLINE lanes_real imbalance_of(const Maps *maps, const LanePoint *point) {
    const BeamPair *beams = &maps->beams;
    LightCone sum = cone_sum(point, (1u << maps->legs) - (1u << maps->initial_legs));
    lanes_real imbalance = lanes_sqrt(cone_pt2(sum) / (beams->plus * beams->minus));
    if (!beams->has_pdf[0])
        imbalance += lanes_abs(sum.plus / beams->plus - 1);
    if (!beams->has_pdf[1])
        imbalance += lanes_abs(sum.minus / beams->minus - 1);
    return imbalance;
}

LANES_BOUNDED_KERNEL(draw_from_channel, ChannelArguments, 256, 1) {
    LANES_FOR_ROWS (rows, team, args.count) {
        Drawing drawing;
        drawing.random = lanes_random_items(
            args.seed, LANES_VALUE_CAST(lanes_u64, lanes_index() + (int32_t)rows.first), 0);
        drawing.is_valid = lanes_first_n(rows.count);
        drawing.axes = 0;
        LanePoint point;
        channel_draw(args.maps, args.channel, &drawing, &point);
        lanes_mask passes = lanes_mask_and(drawing.is_valid, cuts_pass(args.cuts, &point));
        lanes_store_rows(args.results + DRAWN_PASSES * args.count, rows,
                         lanes_select(passes, lanes_broadcast(1.0), lanes_zero()));
        if (!lanes_any(passes))
            continue;

        /* Some other channels come first, so that this one recalls what they have found. */
        MapMemo memo;
        memo_clear(&memo);
        for (int step = 1; step < args.maps->channel_count; step *= 3)
            channel_density(args.maps, (args.channel + step) % args.maps->channel_count, &point,
                            &memo);
        lanes_store_rows(args.results + DRAWN_DENSITY * args.count, rows,
                         channel_density(args.maps, args.channel, &point, &memo));
        if (args.other)
            lanes_store_rows(args.results + DRAWN_OTHER_DENSITY * args.count, rows,
                             channel_density(args.other, args.channel, &point, NULL));
        lanes_store_rows(args.results + DRAWN_IMBALANCE * args.count, rows,
                         imbalance_of(args.maps, &point));
        for (int axis = 0; axis < args.maps->most_axes; axis++)
            lanes_store_rows(args.results + (size_t)(DRAWN_HATS + axis) * args.count, rows,
                             axis < drawing.axes ? lanes_from_int(drawing.hats[axis])
                                                 : lanes_broadcast(-1.0));
    }
}
