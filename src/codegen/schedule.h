/* Puts the items in order, and gives each buffer a place that it shares with those that are never
 * alive with it. */
#ifndef AMPLANE_CODEGEN_SCHEDULE_H
#define AMPLANE_CODEGEN_SCHEDULE_H

#include "codegen/code.h"
#include "program/recipe.h"

typedef struct {
    IntArray order;      /* of the items that are needed */
    IntArray level_ends; /* into `order` */
    int *places;         /* by buffer; -1 for one that is not needed */
    int scratch_size;
} Schedule;

Schedule schedule_build(const Code *code);

#endif
