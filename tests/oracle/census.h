/* Counts the kinds of physics that a test has compared, so that it cannot pass on nothing. */
#ifndef AMPLANE_TESTS_ORACLE_CENSUS_H
#define AMPLANE_TESTS_ORACLE_CENSUS_H

#include "trees.h"

typedef struct {
    int total, of_kind[64];
} Census;

/* For a process whose value is not 0. */
void census_add(Census *census, const Question *question, Branches trees);

void census_print(const Census *census);

/* The name of a kind that was met fewer times than `least`, or null. */
const char *census_lacks(const Census *census, int least);

#endif
