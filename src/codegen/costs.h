/* What a term costs. */
#ifndef AMPLANE_CODEGEN_COSTS_H
#define AMPLANE_CODEGEN_COSTS_H

#include "codegen/code.h"

typedef struct {
    int operations; /* additions and multiplications */
    int time;       /* roughly, in a warp's cycles */
} Cost;

Cost term_cost(Form form, const CodeTerm *term);
int item_time(const Code *code, const CodeItem *item);

#endif
