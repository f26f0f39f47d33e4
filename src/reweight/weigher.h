/* The ratios |M|²(hypothesis) / |M|²(sample) of a block's events, for all hypotheses at once. */
#ifndef AMPLANE_REWEIGHT_WEIGHER_H
#define AMPLANE_REWEIGHT_WEIGHER_H

#include "reweight/evaluator.h"

typedef struct {
    Sample *sample;
    ReweightCard card;
    const Monomials *monomials; /* in its place */
    Hypotheses hypotheses;
    bool has_late_ambiguity; /* an earlier pass has met one: see weigher_rule */

    Evaluator evaluator; /* its first columns are those of the hypotheses */
    size_t *baselines;   /* for each that changes the model, a column as check_transfer takes it */
    size_t denominators[HELICITY_RULE_COUNT]; /* columns; 0 for none */
} Weigher;

/* For a card, or if that is null for the sample's option `polynomial`. It must not be moved. */
void weigher_create(Weigher *weigher, Sample *sample, const ReweightCard *card);

/* Fails if `output` is a card or a model's file that the weights are made from. */
void weigher_protect(const Weigher *weigher, const char *output);

/* Completes the columns, once the evaluator has prepared its first block. */
void weigher_begin(Weigher *weigher);

/* As evaluator_copy. */
void weigher_copy(Weigher *copy, Sample *sample, const Weigher *source);

/* How a weight has to treat helicities, by the events so far. */
HelicityRule weigher_rule(const Weigher *weigher, size_t weight);

/* Lines with all that a weight depends on. So equal headers mean the same job. */
const char *const *weigher_describe(Weigher *weigher);

/* Once the first block is evaluated: see coverage.h. */
void weigher_check_coverage(Weigher *weigher);

/* For an event of the block that is evaluated. */
double weigher_ratio(const Weigher *weigher, size_t weight, size_t event);

#endif
