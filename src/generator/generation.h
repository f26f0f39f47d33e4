/* One generator: what its set-up has found, and how far it has come. All runs inside attempt(). */
#ifndef AMPLANE_GENERATOR_GENERATION_H
#define AMPLANE_GENERATOR_GENERATION_H

#include "generator/bundle.h"
#include "lhe/commands.h"

#include <amplane/generate.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct Worker Worker;
typedef struct Crew Crew;
typedef struct Post Post;
typedef struct SavedGrids SavedGrids;
typedef struct WeightColumns WeightColumns;
typedef struct EventReweighting EventReweighting;
typedef struct Chronicle Chronicle;
typedef struct Histograms Histograms;

/* Each draws its points from random numbers of its own. */
enum {
    STAGE_INTEGRATION,
    STAGE_EVENTS,
    STAGE_TRAINING,         /* and one more for each pass */
    STAGE_EXAMPLES = 62,    /* and one more for the second fit */
    STAGE_USERS_POINTS = 64 /* and one more for each stream */
};

typedef struct {
    Arena arena, scratch;
    Store store;
    amplane_generator_options options;
    amplane_options engine; /* as given */
    int threads;
    SavedGrids *saved; /* during a set-up from grids; otherwise null */

    amplane_model *model;
    amplane_model *widened; /* the model with tiny widths raised, or null */
    amplane_process *process;
    Commands commands;
    RunCard *card;
    Pdf pdf;
    bool has_running_coupling; /* the process depends on alpha_s or on the scale */
    int32_t beam_pdg[2];
    ARRAY(Bundle) bundles;
    const WeightColumns *weights;
    const char *reweight_text, *polynomial; /* from the options or the grids; "" for none */
    EventReweighting *reweighting;          /* their columns, or null */

    Crew *crew;
    Post *post; /* null without other ranks */
    pthread_t caller;
    atomic_bool is_stopped; /* the present call */

    bool is_trained, is_integrated;
    double maximum; /* of a weight over its bundle's share */
    amplane_generator_result result;

    /* For the report; null if none is wanted. */
    Chronicle *chronicle;
    Histograms *histograms;
} Generation;

static inline void generation_warn(const Generation *generation, const char *text) {
    if (generation->options.on_notice)
        generation->options.on_notice(generation->options.context, AMPLANE_NOTICE_WARNING, text);
}

/* On the caller's thread alone. */
static inline void generation_report(const Generation *generation, amplane_generator_phase phase,
                                     double share) {
    const amplane_generator_options *options = &generation->options;
    if (options->on_progress && options->on_progress(options->context, phase, fmin(share, 1)) != 0)
        fail(AMPLANE_ERROR_INPUT, "a callback stopped the work");
}

#endif
