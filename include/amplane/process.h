/* A process: one subprocess or a set of them, planned, and bound to one set of parameter values.
 *
 * A process never changes, and any number of threads may use it at once. Strings and arrays that
 * it hands out live as long as it does. */
#ifndef AMPLANE_PROCESS_H
#define AMPLANE_PROCESS_H

#include <amplane/model.h>

typedef struct amplane_process amplane_process;

typedef enum amplane_backend {
    AMPLANE_BACKEND_AUTO = 0, /* the widest vector unit of this CPU; never the GPU */
    AMPLANE_BACKEND_SCALAR = 1,
    AMPLANE_BACKEND_SSE2 = 2,
    AMPLANE_BACKEND_AVX2 = 3,
    AMPLANE_BACKEND_AVX512 = 4,
    AMPLANE_BACKEND_NEON = 5,
    AMPLANE_BACKEND_CUDA = 6
} amplane_backend;

/* "auto", "scalar", ..., or null for a value past the last back end. */
AMPLANE_API const char *amplane_backend_name(amplane_backend backend);

/* 1 if the back end is part of this build, otherwise 0. */
AMPLANE_API int amplane_backend_built(amplane_backend backend);

/* AMPLANE_OK if the back end can run here; otherwise the error says why not. */
AMPLANE_API amplane_status amplane_backend_check(amplane_backend backend, amplane_error *error);

typedef enum amplane_precision {
    AMPLANE_PRECISION_DOUBLE = 0,
    AMPLANE_PRECISION_SINGLE = 1
} amplane_precision;

typedef enum amplane_tchannel_widths {
    AMPLANE_TCHANNEL_WIDTHS_KEEP = 0,
    /* None on lines with one initial leg on each side. Not with complex masses. */
    AMPLANE_TCHANNEL_WIDTHS_ZERO = 1
} amplane_tchannel_widths;

/* What happens to momenta that are not on the model's mass shells, or not conserved. Those that are
 * both to 1e-13 of their energy are always used as they are. */
typedef enum amplane_off_shell {
    /* Rounding to 8 digits or more is undone, since gauge cancellations magnify it. Other momenta
     * are refused where the batch asks for checks, and otherwise kept. */
    AMPLANE_OFF_SHELL_REFUSE = 0,
    AMPLANE_OFF_SHELL_KEEP = 1, /* use the momenta as they are */
    /* Move the legs onto their shells. This keeps √s, the mass of each resonance that a decay chain
     * requires or that the event sits on, and the directions in each one's rest frame. */
    AMPLANE_OFF_SHELL_PROJECT = 2
} amplane_off_shell;

/* As many as the affinity mask and the CPU quotas of the cgroups allow. */
#define AMPLANE_ALL_CORES (-1)

typedef struct amplane_options {
    size_t size;
    amplane_backend backend;
    amplane_precision precision; /* of the arithmetic, whatever the type of the momenta */
    amplane_tchannel_widths tchannel_widths;
    amplane_off_shell off_shell;
    int32_t threads; /* at most so many for a batch on the CPU; 0 is 1; or AMPLANE_ALL_CORES */
    int32_t device;  /* CUDA's number for the GPU */

    /* May be null. The calling thread asks it often while the process is planned or evaluated, so
     * it must be quick, and must not use the process. Other than 0 ends that call with
     * AMPLANE_ERROR_INTERRUPTED and its results undefined; the process stays usable. */
    int (*is_interrupted)(void *context);
    void *context;

    /* If not 0, an s-channel propagator that a single `$` names is zero within so many widths of
     * its mass. Otherwise that sign has no effect, as in MadGraph's standalone code. */
    double bwcutoff;

    /* At most so many threads plan the subprocesses; or AMPLANE_ALL_CORES. 0 is as `threads`. */
    int64_t planning_threads;
} amplane_options;

/* Plans `text`, in MadGraph's syntax, with the model's present parameter values. Lines, or parts
 * between semicolons, add up to one set; `define`, `generate` and `add process` may lead them.
 * `options` may be null. */
AMPLANE_API amplane_status amplane_process_create(const amplane_model *model, const char *text,
                                                  const amplane_options *options,
                                                  amplane_process **process, amplane_error *error);

/* The same process and options with the parameter values of `model`, which is the model that
 * `source` came from or a copy of it. Plans and scratch memory are shared, so this is cheap. */
AMPLANE_API amplane_status amplane_process_rebind(const amplane_process *source,
                                                  const amplane_model *model,
                                                  amplane_process **process, amplane_error *error);

/* amplane_process_rebind for `count` models at once. It plans once, for every coupling that is not
 * zero in one of them, where rebinding each would plan for each pattern of zeros. After a failure
 * the processes are null from the first faulty model on, and the earlier ones are valid. */
AMPLANE_API amplane_status amplane_process_rebind_many(const amplane_process *source,
                                                       const amplane_model *const *models,
                                                       size_t count, amplane_process **processes,
                                                       amplane_error *error);

/* Null is accepted. */
AMPLANE_API void amplane_process_free(amplane_process *process);

/* Warning number `index`, or null after the last. */
AMPLANE_API const char *amplane_process_warning(const amplane_process *process, size_t index);

/* The options in force, with the back end and the thread count resolved. */
AMPLANE_API amplane_status amplane_process_options(const amplane_process *process,
                                                   amplane_options *options, amplane_error *error);

/* Tells which inputs the values can depend on, through the couplings, masses and widths of the
 * diagrams. A coupling that is zero at present counts too. depends[k] becomes 1 if the model's
 * parameter number k is such an input, otherwise 0. `count` is amplane_model_parameter_count. */
AMPLANE_API amplane_status amplane_process_dependencies(const amplane_process *process,
                                                        uint8_t *depends, size_t count,
                                                        amplane_error *error);

/* Legs are in process order, initial ones first; decay products take their parent's place. */
typedef struct amplane_subprocess {
    size_t size;
    const char *name;     /* "g g > t t~" */
    const char *orders;   /* the coupling orders in its amplitude: "QCD=2 QED=0" */
    const int32_t *pdg;   /* [legs] */
    const double *masses; /* [legs] */

    /* [helicity_count][legs], in MadGraph's order. A fermion's are doubled, as ±1 and ±3. */
    const int8_t *helicities;
    /* [helicity_count]: 0 where the planner has shown that the row vanishes, otherwise 1. */
    const uint8_t *contributes;
    /* [flow_count][legs][2]: Les Houches colour and anticolour tags, from 501, or 0. A sextet's
     * second tag is negative, and an epsilon's three occur once each. A flow stands for a product
     * of SU(3) generator strings, traces and epsilons, as in MadGraph's basis. Those with sextets
     * or epsilons come first, and the others in MadGraph's order. Flows that a zero coupling
     * removes are left out: there may be none. */
    const int32_t *colour_tags;

    double operations;    /* additions and multiplications an event */
    size_t scratch_bytes; /* an event */
    size_t program_bytes;
    int32_t legs, initial_legs;
    int32_t helicity_count, flow_count;
    int32_t label; /* the number after '@', or 0 */
    int32_t plan;  /* subprocesses that share a plan have the same number */

    size_t propagator_count; /* see amplane_process_propagator */

    int32_t has_mirror;      /* 1 if its line has it with the initial legs exchanged too */
    int32_t is_interference; /* 1 if a squared order drops some products, so it can be negative */
    int32_t lacks_squares;   /* 1 if it keeps only products of different diagrams */

    /* Of lines that have the same legs, in any order: the first subprocess with the same |M|²,
     * which may be this one; and an earlier one that shares only some diagrams with it, or -1. */
    int32_t original, overlaps;
    int32_t reserved;
} amplane_subprocess;

AMPLANE_API size_t amplane_process_subprocess_count(const amplane_process *process);
AMPLANE_API amplane_status amplane_process_subprocess(const amplane_process *process, size_t index,
                                                      amplane_subprocess *subprocess,
                                                      amplane_error *error);

/* An internal line of one or more of a subprocess's diagrams. */
typedef struct amplane_propagator {
    size_t size;
    double mass, width;   /* as in its denominator; neither is negative */
    uint32_t legs;        /* bit k is set for each leg k on the side that lacks leg 0 */
    int32_t pdg;          /* of the particle that flows towards those legs */
    int32_t is_s_channel; /* 1 if they are all final */
    int32_t is_required;  /* 1 for a resonance of a decay chain */
    double veto;          /* the line is zero within so many GeV of its mass; see `bwcutoff` */
} amplane_propagator;

/* No two of a subprocess have the same legs and particle. Diagrams whose couplings are zero at
 * present count too. */
AMPLANE_API amplane_status amplane_process_propagator(const amplane_process *process,
                                                      size_t subprocess, size_t index,
                                                      amplane_propagator *propagator,
                                                      amplane_error *error);

/* Finds the subprocess with these legs: of several, the one with the most final legs, and then
 * initial legs, in their given places. A tie between different ones, as between two polarisations,
 * is an error that leaves the first in `index`. The initial legs come first in `pdg`; apart from
 * that the order is free, and identical particles keep theirs. If `order` is not null, order[k]
 * becomes the position in `pdg` of the subprocess's leg k. */
AMPLANE_API amplane_status amplane_process_match(const amplane_process *process, const int32_t *pdg,
                                                 int32_t legs, size_t *index, int32_t *order,
                                                 amplane_error *error);

typedef enum amplane_stage {
    AMPLANE_STAGE_DIAGRAMS = 0, /* one by one, and as the recursion that adds them up */
    AMPLANE_STAGE_GRAPH = 1,    /* the currents and amplitudes, before helicities are spelled out */
    AMPLANE_STAGE_PROGRAM = 2   /* what the back end runs for `values` */
} amplane_stage;

/* Writes one stage of the planning of subprocess `index` as snprintf does: at most `capacity` bytes
 * with the terminator, and the whole text's length to `length` unless that is null. Each list in it
 * is cut after 1 MB. The text is for people, and its layout may change in any release. */
AMPLANE_API amplane_status amplane_process_show(const amplane_process *process, size_t index,
                                                amplane_stage stage, char *text, size_t capacity,
                                                size_t *length, amplane_error *error);

#endif
