#include "amplitude/coefficient.h"

#include <math.h>
#include <string.h>

/* A tree has fewer than 12 vertices and 12 propagators, each with four atoms at most. */
enum { MAX_ATOMS = 96 };

static const double ROUNDING = 1e-13;

typedef struct {
    size_t count;
    Atom atoms[MAX_ATOMS]; /* sorted */
} AtomProduct;

static AtomProduct product_of(const AtomTable *table, int number) {
    IndexKey key = table->products.keys.items[number];
    AtomProduct product;
    product.count = key.size / sizeof(Atom);
    memcpy(product.atoms, key.bytes, key.size);
    return product;
}

static int number_of(AtomTable *table, const AtomProduct *product) {
    return index_insert(table->arena, &table->products, product->atoms,
                        product->count * sizeof(Atom), NULL);
}

AtomTable atom_table(Arena *arena, const Model *model) {
    AtomTable table = {.arena = arena, .model = model};
    number_of(&table, &(AtomProduct){0});
    return table;
}

typedef enum { EITHER, BOTH, FIRST_ONLY } Merge;

static int merge(AtomTable *table, int first, int second, Merge wanted) {
    if (!first || !second)
        return wanted == EITHER ? first + second : wanted == BOTH ? 0 : first;
    AtomProduct a = product_of(table, first), b = product_of(table, second), result = {0};
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        int order = i == a.count   ? 1
                    : j == b.count ? -1
                                   : memcmp(&a.atoms[i], &b.atoms[j], sizeof(Atom));
        if (order < 0 && wanted != BOTH)
            result.atoms[result.count++] = a.atoms[i];
        else if (order == 0 ? wanted != FIRST_ONLY : order > 0 && wanted == EITHER)
            result.atoms[result.count++] = b.atoms[j];
        i += order < 0 || (order == 0 && wanted != EITHER);
        j += order >= 0;
    }
    return number_of(table, &result);
}

Coefficient coefficient_of(double complex number) {
    return (Coefficient){.number = number};
}

Coefficient coefficient_of_atom(AtomTable *table, Atom atom) {
    return (Coefficient){.number = 1, .atoms = number_of(table, &(AtomProduct){1, {atom}})};
}

Coefficient coefficient_scaled(Coefficient a, double complex number) {
    a.number *= number;
    return a;
}

Coefficient coefficient_multiply(AtomTable *table, Coefficient a, Coefficient b) {
    return (Coefficient){a.number * b.number, a.gs_power + b.gs_power,
                         merge(table, a.atoms, b.atoms, EITHER)};
}

Coefficient coefficient_common(AtomTable *table, Coefficient a, Coefficient b) {
    return (Coefficient){1, a.gs_power < b.gs_power ? a.gs_power : b.gs_power,
                         a.atoms == b.atoms ? a.atoms : merge(table, a.atoms, b.atoms, BOTH)};
}

/* Rounding is removed from a quotient, so that what should be real or ±1 is exactly that. */
Coefficient coefficient_divide(AtomTable *table, Coefficient a, Coefficient b) {
    double complex quotient = a.number / b.number;
    double re = creal(quotient), im = cimag(quotient);
    if (fabs(im) < ROUNDING * fabs(re))
        im = 0;
    if (im == 0 && fabs(fabs(re) - 1) < ROUNDING)
        re = copysign(1, re);
    return (Coefficient){re + im * I, a.gs_power - b.gs_power,
                         a.atoms == b.atoms ? 0 : merge(table, a.atoms, b.atoms, FIRST_ONLY)};
}

bool coefficients_alike(Coefficient a, Coefficient b) {
    return a.gs_power == b.gs_power && a.atoms == b.atoms;
}

int coefficient_sign(Coefficient a) {
    return a.gs_power || a.atoms ? 0 : (a.number == 1) - (a.number == -1);
}

bool coefficient_is_real(const AtomTable *table, Coefficient a) {
    AtomProduct product = product_of(table, a.atoms);
    for (size_t k = 0; k < product.count; k++)
        if (product.atoms[k].kind % ATOM_KINDS == ATOM_FACTOR
                ? !table->model->factors.items[product.atoms[k].index].is_real
                : model_is_complex_mass(table->model, product.atoms[k].index))
            return false;
    return cimag(a.number) == 0;
}

double complex atom_value(Atom atom, const Point *point) {
    if (atom.kind == ATOM_FACTOR)
        return point_factor(point, atom.index);
    double complex value = point_mass(point, atom.index);
    return atom.kind == ATOM_PARAMETER ? value : 1 / (value * value);
}

static double complex varied_value(Atom atom, const Variation *variation) {
    const int label = atom.kind / ATOM_KINDS;
    return atom.kind % ATOM_KINDS == ATOM_FACTOR
               ? varied_coefficient(variation->factors[atom.index], label)
               : variation_slope(variation, atom.index, label);
}

double complex coefficient_value(const AtomTable *table, Coefficient a, const Point *point,
                                 const Variation *variation) {
    AtomProduct product = product_of(table, a.atoms);
    double complex value = a.number;
    for (size_t k = 0; k < product.count; k++)
        value *= product.atoms[k].kind < ATOM_KINDS ? atom_value(product.atoms[k], point)
                                                    : varied_value(product.atoms[k], variation);
    return value;
}
