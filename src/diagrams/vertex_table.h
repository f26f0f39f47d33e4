/* Which vertices a set of currents can meet in. All particles are read as outgoing. */
#ifndef AMPLANE_DIAGRAMS_VERTEX_TABLE_H
#define AMPLANE_DIAGRAMS_VERTEX_TABLE_H

#include "model/model.h"
#include "support/index.h"

/* A vertex with one of its slots left open. */
typedef struct {
    int vertex, slot;
} Opening;

typedef struct {
    ARRAY(Opening) openings; /* of vertices whose other particles are exactly these */
    bool can_grow;           /* whether a vertex takes these and more */
} VertexEntry;

typedef struct {
    const Model *model;
    Index keys;
    ARRAY(VertexEntry) entries;
} VertexTable;

/* Leaves out vertices of more than `max_legs` legs. */
VertexTable vertex_table_build(Arena *arena, const Model *model, int max_legs);

/* Null if no vertex takes these particles, which may be in any order. */
const VertexEntry *vertex_table_find(const VertexTable *table, const int *particles, int count);

#endif
