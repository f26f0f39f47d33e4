#include "model/structure_table.h"

#include <stdlib.h>
#include <string.h>

static Structure copy_structure(Arena *arena, Structure structure) {
    Structure copy = {.name = arena_format(arena, "%s", structure.name),
                      .has_gs = structure.has_gs};
    if (structure.unsupported)
        copy.unsupported = arena_format(arena, "%s", structure.unsupported);
    if (structure.fault)
        copy.fault = COPY(arena, structure.fault, 1);
    FOR_EACH (monomial, structure.monomials) {
        const size_t count = monomial->symbols.count;
        APPEND(arena, copy.monomials,
               (Monomial){monomial->coefficient,
                          {COPY(arena, monomial->symbols.items, count), count, count},
                          monomial->scalar
                              ? arena_copy(arena, monomial->scalar, 1, sizeof(MonomialScalar))
                              : NULL});
    }
    FOR_EACH (factor, structure.factors)
        APPEND(arena, copy.factors, *factor);
    FOR_EACH (factor, structure.inner_factors)
        APPEND(arena, copy.inner_factors, *factor);
    return copy;
}

int structure_table_add(StructureTable *table, Structure structure) {
    const char *obstacle = structure.fault ? structure.fault->message : structure.unsupported;
    if (!obstacle && structure.monomials.count == 0)
        return VANISHING_STRUCTURE;
    Arena *scratch = table->scratch;
    Text key = {0};
    if (obstacle)
        text_format(scratch, &key, "%s", obstacle);
    FOR_EACH (monomial, structure.monomials) {
        monomial->coefficient += (double complex)0;
        add_bytes(scratch, &key, &monomial->symbols.count, sizeof(size_t));
        add_bytes(scratch, &key, &monomial->coefficient, sizeof(double complex));
        add_bytes(scratch, &key,
                  monomial->scalar ? monomial->scalar
                                   : &(MonomialScalar){NO_FACTOR, NO_FORM_FACTOR, 0},
                  sizeof(MonomialScalar));
        add_bytes(scratch, &key, monomial->symbols.items, monomial->symbols.count * sizeof(Symbol));
    }
    bool is_new;
    const int number = index_insert(scratch, &table->results, key.items, key.count, &is_new);
    if (is_new)
        APPEND(table->arena, table->structures, copy_structure(table->arena, structure));
    return number;
}

int structure_table_expand(StructureTable *table, const Model *model, const Vertex *vertex,
                           StructureSource source) {
    Structure structure = {.name = source.name};
    struct {
        const char *formula;
        int legs[MAX_VERTEX_LEGS], particles[MAX_VERTEX_LEGS];
    } use = {source.formula, {0}, {0}};
    const bool reads_masses = source.form_factors.count || strstr(source.formula, "Mass") ||
                              strstr(source.formula, "Width");
    for (int i = 0; i < vertex->leg_count; i++) {
        const Particle *particle = &model->particles.items[vertex->particles[i]];
        const int colour = particle->colour;
        source.particles[i] = particle;
        use.particles[i] = reads_masses ? 2 * vertex->particles[i] + source.lacks_width : 0;
        use.legs[i] = source.legs[i] = source.is_colour ? colour : particle->spin;
        if (source.is_colour ? !is_supported_colour(colour) : particle->spin > SPIN_TWO)
            structure.unsupported = particle->unsupported;
    }
    source.leg_count = vertex->leg_count;
    bool is_new;
    const int number = index_insert(table->scratch, &table->uses, &use, sizeof use, &is_new);
    if (is_new) {
        if (!structure.unsupported)
            structure = structure_expand(table->scratch, &source);
        const int stored = structure_table_add(table, structure);
        APPEND(table->scratch, table->number_of_use, stored);
    }
    return table->number_of_use.items[number];
}
