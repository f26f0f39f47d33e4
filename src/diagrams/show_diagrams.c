#include "diagrams/show_diagrams.h"

#include <math.h>

enum { SHOWN_TERMS = 3 };

/* Diagrams are never stored: the counts lead from a diagram's number to its choice of joins. */
typedef struct {
    Listing *listing;
    const Model *model;
    const Subprocess *subprocess;
    const Line *lines;
    double *counts; /* of the subdiagrams that each line adds up */
} DiagramPrinter;

static int slots_of(const DiagramPrinter *printer, const Join *join) {
    return printer->model->vertices.items[join->vertex].leg_count;
}

static double count_of_join(const DiagramPrinter *printer, const Join *join) {
    double count = 1;
    for (int slot = 0; slot < slots_of(printer, join); slot++)
        count *= join->lines[slot] == OPEN_SLOT ? 1 : printer->counts[join->lines[slot]];
    return count;
}

static double count_of_closing(const DiagramPrinter *printer, const Closing *closing) {
    return printer->counts[closing->amputated] * printer->counts[closing->line];
}

/* One subdiagram of a line. */
typedef struct {
    int line;
    double number;
} Subdiagram;

/* Appends those that meet in a subdiagram's vertex, and returns the new count. */
static int add_branches(const DiagramPrinter *printer, Subdiagram parent, Subdiagram *branches,
                        int count) {
    const Join *join = printer->lines[parent.line].joins.items;
    for (; parent.number >= count_of_join(printer, join); join++)
        parent.number -= count_of_join(printer, join);
    for (int slot = 0; slot < slots_of(printer, join); slot++) {
        const int line = join->lines[slot];
        if (line == OPEN_SLOT)
            continue;
        branches[count++] = (Subdiagram){line, fmod(parent.number, printer->counts[line])};
        parent.number = floor(parent.number / printer->counts[line]);
    }
    return count;
}

static void show_subdiagram(const DiagramPrinter *printer, Subdiagram subdiagram);

/* In the order of their first legs. */
static void show_branches(const DiagramPrinter *printer, const Subdiagram *branches, int count) {
    int shown = 0;
    for (int leg = 0; shown < count; leg++)
        for (int k = 0; k < count; k++)
            if (__builtin_ctz(printer->lines[branches[k].line].legs) == leg) {
                SHOW(printer->listing, "%s", shown++ ? " " : "");
                show_subdiagram(printer, branches[k]);
            }
}

static void show_subdiagram(const DiagramPrinter *printer, Subdiagram subdiagram) {
    const Line *line = &printer->lines[subdiagram.line];
    if (line->kind == LINE_EXTERNAL) {
        SHOW(printer->listing, "%d", __builtin_ctz(line->legs) + 1);
        return;
    }
    Subdiagram branches[MAX_VERTEX_LEGS];
    SHOW(printer->listing, "%s(", printer->model->particles.items[line->particle].name);
    show_branches(printer, branches, add_branches(printer, subdiagram, branches, 0));
    SHOW(printer->listing, ")");
}

/* Prints a diagram, given the branches that meet in its central vertex. */
typedef void DiagramForm(const DiagramPrinter *printer, double number, const Subdiagram *branches,
                         int count);

static void as_formula(const DiagramPrinter *printer, double number, const Subdiagram *branches,
                       int count) {
    SHOW(printer->listing, "%6.0f  ", number);
    show_branches(printer, branches, count);
}

/* Inside Graphviz's quotes, where it also reads HTML's entities. */
static void show_escaped_name(const DiagramPrinter *printer, int particle) {
    for (const char *c = printer->model->particles.items[particle].name; *c; c++)
        if (*c == '&' || (unsigned char)*c < ' ')
            SHOW(printer->listing, "&#%d;", *c);
        else
            SHOW(printer->listing, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
}

/* A vertex is named by the legs that it joins, and the central one is v0. Graphviz puts an edge's
 * tail on the left, so that is the end with an initial leg. */
static void draw_branches(const DiagramPrinter *printer, unsigned vertex,
                          const Subdiagram *branches, int count) {
    for (int k = 0; k < count; k++) {
        const Line *line = &printer->lines[branches[k].line];
        const bool is_left = __builtin_ctz(line->legs) < printer->subprocess->initial_count;
        SHOW(printer->listing, " v%u -> v%u", is_left ? line->legs : vertex,
             is_left ? vertex : line->legs);
        if (line->kind == LINE_EXTERNAL) {
            SHOW(printer->listing, ";");
            continue;
        }
        SHOW(printer->listing, " [%slabel=\"", is_left ? "dir=back " : "");
        show_escaped_name(printer, line->particle);
        SHOW(printer->listing, "\"];");
        Subdiagram inner[MAX_VERTEX_LEGS];
        draw_branches(printer, line->legs, inner, add_branches(printer, branches[k], inner, 0));
    }
}

static void as_picture(const DiagramPrinter *printer, double number, const Subdiagram *branches,
                       int count) {
    const Subprocess *subprocess = printer->subprocess;
    SHOW(printer->listing, "digraph { label=%.0f; rankdir=LR; node [shape=point];", number);
    for (int leg = 0; leg < subprocess->leg_count; leg++) {
        if (leg == 0 || leg == subprocess->initial_count)
            SHOW(printer->listing, " %s; node [shape=none];",
                 leg ? "} { rank=sink" : "{ rank=source");
        SHOW(printer->listing, " v%u [label=\"%d:", 1u << leg, leg + 1);
        show_escaped_name(printer, subprocess->legs[leg].particle);
        SHOW(printer->listing, "\"];");
    }
    SHOW(printer->listing, " }");
    draw_branches(printer, 0, branches, count);
    SHOW(printer->listing, " }");
}

static void show_each(const DiagramPrinter *printer, const Diagrams *diagrams, double total,
                      DiagramForm *form) {
    double shown = 0;
    FOR_EACH (closing, diagrams->closings) {
        const double of_line = printer->counts[closing->line];
        for (long k = 0; (double)k < count_of_closing(printer, closing); k++) {
            if (!listing_has_room(printer->listing, total - shown))
                return;
            Subdiagram branches[MAX_VERTEX_LEGS] = {{closing->line, fmod((double)k, of_line)}};
            const Subdiagram rest = {closing->amputated, floor((double)k / of_line)};
            form(printer, ++shown, branches, add_branches(printer, rest, branches, 1));
            SHOW(printer->listing, "\n");
        }
    }
}

static void show_join(const DiagramPrinter *printer, const Join *join) {
    const Model *model = printer->model;
    const Vertex *vertex = &model->vertices.items[join->vertex];
    SHOW(printer->listing, "      + (");
    for (int slot = 0; slot < vertex->leg_count; slot++)
        if (join->lines[slot] == OPEN_SLOT)
            SHOW(printer->listing, "%s*", slot ? ", " : "");
        else
            SHOW(printer->listing, "%sL%d", slot ? ", " : "", join->lines[slot]);
    SHOW(printer->listing, ") in the vertex %s", vertex->name);
    for (size_t k = 0; k < join->terms.count && k < SHOWN_TERMS; k++) {
        const VertexTerm term = vertex->terms.items[join->terms.items[k]];
        SHOW(printer->listing, "  [%s, %s, %s]", model->couplings.items[term.coupling].name,
             model->lorentz.items[term.lorentz].name, model->colours.items[term.colour].name);
    }
    if (join->terms.count > SHOWN_TERMS)
        SHOW(printer->listing, "  and %zu more", join->terms.count - SHOWN_TERMS);
    SHOW(printer->listing, "\n");
}

static void show_lines(const DiagramPrinter *printer, size_t count) {
    static const char *const kinds[] = {[LINE_EXTERNAL] = "external",
                                        [LINE_PROPAGATED] = "with its propagator",
                                        [LINE_AMPUTATED] = "amputated"};
    listing_section(
        printer->listing,
        "Lines: each is the sum of all subdiagrams that join some legs into one outgoing\n"
        "particle. A vertex is open at *, and has terms [coupling, Lorentz, colour].\n");
    for (size_t k = 0; k < count && listing_has_room(printer->listing, (double)(count - k)); k++) {
        const Line *line = &printer->lines[k];
        SHOW(printer->listing, "  L%zu  %s ", k,
             printer->model->particles.items[line->particle].name);
        listing_legs(printer->listing, line->legs);
        SHOW(printer->listing, ", %s\n", kinds[line->kind]);
        FOR_EACH (join, line->joins)
            show_join(printer, join);
    }
}

static void show_closings(const DiagramPrinter *printer, const Diagrams *diagrams) {
    listing_section(printer->listing, "Closings: the amplitude is the sum of these products.\n");
    FOR_EACH (closing, diagrams->closings) {
        if (!listing_has_room(printer->listing, (double)(closing_end - closing)))
            return;
        SHOW(printer->listing, "  L%d L%d  diagrams: %.0f", closing->amputated, closing->line,
             count_of_closing(printer, closing));
        if (diagrams->class_count > 1)
            SHOW(printer->listing, ", in order class %d", closing->order_class);
        SHOW(printer->listing, "\n");
    }
}

void show_diagrams(Listing *listing, const Model *model, const Diagrams *diagrams) {
    DiagramPrinter printer = {listing, model, diagrams->subprocess, diagrams->lines.items,
                              NEW(listing->arena, double, diagrams->lines.count)};
    for (size_t k = 0; k < diagrams->lines.count; k++) {
        printer.counts[k] = printer.lines[k].kind == LINE_EXTERNAL;
        FOR_EACH (join, printer.lines[k].joins)
            printer.counts[k] += count_of_join(&printer, join);
    }
    double total = 0;
    FOR_EACH (closing, diagrams->closings)
        total += count_of_closing(&printer, closing);

    const Subprocess *subprocess = diagrams->subprocess;
    SHOW(listing, "  diagrams  %.0f\n  lines     %zu\n  legs     ", total, diagrams->lines.count);
    for (int leg = 0; leg < subprocess->leg_count; leg++)
        SHOW(listing, " %s%d:%s", leg == subprocess->initial_count ? "> " : "", leg + 1,
             model->particles.items[subprocess->legs[leg].particle].name);
    SHOW(listing, "\n");
    listing_section(
        listing, "Diagrams: what meets in each one's central vertex. x(3 4) is a particle x that\n"
                 "leaves that way, and becomes legs 3 and 4 in a vertex.\n");
    show_each(&printer, diagrams, total, as_formula);
    show_lines(&printer, diagrams->lines.count);
    show_closings(&printer, diagrams);
    listing_section(listing, "Pictures, for Graphviz: grep ^digraph | dot -Tsvg -O\n");
    show_each(&printer, diagrams, total, as_picture);
}
