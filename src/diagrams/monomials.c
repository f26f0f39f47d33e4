#include "diagrams/monomials.h"

typedef struct {
    int label, line;
} LabelledLine;

/* What a plain line has become. With neither parts nor an obstacle, it vanishes. */
typedef struct {
    ARRAY(LabelledLine) parts;
    const char *obstacle; /* why it has no expansion, which matters only if a diagram needs it */
} SplitLine;

typedef struct {
    Arena *arena, *scratch;
    const Model *model;
    const Diagrams *plain;
    Variation *variation;
    bool zero_tchannel_widths;
    SplitLine *split; /* by plain line */
    Diagrams result;
} MonomialSplitter;

static bool vanishes(const SplitLine *line) {
    return !line->parts.count && !line->obstacle;
}

static Line *add_part(MonomialSplitter *s, int plain, int label, Line line) {
    APPEND(s->scratch, s->split[plain].parts, (LabelledLine){label, (int)s->result.lines.count});
    APPEND(s->arena, s->result.lines, line);
    return &s->result.lines.items[s->result.lines.count - 1];
}

static Line *part_with(MonomialSplitter *s, int plain, int label) {
    FOR_EACH (part, s->split[plain].parts)
        if (part->label == label)
            return &s->result.lines.items[part->line];
    const Line *line = &s->plain->lines.items[plain];
    return add_part(s, plain, label,
                    (Line){line->kind, line->legs, line->particle, .helicities = line->helicities,
                           .is_vetoed = line->is_vetoed});
}

/* Adds `made` with every choice of parts for the slots from `slot` on. */
static void add_joins(MonomialSplitter *s, int plain, const Join *join, Join made, int slot,
                      int label) {
    if (label == NO_LABEL)
        return;
    if (slot == s->model->vertices.items[join->vertex].leg_count) {
        Line *line = part_with(s, plain, label);
        APPEND(s->arena, line->joins, made);
    } else if (join->lines[slot] == OPEN_SLOT) {
        add_joins(s, plain, join, made, slot + 1, label);
    } else {
        FOR_EACH (part, s->split[join->lines[slot]].parts) {
            made.lines[slot] = part->line;
            add_joins(s, plain, join, made, slot + 1,
                      variation_product(s->variation, label, part->label));
        }
    }
}

static const char *lacks_expansion(const MonomialSplitter *s, const char *kind, const char *name,
                                   int culprit) {
    return arena_format(s->scratch,
                        s->variation->is_first_order ? "the %s %s has no derivative by %s here"
                                                     : "the %s %s is no polynomial in %s",
                        kind, name, variation_name(s->variation, culprit));
}

/* Why a structure cannot be expanded, or null. It follows neither these factors nor g_s. */
static const char *obstacle_among(const MonomialSplitter *s, const char *kind, const char *name,
                                  const Structure *structure, IntArray factors) {
    int cause = structure->has_gs ? variation_alpha_s(s->variation) : 0;
    FOR_EACH (factor, factors)
        cause = cause ? cause : variation_cause(s->variation, s->variation->factors[*factor]);
    return cause ? arena_format(s->scratch, "%s changes the %s %s",
                                variation_name(s->variation, cause), kind, name)
                 : NULL;
}

static void split_join(MonomialSplitter *s, int plain, const Join *join) {
    const Vertex *vertex = &s->model->vertices.items[join->vertex];
    const char *obstacle = NULL;
    for (int slot = 0; slot < vertex->leg_count; slot++) {
        if (join->lines[slot] == OPEN_SLOT)
            continue;
        if (vanishes(&s->split[join->lines[slot]]))
            return;
        obstacle = obstacle ? obstacle : s->split[join->lines[slot]].obstacle;
    }
    ARRAY(Join) by_label = {0};
    FOR_EACH (number, join->terms) {
        const int coupling = vertex->terms.items[*number].coupling;
        const Varied varied = s->variation->couplings[coupling];
        if (varied.culprit)
            s->split[plain].obstacle = lacks_expansion(
                s, "coupling", s->model->couplings.items[coupling].name, varied.culprit);
        const Structure *lorentz = &s->model->lorentz.items[vertex->terms.items[*number].lorentz];
        if (varied.terms.count && !obstacle)
            obstacle =
                obstacle_among(s, "form factor in", lorentz->name, lorentz, lorentz->factors);
        FOR_EACH (term, varied.terms) {
            size_t at = 0;
            while (at < by_label.count && by_label.items[at].label != term->label)
                at++;
            if (at == by_label.count) {
                APPEND(s->scratch, by_label, *join);
                by_label.items[at].label = term->label;
                by_label.items[at].terms = (IntArray){0};
            }
            if (position_in(by_label.items[at].terms, *number) < 0)
                APPEND(s->arena, by_label.items[at].terms, *number);
        }
    }
    if (obstacle && by_label.count)
        s->split[plain].obstacle = obstacle;
    FOR_EACH (made, by_label)
        add_joins(s, plain, join, *made, 0, made->label);
}

/* Why a line cannot follow the change of its mass or width; null if it can, or there is none. */
static const char *obstacle_in(const MonomialSplitter *s, const Line *line, const char *kind,
                               int parameter) {
    const Variation *variation = s->variation;
    const Varied varied = variation_of_parameter(variation, parameter);
    const int cause = variation_cause(variation, varied);
    if (!cause)
        return NULL;
    const char *name = point_parameter_name(variation->point, parameter);
    const char *trouble =
        line->kind == LINE_EXTERNAL  ? "of an external leg, whose momentum would be off its shell"
        : !variation->is_first_order ? "in the denominator of a propagator"
        : line->helicities & HELICITY_AUXILIARY              ? "of an auxiliary polarisation"
        : s->model->particles.items[line->particle].spin > 3 ? "in the propagator of a spin above 1"
        : point_parameter(variation->point, parameter) == 0  ? "from 0"
                                                             : NULL;
    if (trouble)
        return arena_format(s->scratch, "%s changes the %s %s %s", variation_name(variation, cause),
                            kind, name, trouble);
    return varied.culprit ? lacks_expansion(s, kind, name, varied.culprit) : NULL;
}

/* A custom propagator is expanded in the factors before its terms, as a coupling is. */
static void vary_propagator(MonomialSplitter *s, int plain, const Particle *particle) {
    const int number = custom_propagator(
        particle, s->zero_tchannel_widths && is_tchannel(s->plain->subprocess->initial_count,
                                                         &s->plain->lines.items[plain]));
    if (number == VANISHING_STRUCTURE)
        return;
    const Structure *structure = &s->model->lorentz.items[number];
    SplitLine *split = &s->split[plain];
    const char *obstacle = obstacle_among(s, "custom propagator of", particle->name, structure,
                                          structure->inner_factors);
    IntArray labels = {0};
    FOR_EACH (factor, structure->factors) {
        const Varied varied = s->variation->factors[*factor];
        if (varied.culprit)
            obstacle = lacks_expansion(s, "custom propagator of", particle->name, varied.culprit);
        FOR_EACH (term, varied.terms)
            if (term->label && position_in(labels, term->label) < 0)
                APPEND(s->scratch, labels, term->label);
    }
    split->obstacle = obstacle ? obstacle : split->obstacle;
    for (size_t k = 0, count = split->parts.count; k < count; k++)
        FOR_EACH (label, labels) {
            const LabelledLine part = split->parts.items[k];
            const int product = variation_product(s->variation, part.label, *label);
            if (product != NO_LABEL)
                add_part(s, plain, product, s->result.lines.items[part.line])->derivative = *label;
        }
}

/* To first order, the plain joins also go through the propagator's derivative. */
static void vary_masses(MonomialSplitter *s, int plain) {
    const Line *line = &s->plain->lines.items[plain];
    const Particle *particle = &s->model->particles.items[line->particle];
    if (line->kind == LINE_PROPAGATED && particle->has_propagator) {
        vary_propagator(s, plain, particle);
        return;
    }
    const bool has_width =
        line->kind == LINE_PROPAGATED &&
        point_parameter(s->variation->point, particle->mass) != 0 &&
        !(s->zero_tchannel_widths && is_tchannel(s->plain->subprocess->initial_count, line));
    const int width = has_width ? particle->width : NO_PARAMETER;
    const char *obstacle = obstacle_in(s, line, "mass", particle->mass);
    obstacle = obstacle ? obstacle : obstacle_in(s, line, "width", width);
    if (!obstacle && has_width)
        obstacle = obstacle_in(s, line, "mass", particle->complex_mass);
    if (obstacle) {
        s->split[plain].obstacle = obstacle;
        return;
    }
    int unvaried = -1;
    FOR_EACH (part, s->split[plain].parts)
        unvaried = part->label ? unvaried : part->line;
    for (int label = 1; unvaried >= 0 && (size_t)label <= s->variation->inputs.count; label++)
        if (variation_slope(s->variation, particle->mass, label) != 0 ||
            variation_slope(s->variation, width, label) != 0)
            add_part(s, plain, label, s->result.lines.items[unvaried])->derivative = label;
}

typedef struct {
    int order_class, label;
} LabelledClass;

static void split_closing(MonomialSplitter *s, Index *classes, const Closing *closing) {
    const SplitLine *a = &s->split[closing->amputated], *b = &s->split[closing->line];
    if (vanishes(a) || vanishes(b))
        return;
    if (a->obstacle || b->obstacle)
        fail(AMPLANE_ERROR_UNSUPPORTED, "'%s' has no %s: %s", s->plain->subprocess->name,
             s->variation->is_first_order ? "such derivative" : "such polynomial",
             a->obstacle ? a->obstacle : b->obstacle);
    FOR_EACH (x, a->parts)
        FOR_EACH (y, b->parts) {
            const LabelledClass key = {closing->order_class,
                                       variation_product(s->variation, x->label, y->label)};
            if (key.label == NO_LABEL)
                continue;
            const int number = index_insert(s->scratch, classes, &key, sizeof key, NULL);
            if (number == MAX_LABELLED_CLASSES)
                fail(AMPLANE_ERROR_LIMIT, "'%s' has more than the limit of %d monomials",
                     s->plain->subprocess->name, MAX_LABELLED_CLASSES);
            APPEND(s->arena, s->result.closings, (Closing){x->line, y->line, number});
        }
}

static void list_products(MonomialSplitter *s, const Index *classes) {
    const int count = s->result.class_count = (int)classes->keys.count;
    bool *products = NEW(s->arena, bool, (size_t)count *(size_t)count);
    for (int a = 0; a < count; a++)
        for (int b = a; b < count; b++) {
            const LabelledClass *x = classes->keys.items[a].bytes;
            const LabelledClass *y = classes->keys.items[b].bytes;
            if (!s->plain->products[x->order_class * s->plain->class_count + y->order_class])
                continue;
            const int label = variation_product(s->variation, x->label, y->label);
            products[a * count + b] = products[b * count + a] = label == 0;
            if (label != NO_LABEL)
                APPEND(s->arena, s->result.term_products, (ClassProduct){label, a, b});
            if (s->result.term_products.count > MAX_TERM_PRODUCTS)
                fail(AMPLANE_ERROR_LIMIT,
                     "'%s' has more than the limit of %d products of monomials",
                     s->plain->subprocess->name, MAX_TERM_PRODUCTS);
        }
    s->result.products = products;
}

Diagrams diagrams_by_monomial(Arena *arena, Arena *scratch, const Diagrams *plain,
                              Variation *variation, bool zero_tchannel_widths) {
    MonomialSplitter s = {arena,
                          scratch,
                          point_model(variation->point),
                          plain,
                          variation,
                          zero_tchannel_widths,
                          NEW(scratch, SplitLine, plain->lines.count),
                          {.subprocess = plain->subprocess, .variation = variation}};
    for (int number = 0; (size_t)number < plain->lines.count; number++) {
        const Line *line = &plain->lines.items[number];
        if (line->kind == LINE_EXTERNAL)
            part_with(&s, number, 0);
        FOR_EACH (join, line->joins)
            split_join(&s, number, join);
        if (line->kind != LINE_AMPUTATED && !vanishes(&s.split[number]))
            vary_masses(&s, number);
    }
    Index classes = {0};
    FOR_EACH (closing, plain->closings)
        split_closing(&s, &classes, closing);
    list_products(&s, &classes);
    return s.result;
}
