/* What the user asked for on the command line. */
#ifndef AMPLANE_CLI_REQUEST_H
#define AMPLANE_CLI_REQUEST_H

#include "support/arena.h"

#include <amplane/amplane.h>
#include <stdbool.h>
#include <stdio.h>

/* Each flag belongs to a set of commands. */
enum {
    FOR_EVAL = 1,
    FOR_INFO = 2,
    FOR_BENCH = 4,
    FOR_REWEIGHT = 8,
    FOR_MADEVENT = 16,
    FOR_GENERATE = 32,
    FOR_WIDTHS = 64
};

enum { NOT_GIVEN = -1 };
#define NO_COUNT UINT64_MAX

/* A flag that was left out is null, false or 0, unless it says otherwise. */
typedef struct {
    StringArray operands;
    bool help, json;

    const char *model, *card;
    StringArray settings; /* NAME=VALUE */

    /* Values of the interface's enums. */
    int backend, precision, tchannel_widths;
    int widths, off_shell; /* or NOT_GIVEN */
    uint64_t threads;
    uint64_t device; /* or NO_COUNT */
    double bwcutoff;

    uint64_t random, seed;
    double energy;
    const char *write_points;

    const char *write_card;
    int show; /* an amplane_stage, or NOT_GIVEN */

    uint64_t events;
    double seconds;
    bool draw;

    const char *process, *output, *polynomial;
    int helicity, frame; /* or NOT_GIVEN */
    bool replace_weights;

    const char *run_card, *customisation, *reweight_card, *grids, *save_grids;
    uint64_t train_for;
    uint64_t wanted_events; /* or NO_COUNT */
    double overweight, accuracy;
    const char *report;

    bool undo;

    uint64_t bodies;
} CliRequest;

/* Reads the words after the command's name. Bad usage fails with AMPLANE_ERROR_ARGUMENT. */
CliRequest request_parse(Arena *arena, char **words, const char *command_name, unsigned command);

/* Describes the flags of one command. */
void request_print_flags(unsigned command);

#endif
