/* MadGraph's commands, as a process card, a banner or a reweight card has them: the model, the
 * labels and the process lines. Particles and orders are left to the library. Faults call fail().
 */
#ifndef AMPLANE_LHE_COMMANDS_H
#define AMPLANE_LHE_COMMANDS_H

#include "text/text.h"

enum { NO_LABEL = -1, MAX_COMMAND_BYTES = 1 << 20 };

/* A `generate` or `add process` line, in parts that may each be empty. */
typedef struct {
    const char *legs;         /* "p p > z > l+ l- j" */
    const char *options;      /* the orders and exclusions of those legs */
    const char *decays;       /* from the first comma on */
    const char *chain_orders; /* what follows the label of a chain */
    const char *corrections;  /* "QCD" if it asks for NLO; the other parts are then its Born */
    int label;
    size_t definition_count; /* how many precede it */
} ProcessCommand;

typedef struct {
    const char *model; /* or null */
    StringArray definitions;
    ARRAY(ProcessCommand) lines;

    bool has_complex_masses;
    bool keeps_tchannel_widths; /* in events */
    StringArray launch_answers; /* the lines after `launch` */

    /* Why its model or its diagrams cannot be had, or null. */
    const char *changes_model, *changes_diagrams;
    const char *stray_process; /* a line with a process, but no command that takes one; or null */
    StringArray warnings;
} Commands;

/* The commands in a card: without comments, and joined where MadGraph has wrapped them. */
StringArray command_lines(Arena *arena, const char *card);

/* Lines without a label get their number, which is the process id of their events. */
Commands commands_read(Arena *arena, const char *card);

/* The lines of a process as the library takes it, with the labels of `context` at its end. */
Commands commands_of_process(Arena *arena, const Commands *context, const char *process);

/* The tree-level process, with just the definitions that it uses. With `labels_by_position`, a
 * subprocess's label tells the index of its line. */
const char *commands_process(Arena *arena, const Commands *commands, bool labels_by_position);

/* The same as MadGraph would read it: with `generate` and `add process`, and every label. */
const char *commands_card(Arena *arena, const Commands *commands);

/* Options with each order that `corrections` names raised as one more parton raises it. */
const char *options_of_real_emission(Arena *arena, const char *options, const char *corrections);

#endif
