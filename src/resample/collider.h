/* The beams of a sample, and what an event's weight owes to them. Faults call fail(). */
#ifndef AMPLANE_RESAMPLE_COLLIDER_H
#define AMPLANE_RESAMPLE_COLLIDER_H

#include "resample/hard_scales.h"
#include "reweight/sample.h"

#include "pdf/pdf.h"

/* All zero can be closed. */
typedef struct {
    const RunCard *card;
    bool has_pdfs;
    Store store;
    Pdf pdf;
} Collider;

/* The incoming legs of an event, by their beams. */
typedef struct {
    int32_t pdg[2];
    double x[2];
    HardScales scales;
} Collision;

/* The banner's run card, for the sample's own process. */
const RunCard *sample_run_card(Sample *sample, const amplane_process *process);

void collider_open(Collider *collider, Sample *sample, const RunCard *card);
void collider_close(Collider *collider);

Collision collision_of(const Collider *collider, const int32_t *pdg, Momentum *momenta,
                       HardScales scales);

/* The densities and the flux, up to a constant; 1 without PDFs. Also gives alpha_s. */
double collider_factor(const Collider *collider, const Collision *collision, double *alpha_s);

/* A lighter final state has rapidities at which the sample's would have needed x > 1. This is the
 * luminosity there over that of the rest, for an event that was moved from `before`. */
double collider_shortfall(const Collider *collider, const Collision *before,
                          const Collision *after);

#endif
