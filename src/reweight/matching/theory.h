/* A model and a process that events are matched to. Parameter points that differ only in their
 * values share one, and with it the plans. */
#ifndef AMPLANE_REWEIGHT_MATCHING_THEORY_H
#define AMPLANE_REWEIGHT_MATCHING_THEORY_H

#include "reweight/matching/decays.h"
#include "reweight/sample.h"

/* One evaluation that is waiting: leg k of the subprocess is leg order[k] of the event. */
typedef struct {
    size_t event; /* in the block */
    int8_t order[MAX_EVENT_LEGS];
    bool is_own; /* as the route's */
    int orders;  /* of identical legs, which are averaged */
} Row;

typedef struct Planned Planned;
typedef struct Shortcut Shortcut;

/* A subprocess, and the block's events that belong to it. */
typedef struct {
    Planned *plan;
    int32_t number;
    amplane_subprocess subprocess;
    double masses[MAX_EVENT_LEGS];      /* that those events have */
    uint8_t helicities[MAX_EVENT_LEGS]; /* once it has any: bit h + 3 is set if the leg has h */
    bool has_checked_masses;
    ARRAY(Row) rows;
} Group;

/* The same with at most `count` of its rows, from `first` on. */
static inline Group group_part(const Group *group, size_t first, size_t count) {
    Group part = *group;
    part.rows.items += first;
    part.rows.count = count < group->rows.count - first ? count : group->rows.count - first;
    return part;
}

/* A process text, planned at the theory's own model. */
struct Planned {
    const char *text;
    const amplane_process *process; /* null if that has failed */
    amplane_error *failure;
    ARRAY(Group) groups;

    /* Once it is bound: */
    const amplane_process *source; /* at the theory's model, on the back end in use */
    amplane_process **bindings;    /* one for each of the theory's points */
    uint8_t *dependencies;         /* as amplane_process_dependencies gives them */
    bool depends_on_scale;         /* through the parameter MU_R */

    /* Once they are needed: */
    const Shortcut *shortcut;
    const amplane_process *polarised[3][3]; /* `source` for each pair of initial helicities */
};

typedef struct {
    const amplane_model *model;
    const char *model_name;
    Commands process;   /* without lines if each subprocess is inferred from its events */
    const char *origin; /* leads a message about the process */
    bool is_optional;   /* events need not fit it, and it need not have a diagram */
    double evaluations; /* an estimate, for the choice of back end */

    ARRAY(const amplane_model *) points; /* copies of the model, to be complete before binding */
    StringArray point_origins;

    Index texts;
    ARRAY(Planned *) plans;
} Theory;

Theory theory_of_sample(Sample *sample);

/* It shares the processes and the points, but has groups of its own. */
Theory theory_copy(Arena *arena, const Theory *source);

/* Plans `text`, unless that has been done or tried. */
Planned *theory_plan(Sample *sample, Theory *theory, const char *text);

/* The plan of all its lines, in which a subprocess's label is the index of its line. It has a
 * process unless the theory is optional. */
Planned *theory_lines(Sample *sample, Theory *theory);

/* Makes the plan's bindings, unless it has them. */
void theory_bind(Sample *sample, Theory *theory, Planned *plan);

#endif
