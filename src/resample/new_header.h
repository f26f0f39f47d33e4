/* The header of a file whose events follow a hypothesis: the sample's, with what that outdates
 * replaced. Faults call fail(). */
#ifndef AMPLANE_RESAMPLE_NEW_HEADER_H
#define AMPLANE_RESAMPLE_NEW_HEADER_H

#include "reweight/hypothesis.h"

/* A line of <init>, in pb. */
typedef struct {
    int32_t id;
    double cross_section, error, largest;
} InitLine;

typedef ARRAY(InitLine) InitLines;

typedef struct {
    const Hypothesis *hypothesis;
    const char *description;
    bool has_moved_events;
    InitLines lines;
} NewHeader;

/* All that precedes </init>, in the sample's scratch. */
const char *new_header_text(Sample *sample, const NewHeader *header);

#endif
