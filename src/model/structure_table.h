/* A model's colour structures, or its Lorentz structures. Each is expanded once for each kind of
 * legs, and stored once for each result. */
#ifndef AMPLANE_MODEL_STRUCTURE_TABLE_H
#define AMPLANE_MODEL_STRUCTURE_TABLE_H

#include "model/structure.h"
#include "support/index.h"

/* Set the arenas and zero the rest. Only `structures` is in the first. */
typedef struct {
    Arena *arena, *scratch;
    Structures structures;
    Index uses, results;
    IntArray number_of_use;
} StructureTable;

/* These return the structure's number, or VANISHING_STRUCTURE. `source` need not have the legs. */
int structure_table_expand(StructureTable *table, const Model *model, const Vertex *vertex,
                           StructureSource source);
int structure_table_add(StructureTable *table, Structure structure);

#endif
