/* The kernel that runs a program, as the back ends see it. */
#ifndef AMPLANE_KERNELS_TASK_H
#define AMPLANE_KERNELS_TASK_H

#include "kinematics/resonances.h"
#include "program/program.h"

#include <amplane/evaluate.h>
#include <lanes/launch.h>
#include <lanes/table.h>

/* Events that single precision leaves to double, counted from the task's first. */
#define RESCUE_FIELDS(COLUMN, ARRAY, SCALAR) COLUMN(int32_t, event) SCALAR(int32_t, count)
LANES_TABLE(RescueList, RESCUE_FIELDS);

typedef struct {
    Program program;
    const double *numbers;
    Resonances resonances;
    amplane_batch batch; /* with its strides set, and not mixed */
    size_t first;
    uint32_t count; /* at most LARGEST_TASK */

    /* The single-precision kernel appends to it. If it has rows, the double-precision kernel
     * evaluates only the events in it. */
    RescueList rescue;
    amplane_off_shell off_shell;
    bool is_plain; /* the batch wants `values` and nothing else */
    double *forms; /* the batch's array for the program's quadratic forms, if it has any */
} Task;

enum { LARGEST_TASK = 1 << 22 };

LANES_DECLARE_KERNEL(evaluate_double);
LANES_DECLARE_KERNEL(evaluate_single);

/* For a GPU, with the scratch array in global memory. */
LANES_DECLARE_KERNEL(evaluate_large_double);
LANES_DECLARE_KERNEL(evaluate_large_single);

/* The most in a team: that leaves each 96 registers in double precision, and 80 in single. */
#define TEAM_THREADS(is_single) ((is_single) ? 768 : 640)

#endif
