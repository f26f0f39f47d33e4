#include "run_kernel.h"

#include "generator/run/on_lanes.h"

LANES_KERNEL(judge_points, JudgeArguments) {
    LANES_FOR_ROWS (rows, team, args.count) {
        LanePoint point;
        for (size_t leg = 0; leg < KINEMATICS_MAX_LEGS; leg++) {
            const double *column = args.cone + 4 * leg * args.count;
            point.legs[leg].plus = lanes_load_rows(column, rows);
            point.legs[leg].minus = lanes_load_rows(column + args.count, rows);
            point.legs[leg].x = lanes_load_rows(column + 2 * args.count, rows);
            point.legs[leg].y = lanes_load_rows(column + 3 * args.count, rows);
        }
        point.total = cone_sum(&point, args.cuts->final_set);
        point.total.x = point.total.y = lanes_zero();
        lanes_mask pass = cuts_pass(args.cuts, &point);
        Scales scales = scales_of(&args.scales, &point);
        lanes_store_rows(args.results, rows,
                         lanes_select(pass, lanes_broadcast(1.0), lanes_zero()));
        lanes_store_rows(args.results + args.count, rows, scales.renormalisation2);
        lanes_store_rows(args.results + 2 * args.count, rows, scales.factorisation2[0]);
        lanes_store_rows(args.results + 3 * args.count, rows, scales.factorisation2[1]);
    }
}
