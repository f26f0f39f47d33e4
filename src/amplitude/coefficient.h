/* Coefficients whose form is known when planning, and whose values only when binding. */
#ifndef AMPLANE_AMPLITUDE_COEFFICIENT_H
#define AMPLANE_AMPLITUDE_COEFFICIENT_H

#include "model/point/variation.h"
#include "model/running/evolution.h"
#include "support/index.h"

typedef enum { ATOM_FACTOR, ATOM_PARAMETER, ATOM_INVERSE_SQUARE, ATOM_KINDS } AtomKind;

/* A coupling factor, a real parameter or complex mass, or one over the square of one. */
typedef struct {
    int kind, index;
} Atom;

/* In a plan with a variation: the factor's or parameter's coefficient of that monomial. */
static inline Atom atom_varied(Atom atom, int label) {
    return (Atom){atom.kind + ATOM_KINDS * label, atom.index};
}

/* number × g_s^gs_power × a product of atoms. */
typedef struct {
    double complex number;
    int gs_power;
    int atoms; /* the product's number in its table; 0 is the empty one */
} Coefficient;

/* The products of atoms that a plan uses. */
typedef struct {
    Arena *arena;
    const Model *model;
    Index products;
} AtomTable;

AtomTable atom_table(Arena *arena, const Model *model);

Coefficient coefficient_of(double complex number);
Coefficient coefficient_of_atom(AtomTable *table, Atom atom);
Coefficient coefficient_scaled(Coefficient a, double complex number);
Coefficient coefficient_multiply(AtomTable *table, Coefficient a, Coefficient b);

/* The greatest common divisor, with the number 1. */
Coefficient coefficient_common(AtomTable *table, Coefficient a, Coefficient b);

/* The atoms of b must all be in a. */
Coefficient coefficient_divide(AtomTable *table, Coefficient a, Coefficient b);

/* Whether they differ only in their numbers. */
bool coefficients_alike(Coefficient a, Coefficient b);

/* +1 or -1 if that is its value, otherwise 0. */
int coefficient_sign(Coefficient a);
bool coefficient_is_real(const AtomTable *table, Coefficient a);

double complex atom_value(Atom atom, const Point *point);

/* Without the power of g_s. `variation` is null unless the plan has one. */
double complex coefficient_value(const AtomTable *table, Coefficient a, const Point *point,
                                 const Variation *variation);

#endif
