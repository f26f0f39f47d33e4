/* Which of a point's widths are automatic. The model cannot compute them: each is NaN, like all
 * that derives from it, until a layer above gives it its value. Arenas mean that fail() is called.
 */
#ifndef AMPLANE_MODEL_POINT_AUTO_WIDTHS_H
#define AMPLANE_MODEL_POINT_AUTO_WIDTHS_H

#include "model/point/point.h"

#include <amplane/widths.h>

/* The most products that its decays may have; 0 if it is no automatic width, or NO_PARAMETER. */
int point_auto_bodies(const Point *point, int parameter);
bool point_has_auto_widths(const Point *point);

/* The particle whose width this is, or -1. */
int point_decaying_particle(const Point *point, int parameter);

/* Passes over all but the inputs that are a particle's width. The point then needs an update. */
void point_make_auto(Point *point, int input, int most_bodies);

/* As amplane_model_set_auto. */
void point_set_auto(Point *point, Arena *scratch, const char *name, int most_bodies);

/* Gives an automatic width its value and its decay table, which may be null. */
void point_take_width(Point *point, Arena *arena, Arena *scratch, int parameter, double width,
                      const char *table);

/* Makes plain inputs of those that have a value. */
void point_freeze_widths(Point *point);

/* A copy to compute decays with: its automatic widths are 0, and its masses are real in the
 * complex-mass scheme too. */
Point *point_for_decays(Arena *arena, const Point *source);

/* Such a copy whose couplings are those of an event with this alpha_s and scale. */
Point *point_for_decays_at(Arena *arena, const Point *source, double alpha_s, double scale);

/* Changes a width in such a copy for the propagators alone. */
void point_give_width(Point *point, int parameter, double width);

#endif
