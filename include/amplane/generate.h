/* The leading-order generator: cross sections and unweighted events for any process and model.
 *
 * Create a generator, and ask it for its cross section, its events or a file of them. It trains
 * once, when first asked. Results depend on the options and the back end alone, not on the number
 * of threads or ranks. One thread at a time may use a generator. Callbacks run in the C locale and,
 * but for `cut`, on the calling thread; what they are handed is valid until they return. */
#ifndef AMPLANE_GENERATE_H
#define AMPLANE_GENERATE_H

#include <amplane/reweight.h>

typedef struct amplane_generator amplane_generator;

#define AMPLANE_MAX_RESONANCES 10

/* Events, or points of phase space. Their legs are those of their subprocesses, but that the first
 * is of the beam along +z. Rows are padded to `legs` with zeros. */
typedef struct amplane_events {
    size_t size;
    size_t count;
    int32_t legs, initial_legs;
    const int32_t *pdg;        /* [count][legs] */
    const double *momenta;     /* [count][legs][4]: E, px, py, pz in the laboratory */
    const int32_t *subprocess; /* [count]: its number in amplane_generator_process */
    const int32_t *label;      /* [count]: the process id, which is the number of its line */

    /* Each [count]. All the rest is null for `cut`. */
    const double *weight;
    const double *alpha_s, *renormalisation_scale;
    const double *factorisation_scale; /* the larger of the two */

    /* For events alone. */
    const int8_t *helicities;   /* [count][legs] */
    const int32_t *colour_tags; /* [count][legs][2], as in amplane_subprocess */
    /* [count][AMPLANE_MAX_RESONANCES]: each one's code, or 0 after the last, and a bit for each leg
     * that it ends as. One comes before those that it holds. */
    const int32_t *resonance_pdg;
    const uint32_t *resonance_legs;

    /* For points alone, [count]: dx1 dx2 dΦ, in powers of GeV, over the number of trials. */
    const double *volume;

    /* For events alone: the further weights that the file has, in the unit of `weight`. */
    size_t weight_count;
    const char *const *weight_ids; /* [weight_count] */
    const double *weights;         /* [count][weight_count] */
} amplane_events;

typedef enum amplane_generator_phase {
    AMPLANE_PHASE_TRAINING = 0,
    AMPLANE_PHASE_INTEGRATING = 1,
    AMPLANE_PHASE_GENERATING = 2
} amplane_generator_phase;

/* For `events`: the cross section alone. */
#define AMPLANE_NO_EVENTS (-1)

/* What a generator whose grids are saved is best trained for, since that is paid once. */
#define AMPLANE_GRIDS_EVENTS 1000000

/* Processes that share one generator's work, as those of an MPI program. Each creates it alike and
 * makes the same calls. Rank 0 alone has the seed, the results, the events and the files, and alone
 * gets notices and progress; its errors are everyone's.
 *
 * The two functions move bytes between rank 0 and another, as MPI_Send and MPI_Recv do: they may
 * block, and each receive has the size of its send, which is at most 2^30. They run on the calling
 * thread. One that returns other than 0 says that the other rank is gone, and rank 0 goes on
 * without it. */
typedef struct amplane_ranks {
    size_t size;
    int32_t rank, count;
    void *context;
    int (*send)(void *context, int32_t to, const void *bytes, size_t size);
    int (*receive)(void *context, int32_t from, void *bytes, size_t size);
} amplane_ranks;

typedef struct amplane_generator_options {
    size_t size;

    const char *run_card; /* the path of MadGraph's; null for the defaults */
    const char *const
        *settings; /* "NAME=VALUE" for its entries, applied after it; ends with null */

    /* May be null. Of it count the back end, precision, threads, device and `is_interrupted`.
     * Widths in t-channels are zero, as in MadEvent, unless `keeps_tchannel_widths` is 1 or
     * the model has complex masses. */
    const amplane_options *engine;
    int32_t keeps_tchannel_widths;
    int32_t may_use_gpu; /* 1 lets AMPLANE_BACKEND_AUTO take the GPU for a large job */

    int64_t events; /* 0 for the run card's `nevents` */
    uint64_t seed;  /* 0 for the run card's `iseed`; if that is 0 too, a new one is drawn */

    /* The share of the cross section that events hold above the common weight; 0 is 0.001. */
    double overweight;
    /* The relative error of the cross section; 0 is 0.5/√train_for, within 0.002 and 0.008. */
    double accuracy;

    /* Any of these may be null. One that returns other than 0 ends the call with an error. */
    void *context;
    void (*on_notice)(void *context, amplane_notice_kind kind, const char *text);
    int (*on_progress)(void *context, amplane_generator_phase phase, double share);

    /* A cut on top of the run card's, for points of one subprocess that have passed those. It sets
     * keep[i], which starts as 1, to 0 to drop point i. It runs on the generator's threads, on one
     * at a time, and must decide by each point alone. */
    int (*cut)(void *context, const amplane_events *points, uint8_t *keep);

    /* The events that the training is to pay for, if that is more than `events`. 0 is
     * AMPLANE_GRIDS_EVENTS if the run card has `gridpack`. */
    int64_t train_for;

    /* Grids that were saved, as a path or in memory, take the place of the training. The model and
     * the process may then be null, and the run card is the stored one, without its seed. Whatever
     * is given as well must agree with them. */
    const char *grids;
    const void *grids_bytes;
    size_t grids_size;

    const amplane_ranks *ranks; /* null for one */

    /* Further weights for the events, as amplane_sample_reweight would add them to the file: the
     * path of a reweight card, and what amplane_sample_options.polynomial takes. Null for those
     * that `grids` were saved with, if any, and "" for none. */
    const char *reweight_card;
    const char *polynomial;

    int32_t wants_report; /* 1 gathers what amplane_generator_report shows */
} amplane_generator_options;

/* Plans `process` as amplane_process_create does, reads the run card and the PDFs, and refuses what
 * is not supported or diverges. The model is copied. `options` may be null. */
AMPLANE_API amplane_status amplane_generator_create(const amplane_model *model, const char *process,
                                                    const amplane_generator_options *options,
                                                    amplane_generator **generator,
                                                    amplane_error *error);

/* Null is accepted. */
AMPLANE_API void amplane_generator_free(amplane_generator *generator);

/* The process that it evaluates. That, and any that is rebound from it, must not outlast it. */
AMPLANE_API const amplane_process *amplane_generator_process(const amplane_generator *generator);

/* What a generator was made from, be it through grids. All lives as long as it does. */
typedef struct amplane_generator_inputs {
    size_t size;
    const amplane_model *model;
    const char *process; /* as MadGraph's commands */
    int32_t keeps_tchannel_widths;
    int32_t is_gridpack; /* the run card asks that the grids be saved */
} amplane_generator_inputs;

AMPLANE_API amplane_status amplane_generator_describe(const amplane_generator *generator,
                                                      amplane_generator_inputs *inputs,
                                                      amplane_error *error);

/* 1 if `name` is an entry of the run card, in any letter case; otherwise 0. */
AMPLANE_API int amplane_is_run_setting(const char *name);

/* A part of the cross section. */
typedef struct amplane_contribution {
    const char *name; /* a process line, or the first of some subprocesses that are alike */
    double cross_section, error;
    int32_t label;
    int32_t subprocesses; /* how many */
} amplane_contribution;

/* One of the weights that `use_syst` gives each event. */
typedef struct amplane_variation {
    const char *id;
    double mur, muf,
        alps;    /* the factors of the renormalisation, factorisation and emission scales */
    int32_t dyn; /* -1 for the run's scale, or else a dynamical_scale_choice */
    int32_t pdf; /* LHAPDF's number of the member */
    double cross_section; /* the mean of that weight */
} amplane_variation;

/* The cross section lies between `cross_section - down` and `cross_section + up`. */
typedef struct amplane_uncertainty {
    const char *name;     /* "scale", "emission scale", "central scheme", "PDF", or another set's */
    double cross_section; /* the events' mean weight, or the other set's central value */
    double up, down;
} amplane_uncertainty;

/* A weight of the reweight card, or a coefficient of the polynomial. */
typedef struct amplane_reweighted {
    const char *id;
    double cross_section; /* its mean over the events */
    double error;         /* of that mean and of the integral, in quadrature */
} amplane_reweighted;

/* Arrays and strings live as long as the generator. */
typedef struct amplane_generator_result {
    size_t size;
    double cross_section, error; /* in pb; for a decay the width, in GeV */
    int32_t is_width;
    int32_t threads;
    amplane_backend backend;
    uint64_t seed;
    uint64_t wanted_events;

    const amplane_contribution *lines; /* one for each process id */
    size_t line_count;
    const amplane_contribution *parts; /* they add up to the lines */
    size_t part_count;

    uint64_t training_points, integration_points;

    /* Of the latest run; before one, what the integration expects. */
    uint64_t events, negative_events, overweight_events;
    double efficiency; /* events for each matrix element */
    double overweight; /* the share of Σ|weight| that lies above `event_weight` */
    double event_weight;

    /* Of the latest run with `use_syst`; before one there are none. */
    const amplane_variation *variations;
    size_t variation_count;
    const amplane_uncertainty *uncertainties;
    size_t uncertainty_count;

    /* Likewise with a reweight card or a polynomial. */
    const amplane_reweighted *reweighted;
    size_t reweighted_count;
} amplane_generator_result;

/* Trains and integrates, unless that is done. Training is frozen before the integral starts. */
AMPLANE_API amplane_status amplane_generator_integrate(amplane_generator *generator,
                                                       amplane_generator_result *result,
                                                       amplane_error *error);

/* Takes the events a block at a time. Other than 0 ends the call with an error. */
typedef int (*amplane_event_handler)(void *context, const amplane_events *events);

/* Makes the events, in constant memory; each run makes the same. A weight is ±event_weight, or more
 * for an event above the maximum, and the mean weight is the cross section. */
AMPLANE_API amplane_status amplane_generator_run(amplane_generator *generator,
                                                 amplane_event_handler handler, void *context,
                                                 amplane_error *error);

/* Writes them as a Les Houches file, compressed if `path` ends in ".gz", whole or not at all. */
AMPLANE_API amplane_status amplane_generator_write(amplane_generator *generator, const char *path,
                                                   amplane_error *error);

/* Trains and integrates, and writes all that another job needs but the PDF set, whole or not at
 * all: see `grids` of the options. */
AMPLANE_API amplane_status amplane_generator_save(amplane_generator *generator, const char *path,
                                                  amplane_error *error);

/* The same in memory, which lives as long as the generator. */
AMPLANE_API amplane_status amplane_generator_grids(amplane_generator *generator, const void **bytes,
                                                   size_t *size, amplane_error *error);

/* 1 if `path` is a regular file that starts as saved grids do; otherwise 0. */
AMPLANE_API int amplane_is_grids_file(const char *path);

/* Writes one HTML page with the cross sections, the convergence and the events' distributions,
 * whole or not at all. It needs `wants_report`, and makes the events unless a run has done so. */
AMPLANE_API amplane_status amplane_generator_report(amplane_generator *generator, const char *path,
                                                    amplane_error *error);

/* Draws about `trials` points from the trained maps, and hands on those that pass the cuts. A
 * weight has the volume, the flux, the PDFs and the unit. So Σ weight × |M|² estimates the cross
 * section, if |M|² is taken in the run card's frame and with its beam polarisation; and likewise
 * for any other function of the momenta. Draws with different `stream` are independent. */
AMPLANE_API amplane_status amplane_generator_points(amplane_generator *generator, uint64_t trials,
                                                    uint32_t stream, amplane_event_handler handler,
                                                    void *context, amplane_error *error);

#endif
