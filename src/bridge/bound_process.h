/* A description bound to a parameter card: what both bridges evaluate, and what `amplane madevent`
 * tries out. Functions that can fail run inside attempt(). */
#ifndef AMPLANE_BRIDGE_BOUND_PROCESS_H
#define AMPLANE_BRIDGE_BOUND_PROCESS_H

#include "bridge/numbering.h"

typedef struct {
    amplane_subprocess subprocess;
    Numbering numbering;
} Flavour;

/* All zero is empty. After a failure it must still be freed. */
typedef struct {
    Arena arena;
    amplane_model *model;
    amplane_process *process;
    ARRAY(Flavour) flavours; /* the subprocesses, which all have the same number of legs */
} BoundProcess;

/* First give it a model, and set that model's parameters. */
void bound_load_model(BoundProcess *bound, const Description *description);
void bound_copy_model(BoundProcess *bound, const amplane_model *model);
void bound_read_card(BoundProcess *bound, const char *path);

/* Then plan; or share the plans, and the flow numbers, of one bound to the model's defaults. */
void bound_plan(BoundProcess *bound, const Description *description);
void bound_rebind(BoundProcess *bound, const BoundProcess *defaults,
                  const Description *description);

/* Raises each width that is not 0 to at least `share` of its mass. MadEvent does so in
 * its matrix element, and corrects the weight in its phase space. */
void bound_widen(BoundProcess *bound, const Description *description, double share);

/* 0 for null. */
double bound_parameter(const BoundProcess *bound, const char *name);

amplane_backend bound_backend(const BoundProcess *bound);
void bound_print_warnings(const BoundProcess *bound);
void bound_free(BoundProcess *bound);

/* Fails with the error's message unless the call that may have written it succeeded. */
void require(amplane_status status, const amplane_error *error);

/* Lets AMPLANE_BACKEND overrule the description. */
void read_backend_variable(Description *description);

/* The variable's value; null if it is unset or empty. */
const char *environment(const char *name);

#endif
