#include "pdf/grid.h"

#include "pdf/info.h"
#include "text/decimal.h"
#include "text/text.h"

#include <math.h>
#include <string.h>

typedef ARRAY(double) GridNumbers;

typedef struct {
    Arena *arena;
    const char *next; /* the start of a line */
    Place place;      /* of the line read last */
    GridNumbers line;
} GridReader;

typedef struct {
    size_t q_count;
    GridNumbers values; /* [x][Q][column] */
} Subgrid;

typedef struct {
    GridNumbers x, q2, codes;
    ARRAY(Subgrid) subgrids;
} PdfGrid;

static void skip_line(GridReader *reader) {
    const char *end = strchrnul(reader->next, '\n');
    reader->next = end + (*end != '\0');
    reader->place.line++;
}

static bool is_at_rule(const GridReader *reader) {
    return strncmp(skip_blanks(reader->next), "---", 3) == 0;
}

/* Skips empty lines and comments, and says whether anything follows. */
static bool has_more(GridReader *reader) {
    while (*reader->next && strchr("#\n", *skip_blanks(reader->next)))
        skip_line(reader);
    return *reader->next;
}

/* The numbers of the next line, until another is read. */
static GridNumbers read_line(GridReader *reader, const char *what) {
    if (!has_more(reader))
        fail_at(reader->place, AMPLANE_ERROR_INPUT, "the file is cut short: expected %s", what);
    const char *at = skip_blanks(reader->next);
    skip_line(reader);
    for (reader->line.count = 0; !strchr("#\n", *at);) {
        double value;
        const char *end = decimal_read(at, &value);
        if (!end || !(fabs(value) < 1e100) || !(*end == ' ' || strchr("\t\n", *end)))
            fail_at(reader->place, AMPLANE_ERROR_INPUT, "expected %s, but found '%.*s'", what,
                    (int)fmin((double)strcspn(at, " \t\n"), 40), at);
        APPEND(reader->arena, reader->line, value);
        at = skip_blanks(end);
    }
    return reader->line;
}

/* A line that all subgrids have in common. */
static void read_shared(GridReader *reader, GridNumbers *shared, const char *what) {
    GridNumbers line = read_line(reader, what);
    if (!shared->items)
        *shared =
            (GridNumbers){COPY(reader->arena, line.items, line.count), line.count, line.count};
    if (line.count != shared->count ||
        memcmp(line.items, shared->items, line.count * sizeof(double)) != 0)
        fail_at(reader->place, AMPLANE_ERROR_INPUT, "%s differ from those of the first subgrid",
                what);
}

static void read_subgrid(GridReader *reader, PdfGrid *grid) {
    Arena *arena = reader->arena;
    read_shared(reader, &grid->x, "the knots in x");
    GridNumbers q = read_line(reader, "the knots in Q");
    FOR_EACH (knot, q)
        APPEND(arena, grid->q2, *knot * fabs(*knot)); /* a wrong sign stays wrong */
    read_shared(reader, &grid->codes, "the PDG codes");

    Subgrid subgrid = {.q_count = q.count};
    for (size_t k = 0; k < grid->x.count * subgrid.q_count; k++) {
        GridNumbers row = read_line(reader, "a row of values");
        if (row.count != grid->codes.count)
            fail_at(reader->place, AMPLANE_ERROR_INPUT, "the row has %zu values for %zu flavours",
                    row.count, grid->codes.count);
        FOR_EACH (value, row)
            APPEND(arena, subgrid.values, *value);
    }
    APPEND(arena, grid->subgrids, subgrid);

    /* Without the closing line, the last number or whole subgrids could be missing unseen. */
    bool is_cut = !has_more(reader), is_closed = is_at_rule(reader);
    skip_line(reader);
    if (!is_closed)
        fail_at(reader->place, AMPLANE_ERROR_INPUT, "%s: expected '---'",
                is_cut ? "the file is cut short" : "the subgrid has more rows than knots");
}

static void read_header(GridReader *reader, Info *info) {
    const char *start = reader->next;
    while (*reader->next && !is_at_rule(reader))
        skip_line(reader);
    if (!*reader->next)
        fail(AMPLANE_ERROR_INPUT, "%s: not an LHAPDF 6 grid: no '---' ends the header",
             reader->place.file);
    info_parse(info, start, (size_t)(reader->next - start), reader->place.file);
    skip_line(reader);
    info_choice(info, "Format", "lhagrid1");
}

static IntArray flavours_of(Arena *arena, GridNumbers codes, const char *file) {
    if (codes.count > PDF_MAX_FLAVOURS)
        fail(AMPLANE_ERROR_LIMIT, "%s: the grid has %zu flavours; the limit is %d", file,
             codes.count, PDF_MAX_FLAVOURS);
    IntArray flavours = {0};
    FOR_EACH (code, codes) {
        int pdg = *code == 0 ? 21 : fabs(*code) < 1e9 ? (int)*code : 0;
        if ((pdg != *code && *code != 0) || position_in(flavours, pdg) >= 0)
            fail(AMPLANE_ERROR_INPUT, "%s: the PDG code %g is repeated or not a whole number", file,
                 *code);
        APPEND(arena, flavours, pdg);
    }
    return flavours;
}

static void store_values(Arena *arena, Store *store, const PdfGrid *grid, PdfTable *table) {
    size_t x_stride = grid->q2.count + 2, column_stride = (grid->x.count + 2) * x_stride;
    size_t count = grid->codes.count * column_stride, first_q = 1;
    double *values = NEW(arena, double, count);
    FOR_EACH (subgrid, grid->subgrids) {
        const double *value = subgrid->values.items;
        for (size_t x = 1; x <= grid->x.count; x++)
            for (size_t q = first_q; q < first_q + subgrid->q_count; q++)
                for (size_t column = 0; column < grid->codes.count; column++)
                    values[column * column_stride + x * x_stride + q] = *value++;
        first_q += subgrid->q_count;
    }
    table->values = store_copy(store, values, count * sizeof *values);
    table->x_stride = (int32_t)x_stride;
    table->column_stride = (int32_t)column_stride;
}

PdfTable grid_parse(Store *store, Info *info, const char *text, const char *file,
                    IntArray *flavours) {
    Arena *arena = info->arena;
    GridReader reader = {.arena = arena, .next = text, .place = place_in(file, 0)};
    PdfGrid grid = {0};
    read_header(&reader, info);
    do
        read_subgrid(&reader, &grid);
    while (has_more(&reader));

    *flavours = flavours_of(arena, grid.codes, file);
    Reals x = {grid.x.items, grid.x.count}, q2 = {grid.q2.items, grid.q2.count};
    check_knots(x, arena_format(arena, "%s: the knots in x", file));
    check_knots(q2, arena_format(arena, "%s: the knots in Q", file));

    enum { LOG_CUBIC, LOG, CUBIC, LINEAR };
    int method = info_choice(info, "Interpolator", "logcubic, log, cubic, linear");
    bool is_logarithmic = method == LOG_CUBIC || method == LOG;
    bool is_cubic = method == LOG_CUBIC || method == CUBIC;
    static const double floors[] = {-INFINITY, 0, 1e-10};
    PdfTable table = {.x = axis_make(arena, store, x, is_logarithmic, is_cubic),
                      .q2 = axis_make(arena, store, q2, is_logarithmic, is_cubic),
                      .second_x = x.items[1],
                      .last_but_one_q2 = q2.items[q2.count - 2],
                      .least = floors[info_integer(info, "ForcePositive", 0, 0, 2)],
                      .is_frozen_outside =
                          info_choice(info, "Extrapolator", "continuation, nearest") == 1};
    store_values(arena, store, &grid, &table);
    return table;
}
