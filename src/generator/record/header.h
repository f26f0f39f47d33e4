/* What an event file holds before its events: the banner and <init>. */
#ifndef AMPLANE_GENERATOR_RECORD_HEADER_H
#define AMPLANE_GENERATOR_RECORD_HEADER_H

#include "generator/run/card.h"

#include <amplane/generate.h>

typedef struct {
    const amplane_model *model;
    const char *model_name;
    const char *process; /* commands, one a line: define, generate and add process */
    const char *run_card;
    const char *weights; /* <initrwgt>; may be null */
    bool keeps_tchannel_widths;
    int32_t beam_pdg[2];
    double beam_energy[2];
    int32_t pdf_id[2];
    EventNorm event_norm;
    double alpha_s_mz; /* the one in use, for <slha>; 0 leaves the model's */
    const amplane_generator_result *result;
} RunRecord;

/* What event_norm multiplies the generator's weights by. */
double weight_factor(const RunRecord *run);

/* The model's card, and the quantum numbers of the new particles that it does not declare. */
const char *slha_element(Arena *arena, const amplane_model *model);

/* It depends on the run alone, so that one seed gives one file. */
const char *header_text(Arena *arena, const RunRecord *run);

#endif
