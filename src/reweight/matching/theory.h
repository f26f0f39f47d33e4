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
} Row;

typedef struct Plan Plan;

/* A subprocess, and the block's events that belong to it. */
typedef struct {
    Plan *plan;
    int32_t number;
    amplane_subprocess subprocess;
    double masses[MAX_EVENT_LEGS]; /* that those events have */
    bool has_checked_masses;
    ARRAY(Row) rows;
} Group;

struct Plan {
    const amplane_process *process;
    const amplane_process **bindings; /* for the evaluator to fill in */
    ARRAY(Group) groups;
};

typedef struct {
    const amplane_model *model;
    const char *model_name;
    const char *process; /* null if each subprocess is inferred, and planned when it first occurs */
    const char *origin;  /* leads a message about the process */
    double evaluations;  /* an estimate, for the choice of back end */
    Index texts;
    ARRAY(Plan *) plans;
} Theory;

/* `group` is null if there is no match. */
typedef struct {
    Group *group;
    int8_t order[MAX_EVENT_LEGS];
} Route;

/* Plans the theory's process, if it has one. */
void theory_plan(Sample *sample, Theory *theory);

/* Finds the subprocess with these legs; among several, the one labelled `process_id`. A theory
 * without a process plans `inferred`, and fails if it has no diagram. */
Route theory_match(Sample *sample, Theory *theory, const Legs *legs, int32_t process_id,
                   const char *inferred);

void notify_process_warnings(Sample *sample, const amplane_process *process);

#endif
