/* The engine's one kernel. It is compiled for each target and each precision. */
#include "kernels/results.h"
#include "kernels/sources.h"
#include "kernels/steps.h"

LANES_INLINE void evaluate_page(const Task *task, Page page, lanes_team team) {
    const Program *program = &task->program;
    load_page(task, page, team);
    lanes_barrier(team);
    if (IS_SINGLE || needs_checks(task)) {
        if (team.group == 0 && needs_checks(task))
            check_page(task, page);
        if (team.group == 0 && IS_SINGLE)
            choose_leg_scale(task, page);
        lanes_barrier(team);
    }

    for (unsigned k = team.group; k < program->source_count; k += team.groups)
        for (unsigned part = 0; part < LANES_PARTS; part++)
            run_source(task, page, program->sources[k], part);
    lanes_barrier(team);

    run_steps(program, page.scratch, team);
    if (team.group == team.groups - 1)
        store_page(task, page);
    /* Plain results are out of the way of the next page's momenta. */
    if (!task->is_plain)
        lanes_barrier(team);
}

LANES_INLINE void evaluate_pages(const Task *task, Real *scratch, lanes_team team) {
    size_t count = is_rescue(task) ? (size_t)*task->rescue.count : task->count;
    Page page = {scratch, (size_t)team.index * lanes_width(), 0};
    for (unsigned k = team.group; k < task->program.constant_count; k += team.groups)
        *page_slots(task, page, k, 1) =
            lanes_broadcast((lanes_scalar)task->numbers[NUMBER_CONSTANTS + k]);
    for (; page.first < count; page.first += (size_t)team.count * lanes_width()) {
        size_t left = count - page.first;
        page.count = left < lanes_width() ? (unsigned)left : lanes_width();
        evaluate_page(task, page, team);
    }
}

/* A GPU has other instructions for shared memory than for global, so it gets a copy for each. */
LANES_BOUNDED_KERNEL(evaluate, Task, TEAM_THREADS, 1) {
    if (LANES_HAS_GROUPS && args.scratch_is_global)
        evaluate_pages(&args, lanes_global_scratch(team), team);
    else
        evaluate_pages(&args, lanes_shared_scratch(team), team);
}
