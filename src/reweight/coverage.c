#include "reweight/coverage.h"

#include <math.h>

/* Well above the rounding of cards, and below what a missing coupling does. */
static const double same_physics = 1e-3;

static double mean_deviation(const Evaluator *evaluator, const Column *baseline,
                             const Column *own) {
    size_t count = evaluator->sample->reader.block.events.count;
    double sum = 0;
    for (size_t event = 0; event < count; event++)
        sum += fabs(baseline->values[event] /
                        evaluator_denominator(evaluator, own, baseline->theory, event) -
                    1);
    return sum / (double)count;
}

static bool is_bound(const Theory *theory) {
    FOR_EACH (plan, theory->plans)
        if ((*plan)->bindings)
            return true;
    return false;
}

/* The inputs of that origin which the theory depends on and the launch leaves alone; or null. */
static const char *list_inputs(Sample *sample, const Theory *theory, const Hypothesis *hypothesis,
                               amplane_origin origin) {
    enum { MAX_LIST = 300 };
    size_t count = amplane_model_parameter_count(theory->model);
    bool *matters = NEW(&sample->scratch, bool, count);
    FOR_EACH (plan, theory->plans)
        for (size_t index = 0; (*plan)->bindings && index < count; index++)
            matters[index] |= (*plan)->dependencies[index];
    Text text = {0};
    for (size_t index = 0; index < count && text.count < MAX_LIST; index++) {
        amplane_parameter input = {.size = sizeof input};
        amplane_model_parameter(theory->model, index, &input, NULL);
        if (matters[index] && hypothesis->origins[index] == origin)
            text_format(&sample->scratch, &text, "%s%s (%s)", text.count ? ", " : "", input.name,
                        input.entry);
    }
    if (text.count >= MAX_LIST)
        text_format(&sample->scratch, &text, ", ...");
    return text.items;
}

void check_transfer(Evaluator *evaluator, const Column *baseline, const Column *own,
                    const Hypothesis *hypothesis, size_t theory) {
    Sample *sample = evaluator->sample;
    const Theory *changed = &evaluator->channels.theories.items[theory];
    const Theory *unchanged = &evaluator->channels.theories.items[baseline->theory];
    bool is_compared = is_bound(unchanged);
    double deviation = is_compared ? mean_deviation(evaluator, baseline, own) : 0;
    bool differs = !(deviation <= same_physics);

    const char *doubtful =
        list_inputs(sample, is_compared ? unchanged : changed, hypothesis, AMPLANE_ORIGIN_ZEROED);
    if (doubtful && (differs || !is_compared))
        fail(AMPLANE_ERROR_INPUT,
             "%s: the sample has no value to carry over for these inputs of %s, so set them or "
             "give the launch a parameter card: %s",
             changed->origin, changed->model_name, doubtful);
    if (differs)
        notify(sample, AMPLANE_NOTICE_WARNING,
               "%s is not the sample's physics even with its values: |M|^2 differs by %.2g%% on "
               "average before any `set`",
               changed->model_name, 100 * deviation);
    const char *kept = list_inputs(sample, changed, hypothesis, AMPLANE_ORIGIN_DEFAULT);
    if (kept)
        notify(sample, AMPLANE_NOTICE_NOTE, "%s keeps the default of what the sample lacks: %s",
               changed->model_name, kept);
    arena_clear(&sample->scratch);
}

static bool has_diagrams(const amplane_process *process, size_t number) {
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    amplane_process_subprocess(process, number, &subprocess, NULL);
    return subprocess.flow_count > 0;
}

/* A subprocess that the plan's points have, and the sample's does not; or null. */
static const char *find_missing(const Planned *plan, const Planned *own) {
    FOR_EACH (group, plan->groups) {
        const amplane_subprocess *subprocess = &group->subprocess;
        if (!has_diagrams(plan->bindings[0], (size_t)group->number))
            continue;
        size_t number = SIZE_MAX;
        amplane_process_match(own->process, subprocess->pdg, subprocess->legs, &number, NULL, NULL);
        if (number == SIZE_MAX || !has_diagrams(own->process, number))
            return subprocess->name;
    }
    return NULL;
}

void warn_of_missing_subprocesses(Evaluator *evaluator) {
    Sample *sample = evaluator->sample;
    if (sample->process.lines.count == 0)
        return;
    const Planned *own = theory_lines(sample, evaluator->channels.theories.items);
    FOR_EACH (theory, evaluator->channels.theories) {
        const Planned *plan = theory_lines(sample, theory);
        const char *missing = own->bindings && plan->bindings ? find_missing(plan, own) : NULL;
        if (missing && !theory->is_optional)
            notify(sample, AMPLANE_NOTICE_WARNING,
                   "some weights switch on subprocesses of which the sample has no event, such as "
                   "%s: their cross sections are those of the sample's subprocesses alone",
                   missing);
    }
}
