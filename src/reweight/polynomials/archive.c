/* An archive is a ZIP file of arrays, each in version 1.0 of numpy.lib.format. */
#include "reweight/polynomials/archive.h"

#include "text/zip.h"

#include <inttypes.h>
#include <string.h>

typedef enum { FIELD_PDG, FIELD_STATUS, FIELD_MOMENTA } ParticleField;

void archive_open(Archive *archive, Output *output) {
    archive->output = output;
    spool_open(&archive->particles, output);
    spool_open(&archive->weights, output);
    spool_open(&archive->coefficients, output);
}

void archive_add(Archive *archive, const amplane_sample_event *event) {
    const size_t count = event->particle_count;
    spool_write(&archive->particles, &count, sizeof count);
    spool_write(&archive->particles, event->codes, count * sizeof(int32_t[2]));
    spool_write(&archive->particles, event->momenta, count * sizeof(double[4]));
    spool_write(&archive->weights, &event->weight, sizeof(double));
    spool_write(&archive->coefficients, event->coefficients,
                event->coefficient_count * sizeof(double));
    archive->events++;
    archive->most_particles = count > archive->most_particles ? count : archive->most_particles;
}

/* `axes` are those after the first. The header is padded so that the data are aligned. */
static void begin_array(Zip *zip, const char *name, const char *type, uint64_t rows,
                        const char *axes) {
    enum { LENGTH = 118 };
    Arena *arena = zip->output->arena;
    const char *fields =
        arena_format(arena, "{'descr': '%c%s', 'fortran_order': False, 'shape': (%" PRIu64 ", %s)}",
                     __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>', type, rows, axes);
    zip_begin_member(zip, arena_format(arena, "%s.npy", name));
    zip_write(zip, (const uint8_t[]){0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, LENGTH, 0}, 10);
    zip_write(zip, arena_format(arena, "%-*s\n", LENGTH - 1, fields), LENGTH);
}

static void write_particles(Archive *archive, Zip *zip, const char *name, ParticleField field) {
    const size_t most = archive->most_particles;
    const bool are_momenta = field == FIELD_MOMENTA;
    begin_array(zip, name, are_momenta ? "f8" : "i4", archive->events,
                arena_format(zip->output->arena, "%zu%s", most, are_momenta ? ", 4" : ""));
    spool_rewind(&archive->particles);
    for (uint64_t event = 0; event < archive->events; event++) {
        int32_t codes[MAX_ENTRIES][2], row[MAX_ENTRIES];
        double momenta[MAX_ENTRIES][4];
        size_t count;
        spool_read(&archive->particles, &count, sizeof count);
        spool_read(&archive->particles, codes, count * sizeof *codes);
        spool_read(&archive->particles, momenta, count * sizeof *momenta);
        memset(momenta + count, 0, (most - count) * sizeof *momenta);
        for (size_t k = 0; k < most; k++)
            row[k] = k < count ? codes[k][field == FIELD_STATUS] : 0;
        if (are_momenta)
            zip_write(zip, momenta, most * sizeof *momenta);
        else
            zip_write(zip, row, most * sizeof *row);
    }
}

static void write_scaled(Zip *zip, Spool *spool, uint64_t count, double factor) {
    double values[4096];
    spool_rewind(spool);
    for (size_t part; count > 0; count -= part) {
        part = count < COUNT_OF(values) ? (size_t)count : COUNT_OF(values);
        spool_read(spool, values, part * sizeof *values);
        for (size_t k = 0; k < part; k++)
            values[k] *= factor;
        zip_write(zip, values, part * sizeof *values);
    }
}

/* The names of parameters are ASCII. */
static void write_ids(Zip *zip, Hypotheses terms) {
    size_t longest = 0;
    FOR_EACH (term, terms)
        longest = strlen(term->id) > longest ? strlen(term->id) : longest;
    begin_array(zip, "monomials", arena_format(zip->output->arena, "U%zu", longest), terms.count,
                "");
    FOR_EACH (term, terms)
        for (size_t k = 0, length = strlen(term->id); k < longest; k++)
            zip_write(zip, &(uint32_t){k < length ? (uint8_t)term->id[k] : 0}, sizeof(uint32_t));
}

void archive_write(Archive *archive, Hypotheses terms, double factor) {
    Zip zip = {.output = archive->output};
    write_particles(archive, &zip, "pdg", FIELD_PDG);
    write_particles(archive, &zip, "status", FIELD_STATUS);
    write_particles(archive, &zip, "momenta", FIELD_MOMENTA);
    begin_array(&zip, "weights", "f8", archive->events, "");
    write_scaled(&zip, &archive->weights, archive->events, factor);
    begin_array(&zip, "coefficients", "f8", archive->events,
                arena_format(archive->output->arena, "%zu", terms.count));
    write_scaled(&zip, &archive->coefficients, archive->events * terms.count, factor);
    write_ids(&zip, terms);
    zip_end(&zip);
}

void archive_close(Archive *archive) {
    spool_close(&archive->particles);
    spool_close(&archive->weights);
    spool_close(&archive->coefficients);
}
