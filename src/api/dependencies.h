/* Which of a model's inputs a process can depend on. */
#ifndef AMPLANE_API_DEPENDENCIES_H
#define AMPLANE_API_DEPENDENCIES_H

#include "api/family.h"

/* Fails if the values at `point` would change with the model's running.py. */
void refuse_running(Arena *scratch, const Family *family, const Point *point);

#endif
