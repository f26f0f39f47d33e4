/* A parameter point, and the decays that have been computed for it. Each is computed when it is
 * first needed. Any number of threads may share it: there is no lock, and two may do the same work.
 * Faults call fail(). */
#ifndef AMPLANE_WIDTHS_WIDTHS_H
#define AMPLANE_WIDTHS_WIDTHS_H

#include "model/point/auto_widths.h"

typedef struct Widths Widths;

/* Takes over `arena`, in which the point lives. It is freed with its last reference. */
Widths *widths_create(Arena *arena, const Point *point);
Widths *widths_share(Widths *widths);
void widths_release(Widths *widths);

/* As it was given: an automatic width is NaN, and so is all that derives from one. */
const Point *widths_given(const Widths *widths);

const amplane_decays *widths_decays(Widths *widths, int particle, int most_bodies,
                                    Interruption interruption);

/* A copy of the point with the automatic widths among `wanted`, which has a flag for each
 * parameter. Their warnings are appended. */
Point *widths_apply(Arena *arena, Arena *scratch, Widths *widths, const bool *wanted,
                    Interruption interruption, StringArray *warnings);

/* The point with every automatic width that can be computed. This never fails. */
const Point *widths_complete(Widths *widths);

/* An automatic width that `point` has a number for, and that changes if these inputs change by this
 * share; or NO_PARAMETER. */
int widths_find_moved(Arena *scratch, const Point *point, IntArray inputs, double share);

#endif
