/* One process line as it is written, with its labels not yet expanded. */
#ifndef AMPLANE_PROCESS_SYNTAX_H
#define AMPLANE_PROCESS_SYNTAX_H

#include "process/particles.h"
#include "process/process.h"

typedef struct {
    IntArray particles;
    unsigned helicities; /* 0 if the leg is not polarised */
} Slot;

/* `a b > c d`, with the decays of its products. */
typedef struct Pattern Pattern;
struct Pattern {
    ARRAY(Slot) slots;
    size_t initial_count;
    Selection selection;
    ARRAY(const Pattern *) decays;
    Constraints chain_constraints; /* only the core has them */
};

/* Reads to the end of the line. Sets its label and warnings. */
const Pattern *syntax_parse(const Vocabulary *vocabulary, WordScanner *scanner, ProcessLine *line);

/* The helicities that a particle has as a leg, and as a resonance. */
unsigned all_helicities(const Particle *particle);
unsigned all_resonant_helicities(const Particle *particle);

#endif
