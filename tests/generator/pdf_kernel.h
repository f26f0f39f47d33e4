/* The look-ups of pdf/interpolate.h, for arrays of points. */
#ifndef AMPLANE_TESTS_PDF_KERNEL_H
#define AMPLANE_TESTS_PDF_KERNEL_H

#include "pdf/pdf.h"

#include <lanes/launch.h>

typedef struct {
    PdfTable table;
    AlphaSTable alpha_s;
    unsigned columns;
    size_t count;
    const double *x, *q2;
    double *results; /* [PDF_MAX_FLAVOURS + 1][count], with alpha_s last */
} PdfLookUp;

LANES_DECLARE_KERNEL(pdf_look_up);

#endif
