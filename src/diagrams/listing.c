#include "diagrams/listing.h"

static uint64_t join_count(const DiagramNumbering *numbering, const Join *join) {
    uint64_t count = 1;
    for (int slot = 0; slot < numbering->model->vertices.items[join->vertex].leg_count; slot++)
        if (join->lines[slot] != OPEN_SLOT)
            count *= numbering->counts[join->lines[slot]];
    return count;
}

static uint64_t closing_count(const DiagramNumbering *numbering, const Closing *closing) {
    return numbering->counts[closing->amputated] * numbering->counts[closing->line];
}

DiagramNumbering diagrams_number(Arena *arena, const Model *model, const Diagrams *diagrams) {
    uint64_t *counts = NEW(arena, uint64_t, diagrams->lines.count);
    DiagramNumbering numbering = {model, diagrams, counts, 0};
    for (size_t k = 0; k < diagrams->lines.count; k++) {
        counts[k] = diagrams->lines.items[k].kind == LINE_EXTERNAL;
        FOR_EACH (join, diagrams->lines.items[k].joins)
            counts[k] += join_count(&numbering, join);
    }
    FOR_EACH (closing, diagrams->closings)
        numbering.count += closing_count(&numbering, closing);
    return numbering;
}

/* The first slot changes fastest. Returns the new end of the list. */
static int *add_branch(const DiagramNumbering *numbering, int line, uint64_t number, int *end) {
    const Line *own = &numbering->diagrams->lines.items[line];
    if (own->kind == LINE_EXTERNAL)
        return end;
    if (own->kind == LINE_PROPAGATED)
        *end++ = line;
    const Join *join = own->joins.items;
    for (uint64_t count; number >= (count = join_count(numbering, join)); join++)
        number -= count;
    for (int slot = 0; slot < numbering->model->vertices.items[join->vertex].leg_count; slot++) {
        if (join->lines[slot] == OPEN_SLOT)
            continue;
        uint64_t count = numbering->counts[join->lines[slot]];
        end = add_branch(numbering, join->lines[slot], number % count, end);
        number /= count;
    }
    return end;
}

int diagram_lines(const DiagramNumbering *numbering, uint64_t number, int lines[MAX_LEGS]) {
    const Closing *closing = numbering->diagrams->closings.items;
    for (uint64_t count; number >= (count = closing_count(numbering, closing)); closing++)
        number -= count;
    uint64_t count = numbering->counts[closing->line];
    int *end = add_branch(numbering, closing->amputated, number / count, lines);
    return (int)(add_branch(numbering, closing->line, number % count, end) - lines);
}
