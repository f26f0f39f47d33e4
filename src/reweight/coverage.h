/* What a change of model or of couplings asks beyond what the sample can give. Both run once the
 * first block is evaluated. */
#ifndef AMPLANE_REWEIGHT_COVERAGE_H
#define AMPLANE_REWEIGHT_COVERAGE_H

#include "reweight/evaluator.h"
#include "reweight/hypothesis.h"

/* `baseline` is the sample's own process in another model, with the values carried over to it. If
 * that differs from `own`, or could not be planned, an input that was set to 0 for want of a value
 * may be the cause: this then fails, unless the launch sets it. `theory` is the launch's. */
void check_transfer(Evaluator *evaluator, const Column *baseline, const Column *own,
                    const Hypothesis *hypothesis, size_t theory);

/* Warns of subprocesses that some weight has and the sample lacks. */
void warn_of_missing_subprocesses(Evaluator *evaluator);

#endif
