/* MadEvent's AMP2: each channel's share of the squares of its diagrams. Functions that can fail
 * run inside attempt(). */
#ifndef AMPLANE_BRIDGE_DIAGRAM_WEIGHTS_H
#define AMPLANE_BRIDGE_DIAGRAM_WEIGHTS_H

#include "bridge/bound_process.h"

typedef struct {
    size_t group, channel;
    double part; /* of the group's square; below 1 if several channels fit it */
} DiagramLink;

/* Without links there are no weights: the diagrams are too many, or none fits a channel. */
typedef struct {
    size_t group_count, channel_count;
    IntArray groups; /* by diagram, as in amplane_batch */
    ARRAY(DiagramLink) links;
} DiagramWeights;

/* In the process's arena. If the description has no channels, each diagram is its own. */
DiagramWeights diagram_weights_create(BoundProcess *bound, size_t flavour,
                                      const Description *description);

/* Receives an event's shares, [channel_count], which add up to 1. */
typedef void SharesUser(void *context, size_t event, const double *shares);

/* Room for squares and shares, which grows as needed. All zero is empty. */
typedef ARRAY(double) SharesRoom;

/* Of `events` only the count, the subprocess, the momenta and alpha_s are read, on the host. */
void diagram_weights_evaluate(const DiagramWeights *weights, BoundProcess *bound, SharesRoom *room,
                              const amplane_batch *events, SharesUser *use, void *context);

#endif
