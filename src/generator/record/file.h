/* Writes a Les Houches file (hep-ph/0609017 and arXiv:1405.1067), whole or not at all, with
 * MadEvent's conventions. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_RECORD_FILE_H
#define AMPLANE_GENERATOR_RECORD_FILE_H

#include "generator/record/header.h"
#include "generator/records.h"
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
    int colour;
    double decay_length; /* cτ in mm; 0 without a width */
    Spelt mass;
} KnownParticle;

enum {
    REMEMBERED_MASSES = 128,
    PARTICLE_FIELDS = 13,
    MOST_EVENT_BYTES = (KINEMATICS_MAX_LEGS + AMPLANE_MAX_RESONANCES + 2) * PARTICLE_FIELDS *
                       (1 + DECIMAL_CAPACITY)
};

/* One thread's, since it remembers what it has spelt. */
typedef struct {
    const amplane_model *model;
    int initial_legs;
    double weight_factor;
    double time_of_flight; /* lifetimes above so many mm are written; at first negative, for none */
    Spelt weight, alpha_qed;
    KnownParticle particles[REMEMBERED_MASSES]; /* by the last bits of the code */
} EventFormat;

EventFormat event_format(const amplane_model *model, int initial_legs, double weight_factor);

/* An event up to its last particle, with its weight times the factor; and what closes it. Together
 * they need MOST_EVENT_BYTES. Each returns its end. */
char *event_put(char *at, EventFormat *format, const Record *record);
char *event_put_end(char *at);

/* What comes before the events, and after them. */
void event_file_begin(Output *output, const RunRecord *run);
void event_file_commit(Output *output);

#endif
