/* The events of one hypothesis, with its weight for their own. They wait in a spool, since <init>
 * and the weights' unit are known only after the last. Faults call fail(). */
#ifndef AMPLANE_RESAMPLE_NEW_FILE_H
#define AMPLANE_RESAMPLE_NEW_FILE_H

#include "resample/mover.h"
#include "resample/new_header.h"
#include "text/spool.h"

/* All zero but for the sample can be closed. */
typedef struct {
    Sample *sample;
    const char *path;
    NewHeader header; /* its lines hold sums of weights until it is written */
    Spool spool;      /* texts, each followed by a weight */
    Text text;        /* that follows the last weight */
    size_t copied;    /* of the block's text */
    uint64_t events, dropped;
    Index process_ids;
} NewFile;

/* Takes the block's events in turn. `moved` may be null. */
void new_file_add(NewFile *file, const Event *event, const Channel *channel,
                  const MovedEvent *moved, double weight);
void new_file_end_block(NewFile *file);

/* `share` turns a weight into its part of the cross section, whose error is in the summary. */
void new_file_write(NewFile *file, Output *output, double share,
                    const amplane_weight_summary *summary);

#endif
