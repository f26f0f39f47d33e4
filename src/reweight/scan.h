/* The values in a reweight card. MadGraph hands them to Python; this reads the part of Python that
 * cards use, and executes nothing: arithmetic, lists, ranges and comprehensions. */
#ifndef AMPLANE_REWEIGHT_SCAN_H
#define AMPLANE_REWEIGHT_SCAN_H

#include "text/constant.h"

enum { MAX_POINTS = MAX_LIST_LENGTH };

/* The finite numbers that `text` stands for; `is_list` tells a list from a lone number. A fault
 * fails with "FILE:LINE: ...". `steps` counts the work done for one card, which is limited. */
Numbers scan_evaluate(Arena *arena, const char *text, const char *file, size_t line_number,
                      size_t *steps, bool *is_list);

#endif
