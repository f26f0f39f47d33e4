/* Which diagrams, and which products of two, a question keeps. */
#ifndef AMPLANE_TESTS_ORACLE_SELECTION_H
#define AMPLANE_TESTS_ORACLE_SELECTION_H

#include "trees.h"

/* The power of an order, or of WEIGHTED, in the vertices that belong to one stage. */
int power_in_stage(const Question *question, const Branch *tree, int stage, int order);

/* Leaves the trees that the question asks for. A stage without conditions takes the default orders,
 * unless the process is one decay. What final gluons and a required s-channel particle add to
 * MadGraph's default is left out. */
void select_trees(const Question *question, Branches *trees);

/* Whether the product of two diagrams meets the conditions on squared orders. */
bool trees_interfere(const Question *question, const Branch *a, const Branch *b);

#endif
