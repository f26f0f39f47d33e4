/* Finds the subprocess of each event of a mixed batch, and sorts the events by plan. */
#ifndef AMPLANE_API_SORTING_H
#define AMPLANE_API_SORTING_H

#include "diagrams/process_set.h"

#include <amplane/evaluate.h>

typedef struct {
    int32_t member;          /* or NO_MEMBER */
    uint8_t order[MAX_LEGS]; /* the place in the event of each of the member's legs */
} EventTicket;

/* A block of a batch. Its events are counted from `first`, and the caller provides the arrays. */
typedef struct {
    size_t first, count;
    EventTicket *tickets; /* by event */
    uint32_t *events;     /* those of each plan in turn, and then those that fit no subprocess */
    uint32_t *ends;       /* in `events`, of each plan's and of those others */
} SortedBlock;

void sort_block(const ProcessSet *set, const amplane_batch *batch, int threads, SortedBlock block);

#endif
