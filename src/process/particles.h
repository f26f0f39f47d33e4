/* What the words of a process stand for: particles, PDG codes and multiparticle labels. */
#ifndef AMPLANE_PROCESS_PARTICLES_H
#define AMPLANE_PROCESS_PARTICLES_H

#include "model/model.h"
#include "process/scanner.h"

/* Sets of particles, as `z h | a` writes two. A particle or plain label is one set. */
typedef ARRAY(IntArray) Alternatives;

typedef struct {
    const char *name;
    Alternatives meaning;
} Label;

typedef struct {
    const Model *model;
    ARRAY(Label) labels;
} Vocabulary;

/* With MadGraph's labels: p, j, l+, l-, vl, vl~ and all. */
Vocabulary vocabulary_create(Arena *arena, const Model *model);

/* No set if the word is unknown. */
Alternatives vocabulary_find(const Vocabulary *vocabulary, Arena *arena, const char *word);

_Noreturn void vocabulary_fail_unknown(const Vocabulary *vocabulary, const WordScanner *scanner,
                                       const char *word);

/* Whether a constraint such as QED<=2 comes next. */
typedef bool AtConstraint(const Vocabulary *vocabulary, WordScanner scanner);

/* Reads words and `|` for as long as they last. `stop` may be null. */
Alternatives vocabulary_read_alternatives(const Vocabulary *vocabulary, WordScanner *scanner,
                                          AtConstraint *stop);

/* The same where `|` has no meaning. */
IntArray vocabulary_read_set(const Vocabulary *vocabulary, WordScanner *scanner,
                             AtConstraint *stop);

/* Reads what follows `define`. */
void vocabulary_define(Vocabulary *vocabulary, WordScanner *scanner);

#endif
