/* Which reweight card `amplane generate` uses, by its flag and by MadGraph's rules. */
#ifndef AMPLANE_CLI_GENERATE_REWEIGHT_CARD_H
#define AMPLANE_CLI_GENERATE_REWEIGHT_CARD_H

#include "cli/job.h"

/* Whether an answer to `launch` is a reweight card's path, or just the switch `reweight`. */
bool is_only_about_reweighting(CliJob *job, const char *answer);

/* Sets the request's, once the process is read. `of_set` is that of a set of cards, or null. */
void choose_reweight_card(CliJob *job, const char *of_set);

#endif
