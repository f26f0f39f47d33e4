/* A description bound to a parameter card: what both bridges evaluate, and what `amplane madevent`
 * tries out. Functions that can fail run inside attempt(). */
#ifndef AMPLANE_BRIDGE_BINDING_H
#define AMPLANE_BRIDGE_BINDING_H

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
} Binding;

/* First give it a model, and set that model's parameters. */
void binding_load_model(Binding *binding, const Description *description);
void binding_copy_model(Binding *binding, const amplane_model *model);
void binding_read_card(Binding *binding, const char *path);

/* Then plan; or share the plans, and the flow numbers, of a binding to the model's defaults. */
void binding_plan(Binding *binding, const Description *description);
void binding_rebind(Binding *binding, const Binding *defaults, const Description *description);

/* Raises each resonance's width that is not 0 to at least `share` of its mass. MadEvent does so in
 * its matrix element, and corrects the weight in its phase space. */
void binding_widen(Binding *binding, const Description *description, double share);

/* 0 for null. */
double binding_parameter(const Binding *binding, const char *name);

amplane_backend binding_backend(const Binding *binding);
void binding_print_warnings(const Binding *binding);
void binding_free(Binding *binding);

/* Fails with the error's message unless the call that may have written it succeeded. */
void require(amplane_status status, const amplane_error *error);

/* Lets AMPLANE_BACKEND overrule the description. */
void read_backend_variable(Description *description);

/* The variable's value; null if it is unset or empty. */
const char *environment(const char *name);

#endif
