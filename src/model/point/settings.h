/* Changing a point, and describing it by the parameters' names. All that take an arena call fail(),
 * after which the point is not to be used. */
#ifndef AMPLANE_MODEL_POINT_SETTINGS_H
#define AMPLANE_MODEL_POINT_SETTINGS_H

#include "model/point/point.h"

#include <amplane/model.h>

/* `arena` is the point's; `warnings` and what is appended to it live in `scratch`. */
void point_read_card(Point *point, Arena *arena, Arena *scratch, const char *text, const char *name,
                     StringArray *warnings);

void point_set(Point *point, Arena *scratch, const char *name, double value);

/* The number of the input with this name. */
int point_find_input(const Point *point, Arena *scratch, const char *name);

size_t point_parameter_count(const Point *point);
amplane_parameter point_describe(const Point *point, int parameter);
amplane_parameter point_find(const Point *point, Arena *scratch, const char *name);

/* As snprintf. It needs the C locale. */
size_t point_write_card(const Point *point, char *text, size_t capacity);

#endif
