/* `change output 2.0`: a file for each hypothesis, whose events have its masses and its weight.
 * Faults call fail(). */
#ifndef AMPLANE_RESAMPLE_NEW_EVENTS_H
#define AMPLANE_RESAMPLE_NEW_EVENTS_H

#include "resample/new_file.h"
#include "reweight/tally.h"

/* All zero can be closed. */
typedef struct {
    Mover mover;
    ARRAY(NewFile) files;
    Output output;
    Arena arena; /* of that */
} NewEvents;

/* Starts with a weigher that has read nothing yet. One file is `path`, and several have their ids
 * before its suffix. */
void new_events_make(NewEvents *job, Weigher *weigher, const char *input, const char *path,
                     Tally *tally);

void new_events_close(NewEvents *job);

#endif
