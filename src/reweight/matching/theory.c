#include "reweight/matching/theory.h"

#include "reweight/offload.h"

#include <stdlib.h>
#include <string.h>

void notify_process_warnings(Sample *sample, const amplane_process *process) {
    const char *warning;
    for (size_t index = 0; (warning = amplane_process_warning(process, index)); index++)
        notify(sample, AMPLANE_NOTICE_WARNING, "%s", warning);
}

/* Null if it fails; sample->error then says why. */
static Plan *add_plan(Sample *sample, Theory *theory, const char *text) {
    amplane_process **process = sample_new_process(sample);
    if (amplane_process_create(theory->model, text, &sample->engine, process, &sample->error) !=
        AMPLANE_OK)
        return NULL;
    if (sample->options.may_use_gpu && sample->engine.backend == AMPLANE_BACKEND_AUTO)
        offload_if_worthwhile(process, theory->model, text, theory->evaluations);
    notify_process_warnings(sample, *process);

    Plan *plan = NEW(&sample->arena, Plan, 1);
    plan->process = *process;
    for (size_t index = 0; index < amplane_process_subprocess_count(*process); index++) {
        Group group = {.plan = plan, .number = (int32_t)index};
        group.subprocess.size = sizeof group.subprocess;
        amplane_process_subprocess(*process, index, &group.subprocess, NULL);
        APPEND(&sample->arena, plan->groups, group);
    }
    APPEND(&sample->arena, theory->plans, plan);
    return plan;
}

void theory_plan(Sample *sample, Theory *theory) {
    if (theory->process && !add_plan(sample, theory, theory->process))
        rethrow_in(&sample->error, "%s", theory->origin);
}

static bool needs_quark_mixing(Sample *sample, const Theory *theory, const char *text) {
    const char *name = base_name(&sample->arena, theory->model_name);
    name += starts_with(name, "loop_") ? strlen("loop_") : 0;
    if (sample->error.status != AMPLANE_ERROR_INPUT ||
        !(is_word(name, "sm") || starts_with(name, "sm-")))
        return false;
    amplane_model **model = sample_new_model(sample);
    return amplane_model_load("sm-ckm", model, NULL) == AMPLANE_OK &&
           amplane_process_create(*model, text, NULL, sample_new_process(sample), NULL) ==
               AMPLANE_OK;
}

static Plan *inferred_plan(Sample *sample, Theory *theory, const char *text) {
    int known = index_find(&theory->texts, text, strlen(text));
    if (known >= 0)
        return theory->plans.items[known];
    Plan *plan = add_plan(sample, theory, text);
    if (!plan && needs_quark_mixing(sample, theory, text))
        fail_with((Fault){.remedy = AMPLANE_REMEDY_QUARK_MIXING},
                  "%s needs quark mixing, which %s lacks", text, theory->model_name);
    if (!plan)
        rethrow_in(&sample->error, "inferred as %s", text);
    index_insert(&sample->arena, &theory->texts, text, strlen(text), NULL);
    notify(sample, AMPLANE_NOTICE_NOTE, "inferred subprocess: %s  [%s]", text,
           plan->groups.items[0].subprocess.orders);
    return plan;
}

/* Identical particles keep their order. */
static bool assign_legs(const amplane_subprocess *subprocess, const Legs *legs, int8_t *order) {
    if (subprocess->legs != legs->count || subprocess->initial_legs != legs->initial_count)
        return false;
    bool is_taken[MAX_EVENT_LEGS] = {0};
    for (int slot = 0; slot < legs->count; slot++) {
        bool is_initial = slot < legs->initial_count;
        int leg = is_initial ? 0 : legs->initial_count;
        int end = is_initial ? legs->initial_count : legs->count;
        while (leg < end && (is_taken[leg] || legs->pdg[leg] != subprocess->pdg[slot]))
            leg++;
        if (leg == end)
            return false;
        is_taken[leg] = true;
        order[slot] = (int8_t)leg;
    }
    return true;
}

/* How far the final legs are from where the subprocess has them. */
static int displacement(const Route *route, const Legs *legs) {
    int sum = 0;
    for (int slot = legs->initial_count; slot < legs->count; slot++)
        sum += abs(route->order[slot] - slot);
    return sum;
}

/* amplane_process_match would take the first. But z{0} z{0} @1 and z{T} z{T} @2 differ only in
 * their label, and "z u u~, z > d d~" and "z d d~, z > u u~" only in the order of their legs, which
 * MadEvent keeps. */
Route theory_match(Sample *sample, Theory *theory, const Legs *legs, int32_t process_id,
                   const char *inferred) {
    Plan *plan = theory->process ? theory->plans.items[0] : inferred_plan(sample, theory, inferred);
    Route best = {0};
    int best_score = -1, ties = 0;
    FOR_EACH (group, plan->groups) {
        Route route = {.group = group};
        if (!assign_legs(&group->subprocess, legs, route.order))
            continue;
        int score = 2 * (group->subprocess.label == process_id) + (route.order[0] == 0);
        ties = score > best_score ? 0 : ties + (score == best_score);
        if (score > best_score ||
            (score == best_score && displacement(&route, legs) < displacement(&best, legs))) {
            best = route;
            best_score = score;
        }
    }
    if (ties > 0)
        notify(sample, AMPLANE_NOTICE_WARNING,
               "events of process id %d fit several subprocesses; each takes the one that is "
               "nearest to its order of legs",
               process_id);
    return best;
}
