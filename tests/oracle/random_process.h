/* Random processes of a model. */
#ifndef AMPLANE_TESTS_ORACLE_RANDOM_PROCESS_H
#define AMPLANE_TESTS_ORACLE_RANDOM_PROCESS_H

#include "model/point/point.h"

/* The legs of a random tree of the model's vertices, as a collision or a decay, and perhaps with
 * orders, a selection, polarised legs or a decay chain. Null if this try gave none. */
const char *random_process(const Point *point);

#endif
