#include "model/structure.h"

#include "model/form_factors/closed.h"
#include "support/index.h"
#include "text/python.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SYMBOLS = 32, MAX_STEPS = 1000000, MAX_POWER = 16, MAX_INDEX = 1000000 };

/* An index that has met its partner is renamed to a fresh number from FIRST_SUMMED up. That keeps
 * the sums in P(-1,1)**2 * P(-1,2)**2 apart. */
_Static_assert(FIRST_SUMMED > (int)MAX_INDEX, "no index is written so");

enum { MAX_NESTED_FORM_FACTORS = 8 };

/* What each argument is: a vector, spinor, octet, triplet, antitriplet, sextet (x),
 * antisextet (y) or any colour index, or the number of a leg. */
static const char *const slots[] = {
    [SYMBOL_METRIC] = "vv",
    [SYMBOL_MOMENTUM] = "vl",
    [SYMBOL_EPSILON] = "vvvv",
    [SYMBOL_GAMMA] = "vss",
    [SYMBOL_IDENTITY] = "ss",
    [SYMBOL_LEFT] = "ss",
    [SYMBOL_RIGHT] = "ss",
    [SYMBOL_C] = "ss",
    [SYMBOL_DELTA] = "cc",
    [SYMBOL_T] = "ota",
    [SYMBOL_F] = "ooo",
    [SYMBOL_D] = "ooo",
    [SYMBOL_T6] = "oxy",
    [SYMBOL_K6] = "xaa",
    [SYMBOL_K6_BAR] = "ytt",
    [SYMBOL_COLOUR_EPSILON] = "ttt",
    [SYMBOL_COLOUR_EPSILON_BAR] = "aaa",
};

static const struct {
    const char *name;
    SymbolKind kind;
} symbols[] = {
    {"Metric", SYMBOL_METRIC},
    {"IdentityL", SYMBOL_METRIC},
    {"P", SYMBOL_MOMENTUM},
    {"Epsilon", SYMBOL_EPSILON},
    {"Gamma", SYMBOL_GAMMA},
    {"Identity", SYMBOL_IDENTITY},
    {"ProjM", SYMBOL_LEFT},
    {"ProjP", SYMBOL_RIGHT},
    {"C", SYMBOL_C},
    {"Identity", SYMBOL_DELTA},
    {"T", SYMBOL_T},
    {"f", SYMBOL_F},
    {"d", SYMBOL_D},
    {"T6", SYMBOL_T6},
    {"K6", SYMBOL_K6},
    {"K6Bar", SYMBOL_K6_BAR},
    {"Epsilon", SYMBOL_COLOUR_EPSILON},
    {"EpsilonBar", SYMBOL_COLOUR_EPSILON_BAR},
};

/* Arguments are called a, b, c, d; a quoted index is private to the definition. Sigma is
 * (i/4)[γ^μ, γ^ν] as in ALOHA, which is half of the textbooks' σ^μν. */
static const struct {
    const char *name;
    bool is_colour;
    size_t argument_count;
    const char *formula;
} definitions[] = {
    {"Gamma5", false, 2, "ProjP(a,b) - ProjM(a,b)"},
    {"PSlash", false, 3, "Gamma('mu',a,b)*P('mu',c)"},
    {"Sigma", false, 4, "0.25j*(Gamma(a,c,'s')*Gamma(b,'s',d) - Gamma(b,c,'s')*Gamma(a,'s',d))"},
    {"T", true, 2, "Identity(a,b)"},
    {"T6", true, 2, "Identity(a,b)"},
    {"T", true, 4, "T(a,c,'k')*T(b,'k',d)"},
    {"Tr", true, 2, "T(a,'i','j')*T(b,'j','i')"},
    {"Tr", true, 3, "T(a,'i','j')*T(b,'j','k')*T(c,'k','i')"},
    {"Tr", true, 4, "T(a,'i','j')*T(b,'j','k')*T(c,'k','l')*T(d,'l','i')"},
};

/* Of a leg with the mass x and the width y. */
static const struct {
    const char *name, *formula;
} properties[] = {
    {"Mass", "x"}, {"Width", "-abs(y) if x < 0 else abs(y)"}, {"OverMass2", "1/x**2 if x else 0"}};

/* A tensor's two indices have the next bits. */
enum { SPINOR_INDEX = 1, VECTOR_INDEX = 2 };

static const unsigned INDICES_OF_SPIN[SPIN_TWO + 1] = {
    [2] = SPINOR_INDEX,
    [3] = VECTOR_INDEX,
    [SPIN_THREE_HALVES] = SPINOR_INDEX | VECTOR_INDEX,
    [SPIN_TWO] = VECTOR_INDEX << 1 | VECTOR_INDEX << 2};

typedef MonomialSum Polynomial;

typedef struct {
    Arena *arena;
    const StructureSource *source;
    const int *arguments; /* inside one of the definitions */
    Index quoted_indices;
    int next_summed, nesting;
    long steps;
    const char *unsupported;
    Structure result;
} Expander;

static Polynomial expand(Expander *expander, const SyntaxNode *node);

static _Noreturn void fail_malformed(const Expander *expander, const char *cause) {
    const StructureSource *source = expander->source;
    fail_at(source->place, AMPLANE_ERROR_INPUT, "the %s structure %s %s",
            source->is_colour ? "colour" : "Lorentz", source->name, cause);
}

static _Noreturn void fail_too_large(const Expander *expander) {
    fail_at(expander->source->place, AMPLANE_ERROR_LIMIT,
            "the structure %s multiplies out to more than the limit of %d terms, or of %d factors "
            "in one",
            expander->source->name, MAX_STEPS, MAX_SYMBOLS);
}

static Polynomial refuse(Expander *expander, const char *what) {
    if (!expander->unsupported)
        expander->unsupported = what;
    return (Polynomial){0};
}

static void add_monomial(Expander *expander, Polynomial *sum, Monomial monomial) {
    if (++expander->steps > MAX_STEPS)
        fail_too_large(expander);
    if (monomial.coefficient != 0)
        APPEND(expander->arena, *sum, monomial);
}

static Polynomial constant(Expander *expander, double complex value) {
    Polynomial result = {0};
    add_monomial(expander, &result, (Monomial){.coefficient = value});
    return result;
}

static bool get_constant(Polynomial polynomial, double complex *value) {
    *value = 0;
    FOR_EACH (monomial, polynomial) {
        if (monomial->symbols.count || monomial->scalar)
            return false;
        *value += monomial->coefficient;
    }
    return true;
}

static char partner_of(char slot) {
    switch (slot) {
    case 't': return 'a';
    case 'a': return 't';
    case 'x': return 'y';
    case 'y': return 'x';
    case 'c':
    case 'l': return 0;
    default: return slot;
    }
}

static void sum_repeated_indices(Expander *expander, Monomial *monomial) {
    struct {
        int *index;
        char slot;
    } open[4 * MAX_SYMBOLS];
    int count = 0;
    FOR_EACH (symbol, monomial->symbols) {
        for (int i = 0; slots[symbol->kind][i]; i++) {
            int *index = &symbol->index[i], k = 0;
            const char slot = slots[symbol->kind][i];
            if (*index >= FIRST_SUMMED)
                continue;
            while (k < count && !(*open[k].index == *index && open[k].slot == partner_of(slot)))
                k++;
            if (k < count) {
                *open[k].index = *index = expander->next_summed++;
            } else {
                open[count].index = index;
                open[count++].slot = slot;
            }
        }
    }
}

static Polynomial multiply(Expander *expander, Polynomial a, Polynomial b) {
    Polynomial product = {0};
    FOR_EACH (x, a) {
        FOR_EACH (y, b) {
            const size_t count = x->symbols.count + y->symbols.count;
            if (count > MAX_SYMBOLS)
                fail_too_large(expander);
            Monomial term = {x->coefficient * y->coefficient,
                             {NEW(expander->arena, Symbol, count), 0, count},
                             multiply_scalars(expander->source->scalars, x->scalar, y->scalar)};
            FOR_EACH (symbol, x->symbols)
                term.symbols.items[term.symbols.count++] = *symbol;
            FOR_EACH (symbol, y->symbols)
                term.symbols.items[term.symbols.count++] = *symbol;
            sum_repeated_indices(expander, &term);
            add_monomial(expander, &product, term);
        }
    }
    return product;
}

static Polynomial of_gate(Expander *expander, int gate) {
    Polynomial result = {0};
    add_monomial(expander, &result, monomial_of_gate(expander->source->scalars, gate));
    return result;
}

static int gate_of(Expander *expander, Polynomial polynomial) {
    if (!is_closed(polynomial, expander->source->leg_count))
        polynomial = refuse(expander, "a function of anything but parameters and scalar products");
    return gate_of_closed(expander->source->scalars, polynomial);
}

static int compile_operand(void *expander, const SyntaxNode *node) {
    return gate_of(expander, expand(expander, node));
}

/* Anything that a coupling's formula could have. */
static Polynomial expand_scalar(Expander *expander, const SyntaxNode *node) {
    const StructureSource *source = expander->source;
    if (source->is_colour)
        fail_malformed(expander, "is not a sum of products");
    return of_gate(expander, compile_operation(source->scalars->compiler, node, source->place,
                                               compile_operand, expander));
}

/* A scalar with parameters stays whole. Multiplied out, (k² - M²)² would lose its digits. */
static bool stays_whole(const Expander *expander, Polynomial polynomial) {
    FOR_EACH (monomial, polynomial)
        if (monomial->scalar)
            return is_closed(polynomial, expander->source->leg_count);
    return false;
}

static Polynomial invert(Expander *expander, Polynomial divisor) {
    double complex value;
    if (expander->unsupported)
        return (Polynomial){0};
    if (get_constant(divisor, &value)) {
        if (value == 0)
            fail_malformed(expander, "divides by zero");
        return constant(expander, 1 / value);
    }
    if (expander->source->is_colour)
        fail_malformed(expander, "is not a sum of products");
    return of_gate(expander, scalars_compile(expander->source->scalars, "1/x",
                                             gate_of(expander, divisor), NO_GATE));
}

static Polynomial expand_power(Expander *expander, const SyntaxNode *node) {
    const SyntaxNode *base = node->operands.items[0];
    double complex n;
    if (!get_constant(expand(expander, node->operands.items[1]), &n) || n != rint(creal(n)) ||
        cabs(n) > MAX_POWER)
        return expand_scalar(expander, node);
    Polynomial result = constant(expander, 1);
    for (int i = (int)cabs(n); i > 0; i--) {
        const Polynomial factor = expand(expander, base);
        if (stays_whole(expander, factor)) {
            Scalars *scalars = expander->source->scalars;
            return of_gate(expander,
                           scalars_compile(scalars, "x**y", gate_of(expander, factor),
                                           circuit_constant(&scalars->compiler->circuit, n)));
        }
        result = multiply(expander, result, factor);
    }
    return creal(n) < 0 ? invert(expander, result) : result;
}

/* A propagator's ends are 1 and 2, and 51 and 52 for a tensor's second indices. The particle flows
 * from the first to the second, but for a fermion, whose row is 1. */
static int index_at_end(const Expander *expander, int index) {
    const int spin = expander->source->legs[0], end = index % 50;
    if (index != 1 && index != 2 && index != 51 && index != 52)
        return index;
    if (spin == SPIN_TWO)
        return end + TENSOR_INDEX * (1 + index / 50);
    return is_fermionic(spin) && index == end ? 3 - end : index;
}

static int read_index(Expander *expander, const SyntaxNode *node) {
    if (node->kind == NODE_NAME && expander->arguments)
        return expander->arguments[node->text[0] - 'a'];
    if (node->kind == NODE_NAME && expander->source->is_propagator && strcmp(node->text, "id") == 0)
        return 2;
    if (node->kind == NODE_STRING) {
        const char *key = arena_format(expander->arena, "%d%s", !expander->arguments, node->text);
        return -MAX_INDEX -
               index_insert(expander->arena, &expander->quoted_indices, key, strlen(key), NULL);
    }
    const double index = creal(node->number);
    if (node->kind != NODE_NUMBER || node->number != rint(index) || !(fabs(index) < MAX_INDEX))
        fail_malformed(expander, "has an index that is not an integer");
    return expander->source->is_propagator ? index_at_end(expander, (int)index) : (int)index;
}

static void read_indices(Expander *expander, const SyntaxNode *call, int *indices) {
    for (size_t i = 1; i < call->operands.count; i++)
        indices[i - 1] = read_index(expander, call->operands.items[i]);
}

static Polynomial expand_symbol(Expander *expander, SymbolKind kind, const SyntaxNode *call) {
    Symbol *symbol = NEW(expander->arena, Symbol, 1);
    symbol->kind = kind;
    read_indices(expander, call, symbol->index);
    Monomial monomial = {1, {symbol, 1, 1}, NULL};
    sum_repeated_indices(expander, &monomial);
    Polynomial result = {0};
    add_monomial(expander, &result, monomial);
    return result;
}

static Polynomial expand_definition(Expander *expander, const char *formula,
                                    const SyntaxNode *call) {
    int arguments[4];
    read_indices(expander, call, arguments);
    expander->arguments = arguments;
    const Polynomial result = expand(
        expander, python_parse_expression(expander->arena, formula, expander->source->place));
    expander->arguments = NULL;
    return result;
}

/* MadGraph links such a function from the model's Fortran. */
static Polynomial refuse_external(Expander *expander, const char *name) {
    return refuse(expander,
                  arena_format(expander->arena, "the form factor %s, which has no formula,", name));
}

static Polynomial expand_numeric_call(Expander *expander, const SyntaxNode *call,
                                      const char *name) {
    const size_t count = call->operands.count - 1;
    double complex x[2];
    const bool is_complex = strcmp(name, "complex") == 0 && count == 2;
    bool is_constant = is_complex || (strcmp(name, "sqrt") == 0 && count == 1);
    for (size_t i = 0; is_constant && i < count; i++)
        is_constant = get_constant(expand(expander, call->operands.items[i + 1]), &x[i]);
    if (is_constant)
        return constant(expander, is_complex ? x[0] + x[1] * I : csqrt(x[0]));
    if (expander->source->is_colour)
        return refuse(expander, arena_format(expander->arena, "the colour tensor %s", name));
    return compiler_has_function(expander->source->scalars->compiler, name)
               ? expand_scalar(expander, call)
               : refuse_external(expander, name);
}

/* A width has the sign of its mass, so that their product is that of the usual denominator. */
static Polynomial expand_property(Expander *expander, const SyntaxNode *call, const char *formula) {
    const StructureSource *source = expander->source;
    Compiler *compiler = source->scalars->compiler;
    const int leg = read_index(expander, call->operands.items[1]);
    if (leg < 1 || leg > source->leg_count)
        fail_malformed(expander, "asks for the mass or width of no leg");
    const Particle *particle = source->particles[leg - 1];
    const int parameters[] = {particle->complex_mass == NO_PARAMETER ? particle->mass
                                                                     : particle->complex_mass,
                              source->lacks_width ? NO_PARAMETER : particle->width};
    int gates[2];
    for (int k = 0; k < 2; k++)
        gates[k] = parameters[k] == NO_PARAMETER ? circuit_constant(&compiler->circuit, 0)
                                                 : compiler->parameters[parameters[k]];
    return of_gate(expander, scalars_compile(source->scalars, formula, gates[0], gates[1]));
}

static Polynomial expand_name(Expander *expander, const SyntaxNode *node) {
    const StructureSource *source = expander->source;
    const amplane_error *fault = NULL;
    FOR_EACH (form_factor, source->form_factors) {
        fault = fault ? fault : form_factor->fault;
        if (form_factor->fault || strcmp(form_factor->name, node->text) != 0)
            continue;
        if (++expander->nesting > MAX_NESTED_FORM_FACTORS)
            fail_malformed(expander,
                           "has a form factor that depends on itself, or on too many others");
        const Polynomial value =
            expand(expander, python_parse_expression(expander->arena, form_factor->formula,
                                                     form_factor->place));
        expander->nesting--;
        return value;
    }
    if (fault)
        rethrow(fault);
    const bool is_known =
        source->is_colour || strcmp(node->text, "pi") == 0 || strcmp(node->text, "ZERO") == 0 ||
        compiler_find_parameter(source->scalars->compiler, node->text) != NO_PARAMETER;
    return is_known ? expand_scalar(expander, node) : refuse_external(expander, node->text);
}

static Polynomial expand_call(Expander *expander, const SyntaxNode *call) {
    const char *name = python_callee(call);
    const size_t count = call->operands.count - 1;
    const bool is_colour = expander->source->is_colour;
    for (size_t i = 0; i < COUNT_OF(definitions); i++)
        if (definitions[i].is_colour == is_colour && definitions[i].argument_count == count &&
            strcmp(name, definitions[i].name) == 0)
            return expand_definition(expander, definitions[i].formula, call);
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        const SymbolKind kind = symbols[i].kind;
        if ((kind >= SYMBOL_DELTA) != is_colour || strcmp(name, symbols[i].name) != 0)
            continue;
        if (count != strlen(slots[kind]))
            fail_malformed(expander, arena_format(expander->arena, "gives %s %zu indices, not %zu",
                                                  name, count, strlen(slots[kind])));
        return expand_symbol(expander, kind, call);
    }
    for (size_t i = 0; i < COUNT_OF(properties) && !is_colour && count == 1; i++)
        if (strcmp(name, properties[i].name) == 0)
            return expand_property(expander, call, properties[i].formula);
    return expand_numeric_call(expander, call, name);
}

static Polynomial expand(Expander *expander, const SyntaxNode *node) {
    if (++expander->steps > MAX_STEPS)
        fail_too_large(expander);
    Polynomial result = {0};
    switch (node->kind) {
    case NODE_NUMBER: return constant(expander, node->number);
    case NODE_CALL: return expand_call(expander, node);
    case NODE_POWER: return expand_power(expander, node);
    case NODE_SUM:
        FOR_EACH (operand, node->operands) {
            const Polynomial terms = expand(expander, *operand);
            FOR_EACH (term, terms) {
                term->coefficient *= (*operand)->inverse ? -1 : 1;
                add_monomial(expander, &result, *term);
            }
        }
        return result.count > 1 && stays_whole(expander, result)
                   ? of_gate(expander, gate_of(expander, result))
                   : result;
    case NODE_PRODUCT:
        result = expand(expander, node->operands.items[0]);
        for (size_t i = 1; i < node->operands.count; i++) {
            const SyntaxNode *operand = node->operands.items[i];
            const Polynomial factor = expand(expander, operand);
            result =
                multiply(expander, result, operand->inverse ? invert(expander, factor) : factor);
        }
        return result;
    case NODE_NAME: return expand_name(expander, node);
    case NODE_ATTRIBUTE:
        return strcmp(node->text, "pi") == 0 ? constant(expander, M_PI)
                                             : expand_scalar(expander, node);
    default: return expand_scalar(expander, node);
    }
}

/* Strikes an open vector or spinor index off those that its leg still `lacks`. */
static void check_lorentz_index(Expander *expander, int index, char slot, unsigned *lacks) {
    const int leg = index % TENSOR_INDEX, place = index / TENSOR_INDEX;
    if (leg < 1 || leg > expander->source->leg_count || place > 2 || (place && slot != 'v'))
        fail_malformed(expander, "has an index that is neither a leg's nor summed");
    const unsigned bit = slot == 'l' ? 0 : slot == 's' ? SPINOR_INDEX : VECTOR_INDEX << place;
    if (bit & ~lacks[leg])
        fail_malformed(expander,
                       arena_format(expander->arena, "does not fit the spin of leg %d", leg));
    lacks[leg] &= ~bit;
}

/* The kind of colour index that a leg has, or 0 for none. */
static char slot_of_leg(const StructureSource *source, int leg) {
    const int type = source->legs[leg - 1];
    switch (type) {
    case 3: return 't';
    case -3: return 'a';
    case 6: return source->is_colour ? 'x' : 0;
    case -6: return 'y';
    case 8: return 'o';
    default: return 0;
    }
}

static void check_free_index(Expander *expander, const Symbol *symbol, int position, bool *seen) {
    const StructureSource *source = expander->source;
    const int leg = symbol->index[position];
    char slot = slots[symbol->kind][position];
    if (leg < 1 || leg > source->leg_count)
        fail_malformed(expander, "has an index that is neither a leg's nor summed");
    const char wanted = slot_of_leg(source, leg);
    if (slot == 'c' && position == 0)
        slot = wanted;
    else if (slot == 'c')
        slot = partner_of(slot_of_leg(source, symbol->index[0]));
    if (wanted && slot != wanted && slot == partner_of(wanted))
        refuse(expander, slot == 'x' || slot == 'y'
                             ? "a colour sextet's index in the place of an antisextet's"
                             : "a colour triplet's index in the place of an antitriplet's");
    else if (!wanted || slot != wanted || seen[leg])
        fail_malformed(expander,
                       arena_format(expander->arena, "does not fit the colour of leg %d", leg));
    seen[leg] = true;
}

/* Checks the free indices, and numbers the summed ones -1, -2, ... */
static void finish(Expander *expander, Monomial *monomial) {
    int summed[2 * MAX_SYMBOLS], summed_count = 0;
    const StructureSource *source = expander->source;
    bool seen[MAX_VERTEX_LEGS + 1] = {false};
    unsigned lacks[MAX_VERTEX_LEGS + 1] = {0};
    for (int leg = 1; !source->is_colour && leg <= source->leg_count; leg++)
        lacks[leg] = INDICES_OF_SPIN[source->legs[leg - 1]];
    FOR_EACH (symbol, monomial->symbols) {
        for (int i = 0; slots[symbol->kind][i]; i++) {
            if (symbol->index[i] < FIRST_SUMMED) {
                if (source->is_colour)
                    check_free_index(expander, symbol, i, seen);
                else
                    check_lorentz_index(expander, symbol->index[i], slots[symbol->kind][i], lacks);
                continue;
            }
            int k = 0;
            while (k < summed_count && summed[k] != symbol->index[i])
                k++;
            if (k == summed_count)
                summed[summed_count++] = symbol->index[i];
            symbol->index[i] = -1 - k;
        }
    }
    for (int leg = 1; leg <= source->leg_count; leg++)
        if (source->is_colour ? slot_of_leg(source, leg) && !seen[leg] : lacks[leg] != 0)
            fail_malformed(expander,
                           arena_format(expander->arena, "lacks the index of leg %d", leg));
    if (!isfinite(cabs(monomial->coefficient)))
        fail_malformed(expander, "has a coefficient that is not finite");
}

static void note_factor(Expander *expander, IntArray *factors, int factor) {
    if (factor != NO_FACTOR && position_in(*factors, factor) < 0)
        APPEND(expander->arena, *factors, factor);
}

/* Adds it to the result, once for each power of g_s, and with the model's numbers for its gates. */
static void add_with_scalar(Expander *expander, Monomial monomial) {
    Scalars *scalars = expander->source->scalars;
    Structure *result = &expander->result;
    const int form_factor =
        scalars_form_factor(scalars, monomial.scalar->form_factor, expander->source->place);
    if (form_factor != NO_FORM_FACTOR)
        FOR_EACH (step, scalars->form_factors->items[form_factor].steps) {
            note_factor(expander, &result->factors, step->factor);
            note_factor(expander, &result->inner_factors, step->factor);
        }
    const Series series = scalars_factors(scalars, monomial.scalar->factor);
    FOR_EACH (term, series) {
        const MonomialScalar scalar = {term->factor, form_factor, term->gs_power};
        note_factor(expander, &result->factors, term->factor);
        result->has_gs |= term->gs_power != 0;
        APPEND(expander->arena, result->monomials,
               (Monomial){monomial.coefficient * term->constant, monomial.symbols,
                          arena_copy(expander->arena, &scalar, 1, sizeof scalar)});
    }
}

static void expand_formula(void *context) {
    Expander *expander = context;
    const StructureSource *source = expander->source;
    const Polynomial monomials =
        expand(expander, python_parse_expression(expander->arena, source->formula, source->place));
    for (size_t i = 0; i < monomials.count && !expander->unsupported; i++) {
        finish(expander, &monomials.items[i]);
        if (monomials.items[i].scalar)
            add_with_scalar(expander, monomials.items[i]);
        else
            APPEND(expander->arena, expander->result.monomials, monomials.items[i]);
    }
}

Structure structure_expand(Arena *arena, const StructureSource *source) {
    Expander expander = {.arena = arena, .source = source, .next_summed = FIRST_SUMMED};
    expander.result.fault = catch_fault(arena, expand_formula, &expander);
    if (expander.result.fault || expander.unsupported)
        expander.result.monomials.count = 0;
    expander.result.name = source->name;
    expander.result.unsupported = expander.unsupported;
    return expander.result;
}
