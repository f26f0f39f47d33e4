#include "amplitude/colour/interference.h"

#include "support/mix.h"

#include <math.h>

ColourProbes probes_create(Arena *arena, const ColourSum *sum, int class_count) {
    size_t total = (size_t)class_count * (size_t)sum->count;
    return (ColourProbes){class_count, sum->count, NEW(arena, double, total),
                          NEW(arena, double, total), .magnitudes = NEW(arena, double, total)};
}

void probes_add(ColourProbes *probes, const ColourSum *sum, const ColourBasis *basis, int its_class,
                SparseVector tensor) {
    double *vector = probes->vectors + (ptrdiff_t)its_class * probes->size;
    double weight = 1 + (double)mix(0, probes->tensor_count++) * 0x1p-64;
    FOR_EACH (entry, tensor) {
        int element = basis->element_of_pivot.items[entry->index];
        if (element >= 0) {
            SparseEntry amplitude = sum->amplitude_of_element[element];
            vector[amplitude.index] += weight * entry->weight * amplitude.weight;
        }
    }
}

/* Transforms a probe as the amplitudes are, and orders it by the rows of the blocks. */
static void transform(const ColourSum *sum, const int *first_rows, double *vector, double *rows) {
    FOR_EACH (orbit, sum->orbits) {
        hadamard_transform(vector + orbit->first, orbit->size);
        for (int t = 0; t < orbit->size; t++)
            rows[first_rows[orbit->block[t]] + orbit->row[t]] = vector[orbit->first + t];
    }
    memcpy(vector, rows, (size_t)sum->count * sizeof *rows);
}

void probes_complete(ColourProbes *probes, Arena *scratch, const ColourSum *sum) {
    int *first_rows = NEW(scratch, int, sum->blocks.count + 1);
    for (size_t block = 0; block < sum->blocks.count; block++)
        first_rows[block + 1] = first_rows[block] + sum->blocks.items[block].size;
    double *rows = NEW(scratch, double, (size_t)sum->count);
    for (int at = 0; at < probes->class_count * probes->size;) {
        transform(sum, first_rows, probes->vectors + at, rows);
        FOR_EACH (block, sum->blocks) {
            for (int i = 0; i < block->size; i++)
                for (int j = 0; j < block->size; j++) {
                    double term = block->matrix[i * block->size + j] * probes->vectors[at + j];
                    probes->images[at + i] += term;
                    probes->magnitudes[at + i] += fabs(term);
                }
            at += block->size;
        }
    }
}

bool probes_are_orthogonal(const ColourProbes *probes, int first_class, int second_class) {
    if (first_class >= probes->class_count || second_class >= probes->class_count)
        return false;
    const int first = first_class * probes->size, second = second_class * probes->size;
    double product = 0, magnitude = 0;
    for (int k = 0; k < probes->size; k++) {
        product += probes->vectors[first + k] * probes->images[second + k];
        magnitude += fabs(probes->vectors[first + k]) * probes->magnitudes[second + k];
    }
    return fabs(product) <= 1e-13 * magnitude;
}
