#include "diagrams/vertex_table.h"

static size_t sorted_key(const int *particles, int count, int *key) {
    for (int k = 0; k < count; k++) {
        int at = k;
        for (; at > 0 && key[at - 1] > particles[k]; at--)
            key[at] = key[at - 1];
        key[at] = particles[k];
    }
    return (size_t)count * sizeof *key;
}

/* Of identical particles, a subset takes the last slots: a vertex is attached once. */
static bool is_canonical(const Vertex *vertex, unsigned slots) {
    for (int k = 0; k < vertex->leg_count; k++)
        for (int later = k + 1; later < vertex->leg_count; later++)
            if (vertex->particles[k] == vertex->particles[later] && (slots >> k & 1) &&
                !(slots >> later & 1))
                return false;
    return true;
}

static int *pair_of(const VertexTable *table, const int *particles, int count) {
    const size_t row = (size_t)particles[0] * (table->model->particles.count + 1);
    return table->pairs + row + (count > 1 ? 1 + particles[count - 1] : 0);
}

static void add_subset(Arena *arena, VertexTable *table, int number, unsigned slots) {
    const Vertex *vertex = &table->model->vertices.items[number];
    int particles[MAX_VERTEX_LEGS] = {0}, key[MAX_VERTEX_LEGS], count = 0;
    for (int k = 0; k < vertex->leg_count; k++)
        if (slots >> k & 1)
            particles[count++] = vertex->particles[k];
    bool is_new;
    int at = index_insert(arena, &table->keys, key, sorted_key(particles, count, key), &is_new);
    if (is_new)
        APPEND(arena, table->entries, (VertexEntry){0});
    if (count <= 2)
        *pair_of(table, particles, count) = at + 1;
    if (count == 2)
        *pair_of(table, (const int[]){particles[1], particles[0]}, count) = at + 1;
    VertexEntry *entry = &table->entries.items[at];
    if (count == vertex->leg_count - 1)
        APPEND(arena, entry->openings, (Opening){number, __builtin_ctz(~slots)});
    else
        entry->can_grow = true;
}

void vertex_table_extend(Arena *arena, VertexTable *table, int max_legs) {
    if (max_legs <= table->max_legs)
        return;
    const size_t particles = table->model->particles.count;
    if (!table->pairs)
        table->pairs = NEW(arena, int, particles *(particles + 1));
    for (size_t number = 0; number < table->model->vertices.count; number++) {
        const Vertex *vertex = &table->model->vertices.items[number];
        if (vertex->leg_count < 3 || vertex->leg_count <= table->max_legs ||
            vertex->leg_count > max_legs)
            continue;
        for (unsigned slots = 1; slots + 1 < 1u << vertex->leg_count; slots++)
            if (is_canonical(vertex, slots))
                add_subset(arena, table, (int)number, slots);
    }
    table->max_legs = max_legs;
}

/* The search mostly asks for one or two, and more can meet only where the first and last can. */
const VertexEntry *vertex_table_find(const VertexTable *table, const int *particles, int count) {
    int key[MAX_VERTEX_LEGS], at = *pair_of(table, particles, count) - 1;
    if (at >= 0 && count > 2)
        at = index_find(&table->keys, key, sorted_key(particles, count, key));
    return at < 0 ? NULL : &table->entries.items[at];
}
