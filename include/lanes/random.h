/* Random numbers that are the same, bit for bit, on every target: see ops/random.h.
 *
 *     LANES_FOR_ROWS (rows, team, args.count) {
 *         lanes_random random = lanes_random_from(args.seed, rows.first, 0);
 *         lanes_real x = lanes_uniform(&random), y = lanes_uniform(&random);
 *
 * A number is a function of the seed, the item, the stream and its place in the stream, and of
 * nothing else: not of N, the threads or the launch. */
#ifndef LANES_RANDOM_H
#define LANES_RANDOM_H

#include "math.h"

#define LANES_TEMPLATE_ "random.h"
#include "ops/each_family.h"

#endif
