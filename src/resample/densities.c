#include "resample/densities.h"

#include "pdf/interpolate.h"

#include <lanes/kernel.h>

LANES_KERNEL(look_up_luminosities, LuminosityLookup) {
    const int beams = args.table ? 2 : 0;
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_real product = lanes_broadcast(1), xf[PDF_MAX_FLAVOURS];
        LANES_NO_UNROLL
        for (int beam = 0; beam < beams; beam++) {
            pdf_evaluate(args.table, lanes_load_rows(args.x[beam], rows),
                         lanes_load_rows(args.factorisation2[beam], rows), 1u << args.columns[beam],
                         xf);
            product *= xf[args.columns[beam]];
        }
        lanes_store_rows(args.luminosity, rows, product);
        lanes_store_rows(args.alpha_s, rows,
                         alpha_s_at(args.running, lanes_load_rows(args.renormalisation2, rows)));
    }
}
