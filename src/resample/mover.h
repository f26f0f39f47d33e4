/* Takes a block's events to the masses of each hypothesis. Faults call fail(). */
#ifndef AMPLANE_RESAMPLE_MOVER_H
#define AMPLANE_RESAMPLE_MOVER_H

#include "resample/collider.h"
#include "resample/mass_map.h"
#include "reweight/weigher.h"

typedef struct {
    bool has_moved;                        /* otherwise only the factor counts, and is 1 */
    Momentum momenta[KINEMATICS_MAX_LEGS]; /* of the channel's legs, in the laboratory */
    double masses[KINEMATICS_MAX_LEGS];
    double alpha_s, scale;
    double factor; /* on the weight, besides the ratio of |M|²; 0 if there is no such event */
} MovedEvent;

typedef struct MovePlan MovePlan;

/* One hypothesis. */
typedef struct {
    MovedEvent *events; /* of the block; null if it has the sample's masses and widths */
    Prepared *prepared;
    const amplane_process *process; /* the sample's, at its model */
    ARRAY(const MovePlan *) plans;  /* by Mover.kinds */
    size_t tested;                  /* events, for the shortfall */
    double shortfall;               /* their sum */
} MassTarget;

/* All zero can be closed. */
typedef struct {
    Weigher *weigher;
    MassTarget *targets;
    Collider collider;
    Preparation in_lab;
    Index kinds; /* of events that share their plans */
} Mover;

/* Before the first block is read. */
void mover_create(Mover *mover, Weigher *weigher);

/* Between reading a block and evaluating it. */
void mover_move(Mover *mover);

void mover_close(Mover *mover);

#endif
