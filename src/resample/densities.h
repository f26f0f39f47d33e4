/* A kernel that looks up both beams' densities, and alpha_s, at some points. */
#ifndef AMPLANE_RESAMPLE_DENSITIES_H
#define AMPLANE_RESAMPLE_DENSITIES_H

#include "pdf/pdf.h"

#include <lanes/launch.h>

typedef struct {
    const PdfTable *table; /* null without PDFs */
    const AlphaSTable *running;
    unsigned columns[2];
    size_t count;
    const double *x[2], *factorisation2[2], *renormalisation2;
    double *luminosity; /* x₁ f₁ x₂ f₂ */
    double *alpha_s;
} LuminosityLookup;

LANES_DECLARE_KERNEL(look_up_luminosities);

#endif
