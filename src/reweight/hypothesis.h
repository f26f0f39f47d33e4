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
} Hypothesis;

typedef ARRAY(Hypothesis) Hypotheses;

/* In MadGraph's order and with its ids. A fault calls fail(), naming the card's line. */
Hypotheses hypotheses_expand(Sample *sample, const ReweightCard *card);

#endif
