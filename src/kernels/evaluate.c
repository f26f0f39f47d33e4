/* The engine's one kernel. It is compiled for each target and each precision. */
#include "kernels/results.h"
#include "kernels/sources.h"
#include "kernels/steps.h"

/* The page that starts at `first`, which has no events if that lies outside the task. */
LANES_INLINE Page page_at(Real *scratch, uint32_t first, uint32_t count, unsigned turn) {
    uint32_t left = first < count ? count - first : 0;
    Page page = {scratch, first, left < lanes_width() ? left : lanes_width(), turn % 2};
    return page;
}

/* A GPU inspects the momenta beside the sources, and so needs no barrier for it. If any have to
 * change, the sources run again. Returns the first of the steps at `start`. */
LANES_INLINE Fetched start_page(const Task *task, Page page, Step start, lanes_team team) {
    unsigned warp = task->program.step_stride; /* in groups; the last warp stores a page */
    bool inspects = page.count && needs_inspection(task) &&
                    team.group == (team.groups > warp ? team.groups - 1 - warp : 0);
    lanes_f64_mask is_inexact = inspects ? inspect_page(task, page) : lanes_f64_first_n(0);
    for (;; is_inexact = lanes_f64_first_n(0)) {
        if (page.count)
            run_sources(task, page, team);
        Fetched steps = fetch_step(task->program.steps + start.x);
        if (!lanes_barrier_any(team, is_inexact))
            return steps;
        if (team.group == 0)
            prepare_page(task, page);
        lanes_barrier(team);
    }
}

/* Three pages are under way, so that a GPU's team need not wait for one group or for memory: the
 * page before is stored beside this one's sources, and the next is loaded while its steps run. */
LANES_INLINE void evaluate_pages(const Task *task, Real *scratch, lanes_team team) {
    for (unsigned k = team.group; k < task->program.constant_count; k += team.groups)
        *page_slots(task, page_at(scratch, 0, 0, 0), k, 1) =
            lanes_broadcast((lanes_scalar)task->numbers[NUMBER_CONSTANTS + k]);
    uint32_t count = is_rescue(task) ? (uint32_t)*task->rescue.count : task->count;
    uint32_t stride = team.count * lanes_width();
    for (unsigned turn = 0;; turn++) {
        /* The mask keeps nvcc from making this a second counter, for which it has no register. */
        uint32_t first =
            team.index * lanes_width() + (lanes_late_mask(turn, INT32_MAX) - 1) * stride;
        Page page = page_at(scratch, first, count, turn);
        Step start = step_of(fetch_step(task->program.steps + team.group));
        lanes_fetch_barrier(team);
        if (IS_SINGLE && page.count) {
            if (team.group == 0)
                choose_leg_scale(task, page);
            lanes_barrier(team);
        }
        if (turn > 1 && team.group == team.groups - 1)
            store_page(task, page_at(scratch, first - stride, count, turn - 1));
        if (turn > 0 && !page.count)
            return;

        Fetched steps = start_page(task, page, start, team);
        load_page(task, page_at(scratch, first + stride, count, turn + 1), team);
        if (page.count)
            run_steps(&task->program, sequel_of(start), steps, scratch, team);
    }
}

LANES_BOUNDED_KERNEL(evaluate, Task, TEAM_THREADS(IS_SINGLE), 1) {
    evaluate_pages(&args, lanes_shared_scratch(team), team);
}

/* A GPU has other instructions for global memory than for shared. */
LANES_BOUNDED_KERNEL(evaluate_large, Task, TEAM_THREADS(IS_SINGLE), 1) {
    if (LANES_HAS_GROUPS)
        evaluate_pages(&args, lanes_global_scratch(team), team);
}
