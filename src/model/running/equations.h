/* The renormalisation-group equations of a model's running.py, and what follows them or MU_R. */
#ifndef AMPLANE_MODEL_RUNNING_EQUATIONS_H
#define AMPLANE_MODEL_RUNNING_EQUATIONS_H

#include "model/formula.h"

/* Adds the terms and the settings, once `parameters` has the draft's own. */
void equations_add(Arena *arena, Compiler *compiler, Parameters *parameters);

/* Marks all that runs, once the circuit is final. */
void equations_mark(Arena *arena, Model *model, Parameters *parameters);

#endif
