/* Writes a Les Houches file (hep-ph/0609017 and arXiv:1405.1067), whole or not at all, with
 * MadEvent's conventions. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_RECORD_FILE_H
#define AMPLANE_GENERATOR_RECORD_FILE_H

#include "generator/record/header.h"
#include "text/decimal.h"
#include "text/output.h"

/* A number as it was last written in some place, with the blank before it. */
typedef struct {
    double value;
    size_t length;
    char text[1 + DECIMAL_CAPACITY];
} Spelt;

typedef struct {
    int32_t pdg;
    Spelt mass;
} SpeltMass;

enum { REMEMBERED_MASSES = 128 };

/* All zero can be discarded. */
typedef struct {
    Output output;
    const amplane_model *model;
    double weight_factor;
    char *buffer;
    Spelt weight, alpha_qed;
    SpeltMass particles[REMEMBERED_MASSES]; /* by the last bits of the code */
} EventFile;

/* Call it early, so that a bad path fails before the training. */
void event_file_open(EventFile *file, Arena *arena, const char *path);

/* The run's model must last until the file is complete. */
void event_file_begin(EventFile *file, const RunRecord *run);

/* Takes the weights as the generator gives them, and applies event_norm. */
void event_file_add(EventFile *file, const amplane_events *events);

void event_file_commit(EventFile *file);

/* Closes the file, and removes it unless it was committed. */
void event_file_discard(EventFile *file);

#endif
