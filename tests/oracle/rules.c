#include "rules.h"

#include <math.h>
#include <stdlib.h>

/* An index that no structure has. */
enum { INNER = 800 };

/* Added to a leg's number, they give the indices of spin 2. */
enum { FIRST = 1000, SECOND = 2000 };

static Sparse multiple(Complex factor, Sparse tensor) {
    return sparse_product(sparse_number(factor), tensor);
}

static Sparse with_label(Sparse tensor, Label from, int to) {
    for (Label *label = tensor.labels; label < tensor.labels + tensor.rank; label++)
        if (label->kind == from.kind && label->number == from.number)
            label->number = to;
    return tensor;
}

/* γ^mu, or q̸, times something whose spinor index is LOOSE_END. */
static Sparse gamma_times(int mu, Sparse spinor) {
    return sparse_product(symbol_gamma(mu, LOOSE_END, INNER),
                          with_label(spinor, (Label){SPINOR, LOOSE_END}, INNER));
}

static Sparse slash_times(FourVector q, Sparse spinor) {
    return sparse_product(symbol_momentum(q, INNER), gamma_times(INNER, spinor));
}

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

static Real factorial(int n) {
    return n ? n * factorial(n - 1) : 1;
}

/* Two vectors, coupled to spin 2 by Clebsch-Gordan coefficients. */
static Sparse tensor_state(Real mass, Polar p, int helicity, bool is_incoming) {
    Sparse state = {0};
    for (int a = -1; a <= 1; a++) {
        const int b = helicity - a;
        if (abs(b) > 1)
            continue;
        const Real square =
            factorial(2 + helicity) * factorial(2 - helicity) /
            (6 * factorial(1 + a) * factorial(1 - a) * factorial(1 + b) * factorial(1 - b));
        const Label loose = {VECTOR, LOOSE_END};
        state = sparse_sum(
            state, sqrtl(square),
            sparse_product(with_label(polarisation(mass, p, a, is_incoming), loose, FIRST),
                           with_label(polarisation(mass, p, b, is_incoming), loose, SECOND)));
    }
    return state;
}

/* ε(±) u(±) has spin 3/2. From ε(0) u(±), of which two thirds have, the rest is projected out by
 * 1 − (γ^μ − p^μ p̸/M²) γ^ν / 3. That needs no convention for the phases. */
static Sparse vector_spinor_state(Real mass, FourVector p, int helicity, bool is_incoming) {
    const Sparse plain =
        sparse_product(polarisation(mass, polar_form(p), helicity / 3, is_incoming),
                       spinor(mass, polar_form(p), helicity > 0 ? 1 : -1, is_incoming));
    if (abs(helicity) == 3)
        return plain;
    const Sparse trace = gamma_times(LOOSE_END, plain);
    const Sparse rest =
        sparse_sum(gamma_times(LOOSE_END, trace), -1 / (mass * mass),
                   sparse_product(symbol_momentum(p, LOOSE_END), slash_times(p, trace)));
    return multiple(sqrtl(1.5L), sparse_sum(plain, -1 / 3.0L, rest));
}

Sparse rule_external(int spin, Real mass, FourVector p, int helicity, bool is_incoming) {
    switch (spin) {
    case 1: return sparse_number(1);
    case 2: return spinor(mass, polar_form(p), helicity, is_incoming);
    case 3: return polarisation(mass, polar_form(p), helicity, is_incoming);
    case 4: return vector_spinor_state(mass, p, helicity, is_incoming);
    case 5: return tensor_state(mass, polar_form(p), helicity, is_incoming);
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

/* Rarita and Schwinger's (q̸ + M)(−g + γ^μ γ^ν/3 + (γ^μ q^ν − q^μ γ^ν)/3M + 2 q^μ q^ν/3M²), or
 * γ^ν q̸ γ^μ / 2 without a mass; times C⁻¹. */
static Sparse vector_spinor_numerator(Complex mass, FourVector q, int from) {
    const int mu = LOOSE_END, nu = from;
    const Sparse unit = symbol_conjugation(from, LOOSE_END);
    if (mass == 0)
        return multiple(0.5L, gamma_times(nu, slash_times(q, gamma_times(mu, unit))));
    const Sparse q_mu = symbol_momentum(q, mu), q_nu = symbol_momentum(q, nu);
    Sparse sum = multiple(-1, sparse_product(symbol_metric(mu, nu), unit));
    sum = sparse_sum(sum, 1 / 3.0L, gamma_times(mu, gamma_times(nu, unit)));
    sum = sparse_sum(sum, 1 / (3 * mass), sparse_product(q_nu, gamma_times(mu, unit)));
    sum = sparse_sum(sum, -1 / (3 * mass), sparse_product(q_mu, gamma_times(nu, unit)));
    sum = sparse_sum(sum, 2 / (3 * mass * mass), sparse_product(sparse_product(q_mu, q_nu), unit));
    return sparse_sum(slash_times(q, sum), mass, sum);
}

static Sparse projector(Complex mass, FourVector q, int mu, int nu) {
    return sparse_sum(symbol_metric(mu, nu), mass == 0 ? 0 : -1 / (mass * mass),
                      sparse_product(symbol_momentum(q, mu), symbol_momentum(q, nu)));
}

/* Fierz and Pauli's, or that of de Donder gauge without a mass. */
static Sparse tensor_numerator(Complex mass, FourVector q, int from) {
    const int pairs[3][4] = {{FIRST, FIRST + from, SECOND, SECOND + from},
                             {FIRST, SECOND + from, SECOND, FIRST + from},
                             {FIRST, SECOND, FIRST + from, SECOND + from}};
    const Real weights[3] = {0.5L, 0.5L, mass == 0 ? -0.5L : -1 / 3.0L};
    Sparse sum = {0};
    for (int k = 0; k < 3; k++)
        sum = sparse_sum(sum, weights[k],
                         sparse_product(projector(mass, q, pairs[k][0], pairs[k][1]),
                                        projector(mass, q, pairs[k][2], pairs[k][3])));
    return sum;
}

Sparse rule_propagator(int spin, Complex mass, Real width, FourVector q, int from) {
    Real square = q.at[0] * q.at[0] - q.at[1] * q.at[1] - q.at[2] * q.at[2] - q.at[3] * q.at[3];
    Sparse pole = sparse_number(I / (square - mass * mass + I * cabsl(mass * width)));
    switch (spin) {
    case 1: return pole;
    case 2: return sparse_product(pole, fermion_numerator(mass, q, from));
    case 3: return sparse_product(pole, vector_numerator(mass, q, from));
    case 4: return sparse_product(pole, vector_spinor_numerator(mass, q, from));
    case 5: return sparse_product(pole, tensor_numerator(mass, q, from));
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
        value = sparse_product(symbol_conjugation(leg, INNER),
                               with_label(value, (Label){SPINOR, leg}, INNER));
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
