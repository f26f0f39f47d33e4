#include "reweight/matching/theory.h"

#include "reweight/offload.h"
#include "reweight/settings.h"

#include <string.h>

Theory theory_of_sample(Sample *sample) {
    return (Theory){.model = sample->model,
                    .model_name = sample->model_name,
                    .process = sample->process,
                    .origin = sample->options.process
                                  ? "the given process"
                                  : arena_format(&sample->arena, "the process of %s",
                                                 sample->reader.input.name)};
}

static void add_plan(Arena *arena, Theory *theory, Planned *plan) {
    memset(&plan->groups, 0, sizeof plan->groups);
    for (size_t index = 0; index < amplane_process_subprocess_count(plan->process); index++) {
        Group group = {.plan = plan, .number = (int32_t)index};
        group.subprocess.size = sizeof group.subprocess;
        amplane_process_subprocess(plan->process, index, &group.subprocess, NULL);
        APPEND(arena, plan->groups, group);
    }
    index_insert(arena, &theory->texts, plan->text, strlen(plan->text), NULL);
    APPEND(arena, theory->plans, plan);
}

Theory theory_copy(Arena *arena, const Theory *source) {
    Theory copy = *source;
    copy.texts = (Index){0};
    memset(&copy.plans, 0, sizeof copy.plans);
    FOR_EACH (plan, source->plans)
        add_plan(arena, &copy, COPY(arena, *plan, 1));
    return copy;
}

Planned *theory_plan(Sample *sample, Theory *theory, const char *text) {
    Arena *arena = &sample->arena;
    int known = index_find(&theory->texts, text, strlen(text));
    if (known >= 0)
        return theory->plans.items[known];

    Planned *plan = NEW(arena, Planned, 1);
    amplane_process **process = sample_new_processes(sample, 1);
    if (amplane_process_create(theory->model, text, &sample->engine, process, &sample->error))
        plan->failure = COPY(arena, &sample->error, 1);
    plan->text = text_copy(arena, text, strlen(text));
    plan->process = *process;
    add_plan(arena, theory, plan);
    return plan;
}

Planned *theory_lines(Sample *sample, Theory *theory) {
    Planned *plan = theory->plans.count > 0
                        ? theory->plans.items[0]
                        : theory_plan(sample, theory,
                                      commands_process(&sample->scratch, &theory->process, true));
    if (plan->process || theory->is_optional)
        return plan;
    /* MadGraph takes `[QCD]` for `[noborn=QCD]` where there is no Born. */
    bool may_lack_born =
        *theory->process.lines.items[0].corrections && plan->failure->status == AMPLANE_ERROR_INPUT;
    rethrow_in(plan->failure, "%s%s", theory->origin,
               may_lack_born ? " is loop-induced, or its Born is at fault" : "");
}

static void find_dependencies(Sample *sample, const Theory *theory, Planned *plan) {
    size_t count = amplane_model_parameter_count(theory->model);
    plan->dependencies = NEW(&sample->arena, uint8_t, count);
    if (amplane_process_dependencies(plan->process, plan->dependencies, count, &sample->error))
        rethrow(&sample->error);
    for (size_t index = 0; index < count; index++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        amplane_model_parameter(theory->model, index, &parameter, NULL);
        plan->depends_on_scale |= plan->dependencies[index] && is_scale(theory->model, &parameter);
    }
}

void theory_bind(Sample *sample, Theory *theory, Planned *plan) {
    if (plan->bindings)
        return;
    amplane_process **source = sample_new_processes(sample, 1);
    if (amplane_process_rebind(plan->process, theory->model, source, &sample->error))
        rethrow_in(&sample->error, "%s", theory->origin);
    if (sample->options.may_use_gpu && sample->engine.backend == AMPLANE_BACKEND_AUTO)
        offload_if_worthwhile(source, theory->model, plan->text, theory->evaluations);

    plan->source = *source;
    plan->bindings = sample_new_processes(sample, theory->points.count);
    amplane_process_rebind_many(*source, theory->points.items, theory->points.count, plan->bindings,
                                &sample->error);
    for (size_t point = 0; point < theory->points.count; point++) {
        if (!plan->bindings[point])
            rethrow_in(&sample->error, "%s", theory->point_origins.items[point]);
        const char *warning;
        for (size_t index = 0; (warning = amplane_process_warning(plan->bindings[point], index));
             index++)
            notify(sample, AMPLANE_NOTICE_WARNING, "%s", warning);
    }
    find_dependencies(sample, theory, plan);
}
