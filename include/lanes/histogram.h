/* Histograms whose sums do not depend on the schedule. A histogram is an array of the exact sums of
 * <lanes/sum.h>, zeroed; lanes_sum_value reads a bin.
 *
 *     LANES_FOR_ROWS (rows, team, args.count)
 *         lanes_histogram_add(lanes_first_n(rows.count), args.bins,
 *                             lanes_search(args.edges, args.edge_count, x), weight);
 *
 * That takes edge_count + 1 bins, of which the first and the last are underflow and overflow. To
 * count entries, lanes_u64_atomic_scatter_add is as repeatable, and faster. */
#ifndef LANES_HISTOGRAM_H
#define LANES_HISTOGRAM_H

#include "each.h"
#include "sum.h"

/* Adds each lane where m is true to bins[index], atomically: indices may repeat. */
LANES_INLINE void lanes_histogram_add(lanes_mask m, lanes_sum *bins, lanes_int index,
                                      lanes_real weight) {
    LANES_FOR_LANES (lane, lanes_width())
        if (LANES_OWN_(m.bits_, lane))
            lanes_sum_add(bins + LANES_OWN_(index, lane), (double)LANES_OWN_(weight, lane));
}

#endif
