#include "rules.h"

#include <math.h>
#include <stdlib.h>

/* An index that no structure has. */
enum { INNER = 800 };

int permutation_sign(const int *numbers, int count) {
    int sign = 1;
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            sign = numbers[i] > numbers[j] ? -sign : sign;
    return sign;
}

/* --- External states: those of HELAS --- */

typedef struct {
    Real energy, size, theta, phi;
} Polar;

/* A particle at rest is quantised along z. */
static Polar polar_form(FourVector p) {
    Real transverse = hypotl(p.at[1], p.at[2]), size = hypotl(transverse, p.at[3]);
    return (Polar){p.at[0], size, size > 0 ? atan2l(transverse, p.at[3]) : 0,
                   atan2l(p.at[2], p.at[1])};
}

static Sparse polarisation(Real mass, Polar p, int helicity, bool is_incoming) {
    const Real c = cosl(p.theta), s = sinl(p.theta);
    const Real first[] = {0, c * cosl(p.phi), c * sinl(p.phi), -s};
    const Real second[] = {0, -sinl(p.phi), cosl(p.phi), 0};
    const Real along[] = {p.size, p.energy * s * cosl(p.phi), p.energy * s * sinl(p.phi),
                          p.energy * c};
    Sparse state = {.rank = 1, .labels = {{VECTOR, LOOSE_END}}};
    for (int mu = 0; mu < 4; mu++) {
        Complex e = helicity ? (-helicity * first[mu] - I * second[mu]) / sqrtl(2)
                             : along[mu] / fabsl(mass);
        sparse_set(&state, (Element){{mu}, is_incoming ? e : conjl(e)});
    }
    return state;
}

/* u(λ) = (ω(−λ) χ(λ), ω(λ) χ(λ)) and v(λ) = (−λ ω(λ) χ(−λ), λ ω(−λ) χ(−λ)) */
static Sparse spinor(Real mass, Polar p, int helicity, bool is_incoming) {
    const Real c = cosl(p.theta / 2), s = sinl(p.theta / 2);
    const Complex plus[] = {c, cexpl(I * p.phi) * s}, minus[] = {-cexpl(-I * p.phi) * s, c};
    const Real large = sqrtl(p.energy + p.size), small = mass / large;
    const Real with = helicity > 0 ? large : small, against = helicity > 0 ? small : large;
    const Complex *chi = (helicity > 0) == is_incoming ? plus : minus;
    Sparse state = {.rank = 1, .labels = {{SPINOR, LOOSE_END}}};
    for (int k = 0; k < 2; k++) {
        sparse_set(&state, (Element){{k}, (is_incoming ? against : -helicity * with) * chi[k]});
        sparse_set(&state, (Element){{k + 2}, (is_incoming ? with : helicity * against) * chi[k]});
    }
    return state;
}

Sparse rule_external(int spin, Real mass, FourVector p, int helicity, bool is_incoming) {
    switch (spin) {
    case 1: return sparse_number(1);
    case 2: return spinor(mass, polar_form(p), helicity, is_incoming);
    case 3: return polarisation(mass, polar_form(p), helicity, is_incoming);
    default: abort();
    }
}

/* --- Propagators --- */

/* (q̸ + M) C⁻¹, which is ⟨χ χᵀ⟩ where q̸ + M is ⟨χ χ̄⟩. */
static Sparse fermion_numerator(Complex mass, FourVector q, int from) {
    Sparse slash = sparse_product(symbol_momentum(q, INNER), symbol_gamma(INNER, LOOSE_END, INNER));
    Sparse unit = sparse_unit((Label){SPINOR, LOOSE_END}, (Label){SPINOR, INNER}, 4);
    return sparse_product(sparse_sum(slash, mass, unit), symbol_conjugation(from, INNER));
}

/* Feynman gauge if it is massless, and otherwise unitary gauge. */
static Sparse vector_numerator(Complex mass, FourVector q, int from) {
    Sparse feynman = sparse_product(sparse_number(-1), symbol_metric(LOOSE_END, from));
    Sparse qq = sparse_product(symbol_momentum(q, LOOSE_END), symbol_momentum(q, from));
    return mass == 0 ? feynman : sparse_sum(feynman, 1 / (mass * mass), qq);
}

Sparse rule_propagator(int spin, Complex mass, Real width, FourVector q, int from) {
    Real square = q.at[0] * q.at[0] - q.at[1] * q.at[1] - q.at[2] * q.at[2] - q.at[3] * q.at[3];
    Sparse pole = sparse_number(I / (square - mass * mass + I * cabsl(mass * width)));
    switch (spin) {
    case 1: return pole;
    case 2: return sparse_product(pole, fermion_numerator(mass, q, from));
    case 3: return sparse_product(pole, vector_numerator(mass, q, from));
    default: abort();
    }
}

/* --- Vertices --- */

/* The row and column indices of a matrix between spinors, or null. */
static const int *spinor_indices(const Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_GAMMA: return symbol->index + 1;
    case SYMBOL_IDENTITY:
    case SYMBOL_LEFT:
    case SYMBOL_RIGHT:
    case SYMBOL_C: return symbol->index;
    default: return NULL;
    }
}

/* The leg at which a product of matrices ends, if it goes on from `previous` with `index`. */
static int end_of_line(const Monomial *monomial, const Symbol *previous, int index) {
    FOR_EACH (matrix, monomial->symbols) {
        const int *sides = spinor_indices(matrix);
        if (matrix == previous || !sides || (sides[0] != index && sides[1] != index))
            continue;
        const int other = sides[sides[0] == index];
        return other > 0 ? other : end_of_line(monomial, matrix, other);
    }
    return 0;
}

/* Every second fermion of a vertex is barred, and a monomial is a product of bilinears χ̄ Γ χ. */
static Sparse monomial_value(const Monomial *monomial, const FourVector *momenta) {
    Sparse value = sparse_number(monomial->coefficient);
    FOR_EACH (symbol, monomial->symbols)
        value = sparse_product(value, symbol_value(symbol, momenta));
    int legs[MAX_VERTEX_LEGS], count = 0, fermions = 0;
    for (int leg = 1; leg <= MAX_VERTEX_LEGS; leg++) {
        const int end = end_of_line(monomial, NULL, leg);
        if (!end || ++fermions % 2)
            continue;
        legs[count++] = leg;
        legs[count++] = end;
        value = sparse_product(symbol_conjugation(leg, INNER), sparse_renamed(value, leg, INNER));
    }
    return sparse_product(sparse_number(permutation_sign(legs, count)), value);
}

Sparse rule_structure(const Structure *structure, const FourVector *momenta) {
    if (structure->unsupported)
        abort();
    Sparse sum = {0};
    FOR_EACH (monomial, structure->monomials)
        sum = sparse_sum(sum, 1, monomial_value(monomial, momenta));
    return sum;
}

Complex rule_coupling(const Coupling *coupling, const Point *point, Real alpha_s) {
    const Real gs = sqrtl(4 * acosl(-1) * alpha_s);
    Complex sum = 0;
    FOR_EACH (part, coupling->parts)
        sum += part->constant * powl(gs, part->gs_power) * point_factor(point, part->factor);
    return sum;
}
