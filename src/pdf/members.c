#include "pdf/members.h"

#include "text/lines.h"

#include <lanes/base.h>

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* One that has been read. */
typedef struct {
    GridShape shape;
    float *values; /* [x][Q][wanted flavour] */
    Info info;
} ReadMember;

typedef struct MemberReader MemberReader;

typedef struct {
    Arena *arena;
    Store store;
    const PdfFiles *files;
    size_t count;
    IntArray flavours;
    int threads;

    Arena scratch;
    MemberReader *readers;
    ReadMember *read;
    atomic_size_t next;
    PdfMembers members;
} MemberLoading;

/* One thread's. */
struct MemberReader {
    MemberLoading *loading;
    pthread_t thread;
    Arena kept, scratch;
    size_t index; /* of the member in hand */
    amplane_status status;
    amplane_error error;
};

/* --- Reading, on many threads --- */

static float *wanted_values(Arena *arena, const PdfGrid *grid, IntArray wanted) {
    const GridShape *shape = &grid->shape;
    float *values = NEW(arena, float, shape->x.count * shape->q2.count * wanted.count);
    for (size_t k = 0; k < wanted.count; k++) {
        int column = position_in(shape->flavours, wanted.items[k]);
        size_t next = k;
        for (size_t x = 0; column >= 0 && x < shape->x.count; x++)
            FOR_EACH (subgrid, grid->subgrids)
                for (size_t row = x * subgrid->q_count; row < (x + 1) * subgrid->q_count;
                     row++, next += wanted.count)
                    values[next] =
                        (float)subgrid->values[row * shape->flavours.count + (size_t)column];
    }
    return values;
}

static void read_member(MemberReader *reader) {
    const MemberLoading *loading = reader->loading;
    const PdfFiles *files = &loading->files[reader->index];
    ReadMember *member = &loading->read[reader->index];
    Arena *kept = &reader->kept, *scratch = &reader->scratch;
    member->info = pdf_info(kept, files);
    PdfGrid grid = grid_parse(scratch, &member->info,
                              text_read(scratch, files->grid, MOST_GRID_BYTES), files->grid);
    member->values = wanted_values(kept, &grid, loading->flavours);
    member->shape = grid.shape;
    member->shape.x.items = COPY(kept, grid.shape.x.items, grid.shape.x.count);
    member->shape.q2.items = COPY(kept, grid.shape.q2.items, grid.shape.q2.count);
    member->shape.flavours = loading->flavours;
    arena_clear(scratch);
}

static void read_members(void *context) {
    MemberReader *reader = context;
    while ((reader->index = atomic_fetch_add(&reader->loading->next, 1)) < reader->loading->count)
        read_member(reader);
}

static void *run_reader(void *context) {
    MemberReader *reader = context;
    reader->status = attempt(read_members, reader, &reader->error);
    if (reader->status != AMPLANE_OK)
        atomic_store(&reader->loading->next, reader->loading->count);
    return NULL;
}

/* Of several faults it reports the first member's, whatever the threads. */
static void read_all(MemberLoading *loading) {
    MemberReader *readers = loading->readers, *failed = NULL;
    int started = 1;
    while (started < loading->threads &&
           pthread_create(&readers[started].thread, NULL, run_reader, &readers[started]) == 0)
        started++;
    run_reader(readers);
    for (MemberReader *reader = readers; reader < readers + started; reader++) {
        if (reader > readers)
            pthread_join(reader->thread, NULL);
        if (reader->status != AMPLANE_OK && (!failed || reader->index < failed->index))
            failed = reader;
    }
    if (failed)
        rethrow(&failed->error);
}

/* --- Laying them side by side --- */

static bool same_reals(Reals a, Reals b) {
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

static bool same_shape(const GridShape *a, const GridShape *b) {
    return same_reals(a->x, b->x) && same_reals(a->q2, b->q2) && a->least == b->least &&
           a->is_logarithmic == b->is_logarithmic && a->is_cubic == b->is_cubic &&
           a->is_frozen_outside == b->is_frozen_outside;
}

static MemberTable interleave(MemberLoading *loading, const GridShape *shape,
                              const float *const *sources, size_t count) {
    PdfTable frame = grid_frame(&loading->scratch, &loading->store, shape);
    size_t x_stride = (size_t)frame.x_stride, column_stride = (size_t)frame.column_stride;
    size_t columns = shape->flavours.count, next = 0;
    float *values = NEW(loading->arena, float, columns *column_stride *count + LANES_MAX_WIDTH);
    for (size_t x = 1; x <= shape->x.count; x++)
        for (size_t q = 1; q <= shape->q2.count; q++)
            for (size_t column = 0; column < columns; column++, next++) {
                float *row = values + (column * column_stride + x * x_stride + q) * count;
                for (size_t member = 0; member < count; member++)
                    row[member] = sources[member][next];
            }
    return (MemberTable){frame, values, count};
}

static void make_tables(MemberLoading *loading) {
    PdfMembers *members = &loading->members;
    const float **sources = NEW(&loading->scratch, const float *, loading->count);
    bool *is_placed = NEW(&loading->scratch, bool, loading->count);
    for (size_t first = 0; first < loading->count; first++) {
        if (is_placed[first])
            continue;
        const GridShape *shape = &loading->read[first].shape;
        size_t count = 0;
        for (size_t k = first; k < (first ? loading->count : 1); k++)
            if (!is_placed[k] && same_shape(shape, &loading->read[k].shape)) {
                is_placed[k] = true;
                members->places[k].table = (int32_t)members->tables.count;
                members->places[k].position = (int32_t)count;
                sources[count++] = loading->read[k].values;
            }
        APPEND(loading->arena, members->tables, interleave(loading, shape, sources, count));
    }
}

static void make_couplings(MemberLoading *loading) {
    PdfMembers *members = &loading->members;
    Store trial = store_in_arena(&loading->scratch);
    for (size_t k = 0; k < loading->count; k++) {
        const Info *info = &loading->read[k].info;
        AlphaSTable own = alpha_s_of_set(&trial, info);
        size_t same = 0;
        while (same < members->alpha_s.count &&
               !alpha_s_is_same(&own, &members->alpha_s.items[same]))
            same++;
        if (same == members->alpha_s.count)
            APPEND(loading->arena, members->alpha_s, alpha_s_of_set(&loading->store, info));
        members->places[k].alpha_s = (int32_t)same;
    }
}

static void load(void *context) {
    MemberLoading *loading = context;
    loading->read = NEW(&loading->scratch, ReadMember, loading->count);
    read_all(loading);
    make_tables(loading);
    make_couplings(loading);
}

PdfMembers members_load(Arena *arena, const PdfFiles *files, size_t count, IntArray flavours,
                        int threads) {
    MemberLoading loading = {.arena = arena,
                             .store = store_in_arena(arena),
                             .files = files,
                             .count = count,
                             .flavours = flavours,
                             .threads = (size_t)threads < count ? threads : (int)count,
                             .members = {flavours, .places = NEW(arena, MemberPlace, count)}};
    loading.readers = NEW(arena, MemberReader, (size_t)loading.threads);
    for (int k = 0; k < loading.threads; k++)
        loading.readers[k].loading = &loading;
    amplane_error error;
    amplane_status status = attempt(load, &loading, &error);
    for (int k = 0; k < loading.threads; k++) {
        arena_clear(&loading.readers[k].kept);
        arena_clear(&loading.readers[k].scratch);
    }
    arena_clear(&loading.scratch);
    if (status != AMPLANE_OK)
        rethrow(&error);
    return loading.members;
}
