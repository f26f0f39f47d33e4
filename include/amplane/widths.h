/* Widths and branching ratios at tree level, as docs/widths.md defines them.
 *
 * An automatic width is an input that follows the others. It is computed when it is first needed
 * after a change of the model, and is NaN if that fails; a process that needs it then tells why. */
#ifndef AMPLANE_WIDTHS_H
#define AMPLANE_WIDTHS_H

#include <amplane/model.h>

/* Below, `most_bodies` limits the products of a decay. It is from 2 to this, or 0 for this. */
#define AMPLANE_MAX_BODIES 4

/* Makes a width automatic, as `Auto` in a card does, until it is given a number. `name` is as
 * amplane_model_set takes it, or "decay all" for each that is an input. */
AMPLANE_API amplane_status amplane_model_set_auto(amplane_model *model, const char *name,
                                                  int32_t most_bodies, amplane_error *error);

/* Turns the automatic widths into their present numbers and decay tables, so that later changes
 * leave them alone. One that cannot be computed stays as it is. */
AMPLANE_API amplane_status amplane_model_freeze_widths(amplane_model *model, amplane_error *error);

typedef struct amplane_decay_channel {
    double width; /* in GeV */
    int32_t bodies;
    int32_t pdg[AMPLANE_MAX_BODIES]; /* the heaviest first */
    int32_t reserved;
} amplane_decay_channel;

typedef struct amplane_decays {
    size_t size;
    double width;                          /* the sum of the channels' */
    double alpha_s;                        /* at the particle's mass; 0 in a model without it */
    const amplane_decay_channel *channels; /* the widest first */
    size_t channel_count;
    const char *warning; /* or null */
} amplane_decays;

/* Computes the decays of a particle, whether or not its width is automatic. What they point to is
 * valid until the model is changed or freed. */
AMPLANE_API amplane_status amplane_model_decays(const amplane_model *model, int32_t pdg,
                                                int32_t most_bodies, amplane_decays *decays,
                                                amplane_error *error);

#endif
