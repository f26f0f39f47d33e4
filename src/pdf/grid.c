#include "pdf/grid.h"

#include "pdf/info.h"
#include "text/decimal.h"
#include "text/text.h"

#include <endian.h>
#include <math.h>
#include <string.h>

typedef ARRAY(double) GridNumbers;

typedef struct {
    Arena *arena;
    const char *next, *end; /* the start of a line, and the end of the text */
    Place place;            /* of the line read last */
    GridNumbers line, x, q2, codes;
} GridReader;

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

/* Reads the likes of 1.2345678E+01, with up to eight decimals and all at once, or returns null. A
 * set has millions of them. It looks at 16 bytes, and may round twice. */
static const char *read_scientific(const char *text, double *value) {
    static const double tens[] = {1e-30, 1e-29, 1e-28, 1e-27, 1e-26, 1e-25, 1e-24, 1e-23,
                                  1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17, 1e-16, 1e-15,
                                  1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9,  1e-8,  1e-7,
                                  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1};
    const uint64_t ones = 0x0101010101010101;
    bool is_negative = *text == '-';
    text += is_negative;
    uint64_t digits;
    memcpy(&digits, text + 2, sizeof digits);
    digits = le64toh(digits) ^ '0' * ones;
    uint64_t others = (digits | (digits + 6 * ones)) & 0xF0 * ones;
    int decimals = 8;
    if (others) {
        decimals = __builtin_ctzll(others) / 8;
        digits &= ((uint64_t)1 << 8 * decimals) - 1;
    }
    const char *tail = text + 2 + decimals;
    unsigned whole = (unsigned)*text - '0', high = (unsigned)tail[2] - '0',
             low = (unsigned)tail[3] - '0';
    unsigned power =
        22 + (10 * high + low) * (unsigned)(',' - tail[1]); /* ',' is between + and - */
    if (whole > 9 || text[1] != '.' || (*tail | 0x20) != 'e' ||
        (tail[1] != '+' && tail[1] != '-') || high > 9 || low > 9 || (unsigned char)tail[4] > ' ' ||
        power >= COUNT_OF(tens))
        return NULL;
    digits = (digits * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
    digits = digits * (1 + ((uint64_t)10000 << 32)) >> 32;
    int32_t mantissa = (int32_t)(100000000 * whole + digits);
    *value = (is_negative ? -mantissa : mantissa) * tens[power];
    return tail + 4;
}

/* The numbers of the next line, until another is read. Knots must be exact, and values quick. */
static GridNumbers read_line(GridReader *reader, bool is_exact, const char *what) {
    if (!has_more(reader))
        fail_at(reader->place, AMPLANE_ERROR_INPUT, "the file is cut short: expected %s", what);
    const char *at = skip_blanks(reader->next), *text_end = reader->end;
    GridNumbers line = {reader->line.items, 0, reader->line.capacity};
    skip_line(reader);
    while (*at && *at != '\n' && *at != '#') {
        double value;
        const char *end = is_exact || text_end - at < 16 ? NULL : read_scientific(at, &value);
        end = end ? end : decimal_read(at, &value);
        if (!end || !(fabs(value) < 1e100) ||
            !(*end == ' ' || *end == '\n' || *end == '\t' || !*end))
            fail_at(reader->place, AMPLANE_ERROR_INPUT, "expected %s, but found '%.*s'", what,
                    (int)fmin((double)strcspn(at, " \t\n"), 40), at);
        APPEND(reader->arena, line, value);
        at = skip_blanks(end);
    }
    return reader->line = line;
}

/* A line that all subgrids have in common. */
static void read_shared(GridReader *reader, GridNumbers *shared, const char *what) {
    GridNumbers line = read_line(reader, true, what);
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
    read_shared(reader, &reader->x, "the knots in x");
    GridNumbers q = read_line(reader, true, "the knots in Q");
    FOR_EACH (knot, q)
        APPEND(arena, reader->q2, *knot * fabs(*knot)); /* a wrong sign stays wrong */
    read_shared(reader, &reader->codes, "the PDG codes");

    /* The text has a byte or more for each value that will be read. */
    size_t rows = reader->x.count * q.count, columns = reader->codes.count;
    double room = fmin((double)rows * (double)columns, (double)(reader->end - reader->next));
    Subgrid subgrid = {q.count, NEW(arena, double, (size_t)room)};
    for (size_t k = 0; k < rows; k++) {
        GridNumbers row = read_line(reader, false, "a row of values");
        if (row.count != columns)
            fail_at(reader->place, AMPLANE_ERROR_INPUT, "the row has %zu values for %zu flavours",
                    row.count, columns);
        memcpy(subgrid.values + k * columns, row.items, columns * sizeof(double));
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

PdfGrid grid_parse(Arena *arena, Info *info, const char *text, const char *file) {
    GridReader reader = {
        .arena = arena, .next = text, .end = strchr(text, '\0'), .place = place_in(file, 0)};
    PdfGrid grid = {0};
    read_header(&reader, info);
    do
        read_subgrid(&reader, &grid);
    while (has_more(&reader));

    GridShape *shape = &grid.shape;
    shape->flavours = flavours_of(arena, reader.codes, file);
    shape->x = (Reals){reader.x.items, reader.x.count};
    shape->q2 = (Reals){reader.q2.items, reader.q2.count};
    check_knots(shape->x, arena_format(arena, "%s: the knots in x", file));
    check_knots(shape->q2, arena_format(arena, "%s: the knots in Q", file));

    enum { LOG_CUBIC, LOG, CUBIC, LINEAR };
    int method = info_choice(info, "Interpolator", "logcubic, log, cubic, linear");
    shape->is_logarithmic = method == LOG_CUBIC || method == LOG;
    shape->is_cubic = method == LOG_CUBIC || method == CUBIC;
    static const double floors[] = {-INFINITY, 0, 1e-10};
    shape->least = floors[info_integer(info, "ForcePositive", 0, 0, 2)];
    shape->is_frozen_outside = info_choice(info, "Extrapolator", "continuation, nearest") == 1;
    return grid;
}

PdfTable grid_frame(Arena *arena, Store *store, const GridShape *shape) {
    Reals x = shape->x, q2 = shape->q2;
    return (PdfTable){.x = axis_make(arena, store, x, shape->is_logarithmic, shape->is_cubic),
                      .q2 = axis_make(arena, store, q2, shape->is_logarithmic, shape->is_cubic),
                      .column_stride = (int32_t)((x.count + 2) * (q2.count + 2)),
                      .x_stride = (int32_t)(q2.count + 2),
                      .second_x = x.items[1],
                      .last_but_one_q2 = q2.items[q2.count - 2],
                      .least = shape->least,
                      .is_frozen_outside = shape->is_frozen_outside};
}

PdfTable grid_table(Arena *arena, Store *store, const PdfGrid *grid) {
    PdfTable table = grid_frame(arena, store, &grid->shape);
    size_t x_stride = (size_t)table.x_stride, column_stride = (size_t)table.column_stride;
    size_t columns = grid->shape.flavours.count, first_q = 1;
    double *values = NEW(arena, double, columns *column_stride);
    FOR_EACH (subgrid, grid->subgrids) {
        const double *value = subgrid->values;
        for (size_t x = 1; x <= grid->shape.x.count; x++)
            for (size_t q = first_q; q < first_q + subgrid->q_count; q++)
                for (size_t column = 0; column < columns; column++)
                    values[column * column_stride + x * x_stride + q] = *value++;
        first_q += subgrid->q_count;
    }
    table.values = store_copy(store, values, columns * column_stride * sizeof *values);
    return table;
}
