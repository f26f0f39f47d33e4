/* The process of an event whose file does not name one.
 *
 * A status-2 line tells the coupling orders, but not the diagrams: writers call every lepton pair a
 * Z, whether a photon or a contact term made it. So only a narrow scalar or fermion becomes a decay
 * chain, and all else is left to the diagrams of those orders. */
#ifndef AMPLANE_REWEIGHT_MATCHING_INFERENCE_H
#define AMPLANE_REWEIGHT_MATCHING_INFERENCE_H

#include "reweight/matching/theory.h"

/* Plans it in the theory, and fills in the legs in its order. They are the same for each theory,
 * and the text is the same for events that differ only in the order of their lines. */
Planned *infer_process(Sample *sample, Theory *theory, const Decays *decays, Legs *legs);

#endif
