/* A parameter point: values for all of a model's parameters and coupling factors. */
#ifndef AMPLANE_MODEL_POINT_POINT_H
#define AMPLANE_MODEL_POINT_POINT_H

#include "model/model.h"

typedef struct Point Point;

/* A point lives in its arena, and holds no reference to its model. These two call fail(). */
Point *point_create(Arena *arena, const Model *model); /* with the model's defaults */
Point *point_copy(Arena *arena, const Point *source);

/* For planning alone: takes the coupling factors of `other` where its own are zero. */
void point_widen(Point *point, const Point *other);

/* A copy in which these inputs have the value `value`. */
Point *point_with(Arena *arena, Arena *scratch, const Point *source, IntArray inputs, double value);

const Model *point_model(const Point *point);

/* The real part of a parameter; 0 for NO_PARAMETER. */
double point_parameter(const Point *point, int parameter);
const char *point_parameter_name(const Point *point, int parameter);

/* The same, but a complex mass is whole. */
double complex point_mass(const Point *point, int parameter);

unsigned point_parameter_runs(const Point *point, int parameter);

/* 1 for NO_FACTOR. It need not be finite: only a process that uses it must fail. */
double complex point_factor(const Point *point, int factor);

/* 0 in a model without it. */
double point_alpha_s(const Point *point);

/* Which inputs the model's running.py would move from this point, as a flag for each parameter, and
 * a point at which they have moved. All are null if there is none. */
typedef struct {
    const bool *inputs;
    const Point *moved;
    const char *const *obstacles; /* for each: why its running cannot be computed, or null */
} Running;

Running point_running(const Point *point, Arena *arena);

/* What a process depends on. */
typedef struct {
    IntArray parameters, factors;
    bool gs;
} Dependencies;

/* For each parameter, whether it is an input that `used` is computed from. */
const bool *inputs_behind(Arena *arena, const Model *model, const Dependencies *used);

/* Appends a warning, with the default used, for each input behind `used` that the card lacked. */
void point_warn_of_defaults(const Point *point, const Dependencies *used, Arena *arena,
                            StringArray *warnings);

#endif
