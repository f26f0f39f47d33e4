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

/* Set `model` and zero the rest. */
typedef struct {
    const Model *model;
    int max_legs;
    Index keys;
    ARRAY(VertexEntry) entries;
    int *pairs; /* [particle][1 + another particle, or 0]: 1 + the number of their entry, or 0 */
} VertexTable;

/* Adds the vertices of up to so many legs that it lacks. */
void vertex_table_extend(Arena *arena, VertexTable *table, int max_legs);

/* Null if no vertex takes these particles, which may be in any order. */
const VertexEntry *vertex_table_find(const VertexTable *table, const int *particles, int count);

#endif
