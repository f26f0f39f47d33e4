#include "pdf_kernel.h"

#include "pdf/interpolate.h"

#include <lanes/kernel.h>

LANES_KERNEL(pdf_look_up, PdfLookUp) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_real q2 = lanes_load_rows(args.q2, rows), xf[PDF_MAX_FLAVOURS];
        if (args.columns)
            pdf_evaluate(&args.table, lanes_load_rows(args.x, rows), q2, args.columns, xf);
        for (unsigned left = args.columns; left; left &= left - 1)
            lanes_store_rows(args.results + lanes_lowest_bit(left) * args.count, rows,
                             xf[lanes_lowest_bit(left)]);
        lanes_store_rows(args.results + PDF_MAX_FLAVOURS * args.count, rows,
                         alpha_s_at(&args.alpha_s, q2));
    }
}
