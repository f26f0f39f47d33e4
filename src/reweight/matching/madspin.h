/* Events that MadSpin has decayed follow the process with the decays of MadSpin's card. */
#ifndef AMPLANE_REWEIGHT_MATCHING_MADSPIN_H
#define AMPLANE_REWEIGHT_MATCHING_MADSPIN_H

#include "reweight/matching/routes.h"

/* Whether a line of the card decays this particle. */
bool madspin_decays(Sample *sample, Theory *theory, int32_t pdg);

/* The theory's lines, each with all decays that one of its subprocesses can have. */
const Planned *madspin_whole_process(Sample *sample, Theory *theory);

/* Takes a route of the event's `undecayed` legs to those of its final `legs`. The event's mothers
 * tell identical particles apart. */
Routes madspin_routes(Sample *sample, Theory *theory, const Decays *decays, const Legs *undecayed,
                      const Route *production, const Legs *legs);

#endif
