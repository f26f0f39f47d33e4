/* The library's amplane_ranks, through a file for each rank beside the ledger. It needs no more of
 * a launcher than reweight's ledger does, and sees at once that a rank has died. */
#ifndef AMPLANE_CLI_RANKS_MAIL_H
#define AMPLANE_CLI_RANKS_MAIL_H

#include "cli/ranks/ranks.h"

/* Joins the ranks that have the same `name` and `folder`, which number themselves anew. A wait for
 * mail fails once `interruption` is wanted. Returns null to a rank that came too late to take part,
 * once the others are done. */
const amplane_ranks *mail_join(CliJob *job, Ranks ranks, const char *folder, Text name,
                               Interruption interruption);

#endif
