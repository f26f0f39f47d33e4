/* The width of one decay channel. */
#ifndef AMPLANE_WIDTHS_PARTIAL_H
#define AMPLANE_WIDTHS_PARTIAL_H

#include "backend/backend.h"
#include "diagrams/vertex_table.h"
#include "widths/decay.h"

/* Gives an automatic width, by its parameter. */
typedef struct {
    double (*width_of)(void *context, int parameter);
    void *context;
} WidthSource;

/* What the channels of one particle share. */
typedef struct {
    int parent;
    Point
        *point; /* of point_for_decays_at(). It gains the automatic widths that propagators need */
    WidthSource source; /* is asked about lighter particles only */
    VertexTable table;
    Backend backend;
    Arena arena;                     /* for the particle */
    Arena channel_arena, scratch[2]; /* for a channel */
} DecayStudy;

/* 0 if a first look puts it below `negligible`. */
double partial_width(DecayStudy *study, DecayProducts products, double negligible);

#endif
