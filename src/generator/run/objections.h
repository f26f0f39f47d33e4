/* Why an entry's value cannot be used: it is senseless, or it would change the result of these
 * subprocesses in a way that is not supported. */
#ifndef AMPLANE_GENERATOR_RUN_OBJECTIONS_H
#define AMPLANE_GENERATOR_RUN_OBJECTIONS_H

#include "generator/run/card.h"

/* All zero is none. The reason follows "NAME = VALUE". */
typedef struct {
    amplane_status status;
    const char *reason;
} Objection;

typedef struct {
    Arena *arena;
    const RunCard *card;
    Outlines outlines;
    int beam; /* that the entry is about */
} Proposal;

typedef Objection Objector(Proposal proposal);

Objector object_to_beam, object_to_energy, object_to_polarisation, object_to_protons,
    object_to_neutrons, object_to_ion_mass, object_to_pdf, object_to_frame, object_to_matching,
    object_to_measure, object_to_ktdurham, object_to_ptlund, object_to_bias, object_to_functions,
    object_to_boost, object_to_scale, object_to_factorisation, object_to_scale_choice,
    object_to_jet_flavours, object_to_program;

#endif
