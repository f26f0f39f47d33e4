/* The inside of a process handle. */
#ifndef AMPLANE_API_PROCESS_H
#define AMPLANE_API_PROCESS_H

#include "api/family.h"

typedef struct InquiryRoutine {
    struct InquiryRoutine *next;
    Inquiry inquiry;
    Routine *routine;
    const int32_t *numbers; /* the inquiry's */
    const Plan *plan;
} InquiryRoutine;

/* One set of diagrams at the process's parameter point. */
typedef struct {
    PlanEntry *entry;
    const Variant *plain;
    const Member *member; /* the first that has these diagrams */
    double masses[MAX_LEGS];
    _Atomic(Routine *) routines[VARIANT_COUNT];
    _Atomic(InquiryRoutine *) inquiries;
} Binding;

struct amplane_process {
    Family *family;
    Arena *arena; /* guarded by the family's lock */
    const Point *point;
    Binding *bindings;
    StringArray warnings;
};

/* amplane_process_create, with PlanOptions.gauge_legs. */
amplane_status process_create(const amplane_model *model, const char *text,
                              const amplane_options *options, unsigned gauge_legs,
                              amplane_process **process, amplane_error *error);

/* Sets the routines that give a subprocess's `wanted` results. The first use of a kind makes them.
 */
amplane_status process_routines(const amplane_process *process, const Member *member,
                                unsigned wanted, Routines *routines, amplane_error *error);

/* Gives a program the process's numbers. It is for the work of family_attempt(). */
Routine *process_bind(const amplane_process *process, const Binding *binding, const Plan *plan,
                      const Variant *variant, const Variation *variation);

#endif
