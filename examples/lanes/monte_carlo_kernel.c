/* The integral of exp(-r) cos(x) over the plane, with r drawn from exp(-r). */
#include "monte_carlo.h"

#include <lanes/kernel.h>
#include <lanes/math.h>
#include <lanes/random.h>

LANES_KERNEL(integrate, integrate_args) {
    const double turn = 6.283185307179586;
    LANES_FOR_ROWS (rows, team, args.rows) {
        lanes_random random = lanes_random_from(args.seed, rows.first, 0);
        lanes_real sum = lanes_zero(), squares = lanes_zero();
        for (int i = 0; i < args.points; i++) {
            lanes_real r = -lanes_log(lanes_uniform(&random));
            lanes_real x = r * lanes_cos(turn * lanes_uniform(&random));
            lanes_real weight = turn * r * lanes_cos(x);
            sum += weight;
            squares += weight * weight;
        }
        lanes_store_rows(args.sums, rows, sum);
        lanes_store_rows(args.squares, rows, squares);
    }
}
