/* Whether a subprocess can be planned, as far as its legs tell. */
#ifndef AMPLANE_DIAGRAMS_SIZE_H
#define AMPLANE_DIAGRAMS_SIZE_H

#include "process/process.h"

/* Eight gluons, or a quark pair and seven. */
enum { MAX_FLOWS = 5040 };

/* An error if a leg is not supported, or the colour and helicity sums are past the limits. */
amplane_status size_check(const Model *model, const Subprocess *subprocess, amplane_error *error);

#endif
