/* Evaluating and reweighting a sample: a Les Houches event file, plain or gzip.
 *
 * A file is read once, in constant memory. Callbacks run on the calling thread, in the C locale;
 * what they are handed is valid until they return. */
#ifndef AMPLANE_REWEIGHT_H
#define AMPLANE_REWEIGHT_H

#include <amplane/process.h>

typedef enum amplane_sample_helicity {
    AMPLANE_SAMPLE_HELICITY_DEFAULT = 0, /* the sum, unless the reweight card asks otherwise */
    AMPLANE_SAMPLE_HELICITY_EVENT = 1,   /* the event's, if it gives all; MadGraph's weights */
    AMPLANE_SAMPLE_HELICITY_SUM = 2
} amplane_sample_helicity;

typedef enum amplane_sample_frame {
    /* For weights and polarised processes the run card's `me_frame`, which is the partonic frame
     * in MadEvent and the laboratory in MadGraph7 unless it says otherwise. For other values the
     * laboratory. */
    AMPLANE_SAMPLE_FRAME_DEFAULT = 0,
    AMPLANE_SAMPLE_FRAME_PARTONIC = 1, /* the rest frame of the incoming legs */
    AMPLANE_SAMPLE_FRAME_LAB = 2       /* the momenta as written */
} amplane_sample_frame;

/* As amplane_off_shell, with the default that event files need. */
typedef enum amplane_sample_off_shell {
    AMPLANE_SAMPLE_OFF_SHELL_PROJECT = 0,
    AMPLANE_SAMPLE_OFF_SHELL_KEEP = 1, /* also lets a new weight move an external leg's mass */
    AMPLANE_SAMPLE_OFF_SHELL_REFUSE = 2
} amplane_sample_off_shell;

/* As amplane_width_scheme, after the default. */
typedef enum amplane_sample_widths {
    AMPLANE_SAMPLE_WIDTHS_OF_BANNER = 0,
    AMPLANE_SAMPLE_WIDTHS_FIXED = 1,
    AMPLANE_SAMPLE_WIDTHS_COMPLEX_MASS = 2
} amplane_sample_widths;

typedef enum amplane_notice_kind {
    AMPLANE_NOTICE_NOTE = 0, /* what was inferred or adjusted */
    AMPLANE_NOTICE_WARNING = 1
} amplane_notice_kind;

/* What one weight amounts to. Cross sections are in pb. */
typedef struct amplane_weight_summary {
    size_t size;
    const char *id; /* null for the events' own weight */
    double cross_section, cross_section_error;
    double ratio, ratio_error; /* to the original cross section */
    double effective_events;   /* (Σw)² / Σw² */
    int32_t is_collapsed;      /* 1 if that is under a tenth of the original's */
    int32_t is_reused;         /* 1 if all was read from outputs that were already complete */
    uint64_t events;           /* an <eventgroup> counts as one */
    double sums[6];            /* for amplane_weight_summary_add */
    double trials;             /* that the events stand for: their number, unless they say more */
} amplane_weight_summary;

/* An event as its file has it, with the coefficients of its weight. */
typedef struct amplane_sample_event {
    size_t size;
    size_t particle_count, coefficient_count;
    const int32_t *codes;  /* [particle_count][2]: the PDG code and the status */
    const double *momenta; /* [particle_count][4], E first */
    double weight;
    const double *coefficients;
} amplane_sample_event;

typedef struct amplane_sample_options {
    size_t size;

    /* What the events were generated with. Where null, it is taken from the file's MadGraph
     * banner; failing that the model is "sm", and the subprocesses are inferred from the events. */
    const char *model;
    const char *card; /* a path */
    const char *process;
    const char *const *settings; /* "NAME=VALUE", applied after the card; ends with null */

    /* May be null. Its `off_shell` must be 0: the one below counts. If its `bwcutoff` is 0,
     * that of the banner's run card is taken. */
    const amplane_options *engine;
    int32_t may_use_gpu; /* 1 lets AMPLANE_BACKEND_AUTO take the GPU for a large job */

    amplane_sample_helicity helicity;
    amplane_sample_frame frame;
    amplane_sample_off_shell off_shell;

    int32_t replace_weights; /* 1: a weight whose id exists already is replaced, and no error */
    int32_t reuse_output;    /* 1: an output that the same job has completed is left as it is */

    /* Any of these may be null. One that returns other than 0 ends the call with an error. */
    void *context;
    void (*on_notice)(void *context, amplane_notice_kind kind, const char *text);
    int (*on_progress)(void *context, uint64_t events, double share); /* share is 0 for a pipe */
    int (*on_values)(void *context, const double *values, size_t count);
    int (*on_summary)(void *context, const amplane_weight_summary *summary);

    /* In place of a reweight card: "all", or names of inputs between commas. The new weights are
     * then the coefficients of the event's weight as a polynomial in those, with ids such as
     * "constant", "cG" and "cG*ctGRe", in the order of amplane_batch.polynomial. */
    const char *polynomial;

    /* With a polynomial, this gets each event in turn, and the output may then be null. */
    int (*on_event)(void *context, const amplane_sample_event *event);

    /* Widths in t-channels are zero if the engine's options say so, or if Amplane generated the
     * file without them and this is not 1. */
    int32_t keeps_tchannel_widths;

    amplane_sample_widths widths; /* of the sample's model, and of all that a card changes to */
} amplane_sample_options;

/* Hands |M|² of each event, at the event's alpha_s, to `on_values`: in order, some thousands at a
 * time. The path "-" is standard input. */
AMPLANE_API amplane_status amplane_sample_evaluate(const char *path,
                                                   const amplane_sample_options *options,
                                                   amplane_error *error);

/* Copies the sample to `output`, compressed if that ends in ".gz", and adds the weights that the
 * MadGraph reweight card at `reweight_card` asks for. The output appears whole or not at all.
 * Then `on_summary` is called for the events' own weight and for each new one. `options` may be
 * null. `reweight_card` is null if, and only if, they have a `polynomial`. Then an `output`
 * that ends in ".npz" is a NumPy archive. After `change output 2.0` each weight gets a file of new
 * events; if there are several, their ids go into the name: out_ID.lhe.gz. */
AMPLANE_API amplane_status amplane_sample_reweight(const char *path, const char *reweight_card,
                                                   const char *output,
                                                   const amplane_sample_options *options,
                                                   amplane_error *error);

/* Makes `total`, which starts out zero but for its size, cover the events of `part` as well. The
 * files count as parts of one sample, so cross sections are averaged. `id` is left alone. */
AMPLANE_API amplane_status amplane_weight_summary_add(amplane_weight_summary *total,
                                                      const amplane_weight_summary *part,
                                                      amplane_error *error);

#endif
