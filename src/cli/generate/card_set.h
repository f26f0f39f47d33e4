/* The cards that belong together: those of a directory that MadGraph wrote, or those with one stem,
 * as NAME_proc_card.dat and NAME_run_card.dat, which is how CMS keeps them. */
#ifndef AMPLANE_CLI_GENERATE_CARD_SET_H
#define AMPLANE_CLI_GENERATE_CARD_SET_H

#include "support/arena.h"

/* Paths; null for what is not there. */
typedef struct {
    const char *process, *parameters, *run, *customisation, *reweighting, *decays;
    const char *model; /* MadGraph's copy */
} CardSet;

/* `operand` may be a directory or a stem. Anything else gives a set without a process card. */
CardSet card_set_find(Arena *arena, const char *operand);

#endif
