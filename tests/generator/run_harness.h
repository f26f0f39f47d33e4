/* What the tests of the run card share. */
#ifndef AMPLANE_TESTS_RUN_HARNESS_H
#define AMPLANE_TESTS_RUN_HARNESS_H

#include "generator/run/card.h"

#include "api/harness.h"

typedef struct {
    Arena *arena;
    Outlines outlines;
    RunCard *card;
    StringArray warnings;
} TestRun;

/* A null model is the Standard Model. */
TestRun planned_run(const amplane_model *model, const char *process);

/* One subprocess that is never evaluated, so any legs will do. `pdg` ends with 0. */
TestRun sketched_run(int initial_legs, const int32_t *pdg);

/* Reads a card with this text, or none for null, and settings that semicolons separate. */
amplane_status read_run(TestRun *run, const char *card, const char *settings, amplane_error *error);

#endif
