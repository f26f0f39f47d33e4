/* Expands a line's labels and assigns its decays, giving the subprocesses. */
#ifndef AMPLANE_PROCESS_EXPAND_H
#define AMPLANE_PROCESS_EXPAND_H

#include "process/syntax.h"

/* One serves all lines, which share the limits. */
typedef struct {
    Arena *arena;
    const Model *model;
    const uint32_t *charges;
    DecayTest test;
    const char *line;
    double steps;
    long trees;
} LabelExpander;

/* Fills in the candidates, or fails if there is none. */
void expand_line(LabelExpander *expander, const Pattern *pattern, ProcessLine *line);

#endif
