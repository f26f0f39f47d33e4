/* What each new weight assumes: the parameter points of a reweight card, once it meets a sample. */
#ifndef AMPLANE_REWEIGHT_HYPOTHESIS_H
#define AMPLANE_REWEIGHT_HYPOTHESIS_H

#include "reweight/card.h"
#include "reweight/sample.h"

typedef struct {
    const char *id;
    const Launch *launch;
    const amplane_model *model; /* the sample owns it */
    const char *description;    /* lines, in the words of a reweight card */

    /* After `change model`: that model with the sample's values, and for each of its parameters
     * the amplane_origin of its value here. What the launch sets counts as from the source. */
    const amplane_model *transferred;
    const uint8_t *origins;
} Hypothesis;

typedef ARRAY(Hypothesis) Hypotheses;

/* In MadGraph's order and with its ids. A fault calls fail(), naming the card's line. */
Hypotheses hypotheses_expand(Sample *sample, const ReweightCard *card);

#endif
