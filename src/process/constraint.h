/* A bound on a coupling order, as in QED<=2 or NP^2==1. */
#ifndef AMPLANE_PROCESS_CONSTRAINT_H
#define AMPLANE_PROCESS_CONSTRAINT_H

#include "process/particles.h"
#include "process/process.h"

/* `QED>2` is one, but `z > 11 -11` is not. */
bool constraint_is_next(const Vocabulary *vocabulary, WordScanner scanner);

Constraint constraint_parse(const Model *model, WordScanner *scanner);

#endif
