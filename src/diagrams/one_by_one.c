#include "diagrams/one_by_one.h"

/* One subdiagram. */
typedef struct {
    IntArray lines; /* one for each choice of colour structures and orders */
} SingleBranch;

typedef ARRAY(SingleBranch) SingleBranches;

typedef struct {
    Arena *arena, *scratch;
    const Model *model;
    const Diagrams *plain;
    SingleBranches *branches; /* by plain line */
    Diagrams result;
} DiagramSeparator;

static void require_few(const DiagramSeparator *s, size_t count) {
    if (count > MAX_LABELLED_CLASSES)
        fail(AMPLANE_ERROR_LIMIT,
             "'%s' has too many diagrams to square each: the limit is %d, where one counts once "
             "for each choice of colour structures and orders",
             s->plain->subprocess->name, MAX_LABELLED_CLASSES);
}

static void add_line(DiagramSeparator *s, SingleBranch *branch, const Line *plain,
                     const Join *join) {
    Line line = {plain->kind, plain->legs, plain->particle, .helicities = plain->helicities,
                 .is_vetoed = plain->is_vetoed};
    if (join)
        line.joins = (__typeof__(line.joins)){arena_copy(s->arena, join, 1, sizeof *join), 1, 1};
    APPEND(s->scratch, branch->lines, (int)s->result.lines.count);
    APPEND(s->arena, s->result.lines, line);
    require_few(s, branch->lines.count);
}

/* Adds `made` with every choice of lines for the slots below `slots`. */
static void add_lines(DiagramSeparator *s, SingleBranch *branch, const Line *plain, Join made,
                      const SingleBranch *const *chosen, int slots) {
    if (slots == 0) {
        add_line(s, branch, plain, &made);
    } else if (!chosen[slots - 1]) {
        add_lines(s, branch, plain, made, chosen, slots - 1);
    } else {
        FOR_EACH (line, chosen[slots - 1]->lines) {
            made.lines[slots - 1] = *line;
            add_lines(s, branch, plain, made, chosen, slots - 1);
        }
    }
}

/* Whether MadGraph has them in one amplitude: with the same colour structure and orders. */
static bool are_alike(const Model *model, VertexTerm a, VertexTerm b) {
    const Coupling *x = &model->couplings.items[a.coupling],
                   *y = &model->couplings.items[b.coupling];
    bool is_alike = a.colour == b.colour && x->powers.count == y->powers.count;
    FOR_EACH (power, x->powers)
        is_alike &= coupling_power(y, power->order) == power->power;
    return is_alike;
}

static SingleBranch join_branches(DiagramSeparator *s, const Line *plain, const Join *join,
                                  const SingleBranch *const *chosen) {
    const Vertex *vertex = &s->model->vertices.items[join->vertex];
    SingleBranch branch = {0};
    bool *is_taken = NEW(s->scratch, bool, vertex->terms.count);
    FOR_EACH (first, join->terms) {
        if (is_taken[*first])
            continue;
        Join made = *join;
        made.terms = (IntArray){0};
        FOR_EACH (term, join->terms)
            if (are_alike(s->model, vertex->terms.items[*first], vertex->terms.items[*term])) {
                is_taken[*term] = true;
                APPEND(s->arena, made.terms, *term);
            }
        add_lines(s, &branch, plain, made, chosen, vertex->leg_count);
    }
    return branch;
}

/* The first slot changes fastest. */
static void choose_branches(DiagramSeparator *s, size_t plain, const Join *join,
                            const SingleBranch **chosen, int slots) {
    if (slots == 0) {
        const SingleBranch branch = join_branches(s, &s->plain->lines.items[plain], join, chosen);
        APPEND(s->scratch, s->branches[plain], branch);
        require_few(s, s->branches[plain].count);
    } else if (join->lines[slots - 1] == OPEN_SLOT) {
        choose_branches(s, plain, join, chosen, slots - 1);
    } else {
        FOR_EACH (branch, s->branches[join->lines[slots - 1]]) {
            chosen[slots - 1] = branch;
            choose_branches(s, plain, join, chosen, slots - 1);
        }
    }
}

static void add_diagram(DiagramSeparator *s, const SingleBranch *amputated,
                        const SingleBranch *line) {
    Diagrams *result = &s->result;
    FOR_EACH (a, amputated->lines)
        FOR_EACH (b, line->lines) {
            const int number = result->class_count++;
            require_few(s, (size_t)result->class_count);
            APPEND(s->arena, result->closings, (Closing){*a, *b, number});
            APPEND(s->arena, result->term_products,
                   (ClassProduct){result->term_count, number, number});
        }
    result->term_count++;
}

Diagrams diagrams_one_by_one(Arena *arena, Arena *scratch, const Model *model,
                             const Diagrams *plain) {
    DiagramSeparator s = {arena,
                          scratch,
                          model,
                          plain,
                          NEW(scratch, SingleBranches, plain->lines.count),
                          {.subprocess = plain->subprocess, .is_colourless = true}};
    for (size_t k = 0; k < plain->lines.count; k++) {
        const Line *line = &plain->lines.items[k];
        if (line->kind == LINE_EXTERNAL) {
            SingleBranch leg = {0};
            add_line(&s, &leg, line, NULL);
            APPEND(scratch, s.branches[k], leg);
        }
        FOR_EACH (join, line->joins)
            choose_branches(&s, k, join, (const SingleBranch *[MAX_VERTEX_LEGS]){0},
                            model->vertices.items[join->vertex].leg_count);
    }
    FOR_EACH (closing, plain->closings)
        FOR_EACH (amputated, s.branches[closing->amputated])
            FOR_EACH (line, s.branches[closing->line])
                add_diagram(&s, amputated, line);
    return s.result;
}

Diagrams diagrams_in_groups(Arena *arena, const Diagrams *single, IntArray groups) {
    if (groups.count != (size_t)single->term_count)
        fail(AMPLANE_ERROR_ARGUMENT, "'%s' has %d diagrams, but groups are given for %zu",
             single->subprocess->name, single->term_count, groups.count);
    Diagrams result = {single->subprocess, single->lines, .is_colourless = true};
    FOR_EACH (group, groups) {
        if (*group < -1 || *group >= MAX_LABELLED_CLASSES)
            fail(AMPLANE_ERROR_ARGUMENT, "a diagram's group is %d, and not from -1 to %d", *group,
                 MAX_LABELLED_CLASSES - 1);
        for (; result.term_count <= *group; result.term_count++)
            APPEND(arena, result.term_products,
                   (ClassProduct){result.term_count, result.term_count, result.term_count});
    }
    result.class_count = result.term_count;
    FOR_EACH (closing, single->closings) {
        const int group = groups.items[single->term_products.items[closing->order_class].term];
        if (group >= 0)
            APPEND(arena, result.closings, (Closing){closing->amputated, closing->line, group});
    }
    return result;
}
