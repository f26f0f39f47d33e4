/* Many weights from one polynomial, where that is exact and cheaper than evaluating each. */
#ifndef AMPLANE_REWEIGHT_POLYNOMIALS_SHORTCUT_H
#define AMPLANE_REWEIGHT_POLYNOMIALS_SHORTCUT_H

#include "reweight/column.h"

/* For a bound plan of theory number `number`. It may cover no column. The choice depends on the
 * plan and the columns alone, so that a weight does not depend on the other events. */
const Shortcut *shortcut_find(Sample *sample, const Theory *theory, size_t number,
                              const Planned *plan, Columns columns);

bool shortcut_covers(const Shortcut *shortcut, size_t column);

/* As column_add, for all columns that the group's shortcut covers. */
void shortcut_add(Columns columns, Staging *staging, const Theory *theory, const Group *group);

#endif
