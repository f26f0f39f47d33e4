#include "cli/points.h"

#include "text/decimal.h"
#include "text/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MAX_NUMBERS = 5 * MAX_POINT_LEGS, MAX_QUOTED = 40 };

typedef struct {
    double numbers[MAX_NUMBERS]; /* the first of them, if there are more */
    size_t number_count, word_count;
    const char *word; /* the first field that is no finite number, its length and its column */
    size_t word_length, word_column;
} PointsRow;

/* Quotes and brackets too, so that rows of a CSV file or a printed array can be read. */
static bool is_separator(char c, bool decimal_comma) {
    switch (c) {
    case ' ':
    case '\t':
    case ';':
    case '|':
    case '"':
    case '\'':
    case '[':
    case ']':
    case '(':
    case ')':
    case '{':
    case '}': return true;
    default: return c == ',' && !decimal_comma;
    }
}

/* Reads a field with a decimal comma, or with a typeset minus sign (U+2212). */
static bool read_respelled(const char *start, const char *end, double *value) {
    char plain[64];
    size_t length = 0;
    for (const char *at = start; at < end; at++) {
        if (length == sizeof plain - 1)
            return false;
        bool is_minus = strncmp(at, "\xE2\x88\x92", 3) == 0;
        plain[length++] = (char)(is_minus ? '-' : *at == ',' ? '.' : *at);
        at += is_minus ? 2 : 0;
    }
    plain[length] = '\0';
    return decimal_read_all(plain, value);
}

/* A spreadsheet's error, in any language (#DIV/0!, #NOM?, #N/A), or its #### for a number that is
 * too wide. Returns the length, or 0. */
static size_t error_cell_length(const char *text) {
    if (text[0] != '#')
        return 0;
    const size_t hashes = strspn(text, "#"), length = strcspn(text, " \t,;|\"");
    if (hashes > 1)
        return hashes == length && text[length] && text[length] != ' ' ? length : 0;
    for (size_t k = 0; k < length; k++)
        if (islower((unsigned char)text[k]))
            return 0;
    const bool is_missing = text[1] == 'N' && (length == 3 || text[2] == '/');
    return is_missing || (length > 2 && strchr("!?", text[length - 1])) ? length : 0;
}

/* Such a cell is a bad one: as a comment it would drop its row unseen. */
static bool starts_comment(const char *text) {
    return *text == '#' &&
           !(error_cell_length(text) && strpbrk(text + error_cell_length(text), "0123456789#"));
}

static void split_row(const char *at, const char *end, bool decimal_comma, PointsRow *row) {
    row->number_count = row->word_count = 0;
    for (;;) {
        while (is_separator(*at, decimal_comma) || (*at == ',' && (at[1] < '0' || at[1] > '9')))
            at++;
        if (at == end || starts_comment(at))
            return;
        const char *start = at;
        double value = 0;
        const char *number_end = decimal_read(start, &value);
        at = number_end ? number_end : start;
        at += error_cell_length(at);
        while (at < end && !starts_comment(at) && !is_separator(*at, decimal_comma))
            at++;
        if ((at == number_end && isfinite(value)) || read_respelled(start, at, &value)) {
            if (row->number_count < MAX_NUMBERS)
                row->numbers[row->number_count] = value;
            row->number_count++;
        } else if (row->word_count++ == 0) {
            row->word = start;
            row->word_length = (size_t)(at - start);
            row->word_column = row->number_count + 1;
        }
    }
}

static bool is_non_finite(const PointsRow *row) {
    const char *word = row->word + (*row->word == '-' || *row->word == '+');
    size_t length = row->word_length - (size_t)(word - row->word);
    double value;
    return decimal_read(row->word, &value) == row->word + row->word_length ||
           (length == 3 && (starts_with(word, "nan") || starts_with(word, "inf"))) ||
           (length == 8 && starts_with(word, "infinity"));
}

/* What programs write in place of a number that they lack. */
static bool is_placeholder(const char *word, size_t length) {
    static const char *const words[] = {"nan", "na", "n/a", "inf", "none", "null", "missing"};
    for (size_t k = 0; k < COUNT_OF(words); k++)
        if (length == strlen(words[k]) && starts_with(word, words[k]))
            return true;
    return false;
}

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || c == '_';
}

/* Whether a line has many values in it, whatever stands between them: "E=500GeV px=0GeV ...",
 * "np.float64(500.0), ..." or "NA NA ...". Column names, as in "E(1) p2_x", have small indices. */
static bool resembles_event(const char *at) {
    enum { MANY = 8 };
    size_t values = 0, indices = 0, names = 0;
    while (*at && !starts_comment(at)) {
        const char *start = at;
        double value;
        if (is_letter(*at)) {
            while (is_letter(*at) || isdigit((unsigned char)*at) || *at == '/')
                at++;
            ++*(is_placeholder(start, (size_t)(at - start)) ? &values : &names);
        } else if (isdigit((unsigned char)*at) && (at = decimal_read(at, &value))) {
            const bool is_whole = start + strspn(start, "0123456789") == at;
            ++*(is_whole && value <= MAX_NUMBERS ? &indices : &values);
        } else {
            const size_t stars = strspn(start, "*"),
                         length = stars ? stars : error_cell_length(start);
            values += length >= 3; /* Fortran fills a field that is too narrow with stars */
            at = start + (length ? length : 1);
        }
    }
    return values + indices >= MANY && (values > 0 || names == 0);
}

/* A title or column names, which may be the numbers 0, 1, 2, ... as pandas writes them. An event
 * that was mistaken for one would shift all values by a row, so in doubt a line is none. */
static bool is_heading(const char *line, const PointsRow *row) {
    if (row->word_count)
        return !is_non_finite(row) && !resembles_event(line) &&
               (row->word_count > row->number_count ||
                (row->word_column == 1 && (row->number_count < 4 || row->word_count >= 4)));
    for (size_t column = 0; column < row->number_count && column < MAX_NUMBERS; column++)
        if (row->numbers[column] != (double)column)
            return false;
    return row->number_count >= 12;
}

static bool fits_with_codes(const PointsRow *row) {
    return row->number_count > 0 && row->number_count % 5 == 0 && row->number_count <= MAX_NUMBERS;
}

static bool fits(const PointsReader *reader, const PointsRow *row) {
    size_t legs = (size_t)reader->legs;
    if (row->word_count)
        return false;
    if (reader->has_codes)
        return fits_with_codes(row);
    return row->number_count == 4 * legs || (!reader->has_begun && row->number_count == 5 * legs);
}

static _Noreturn void refuse_row(const PointsReader *reader, const PointsRow *row) {
    const Input *input = &reader->input;
    if (row->word_count)
        fail_at(input_place(input), AMPLANE_ERROR_INPUT, "column %zu: '%.*s' is not a %snumber%s",
                row->word_column,
                (int)(row->word_length < MAX_QUOTED ? row->word_length : MAX_QUOTED), row->word,
                is_non_finite(row) ? "finite " : "",
                reader->has_begun || row->word_count == 1
                    ? ""
                    : " (if this line is a title, start it with #)");
    if (reader->has_codes)
        fail_at(input_place(input), AMPLANE_ERROR_INPUT,
                "the row has %zu numbers, but needs the PDG codes of its legs and then E px py pz "
                "of each: %d numbers for %d legs",
                row->number_count, 5 * reader->legs, reader->legs);
    fail_at(input_place(input), AMPLANE_ERROR_INPUT,
            "the row has %zu numbers, but needs %d: E px py pz of %d legs", row->number_count,
            4 * reader->legs, reader->legs);
}

/* Returns the number of legs, without the padding. */
static size_t take_codes(const PointsReader *reader, const PointsRow *row, int32_t *pdg) {
    const Input *input = &reader->input;
    size_t legs = row->number_count / 5;
    while (legs > 0 && row->numbers[legs - 1] == 0)
        legs--;
    for (size_t leg = 0; leg < legs; leg++) {
        double code = row->numbers[leg];
        if (code == 0 || fabs(code) > INT32_MAX || code != floor(code))
            fail_at(input_place(input), AMPLANE_ERROR_INPUT,
                    "column %zu: %g is not a PDG code; the row must start with those of its legs",
                    leg + 1, code);
    }
    if (legs > (size_t)reader->legs)
        fail_at(input_place(input), AMPLANE_ERROR_INPUT,
                "the row has %zu legs, but no subprocess has more than %d", legs, reader->legs);
    for (size_t leg = 0; leg < (size_t)reader->legs; leg++)
        pdg[leg] = leg < legs ? (int32_t)row->numbers[leg] : 0;
    return legs;
}

/* Commas are decimal if there are semicolons, or if only then the row has the right length. */
static void read_row(const PointsReader *reader, const char *start, PointsRow *row) {
    const char *end = strchr(start, 0);
    split_row(start, end, false, row);
    if (!reader->has_codes && fits(reader, row))
        return;
    if (!memchr(start, ',', (size_t)(end - start)))
        return;
    PointsRow other;
    split_row(start, end, true, &other);
    if (fits(reader, &other) || (!fits(reader, row) && memchr(start, ';', (size_t)(end - start))))
        *row = other;
}

/* Returns false at the end. */
static bool find_event(PointsReader *reader, PointsRow *row) {
    for (const char *line; (line = input_read_line(&reader->input));) {
        const size_t index = reader->has_index ? strspn(line, "\"0123456789") : 0;
        read_row(reader, line + (strchr(",;", line[index]) ? index : 0), row);
        const size_t fields = row->number_count + row->word_count;
        if (fields == 0 && index == 0)
            continue;
        if (reader->has_begun || fields == 0 || !is_heading(line, row))
            return true;
        if (row->word_count >= 4 && starts_with(row->word, "px"))
            fail_at(input_place(&reader->input), AMPLANE_ERROR_INPUT,
                    "the columns start with px, but must be in the order E px py pz");
        reader->has_index = fields >= 12 && strchr(",;", line[starts_with(line, "\"\"") ? 2 : 0]);
    }
    if (!reader->has_begun)
        fail(AMPLANE_ERROR_INPUT, "%s has no row of numbers", reader->input.name);
    return false;
}

bool points_read(PointsReader *reader, double *momenta, int32_t *pdg) {
    PointsRow row;
    if (!find_event(reader, &row))
        return false;
    if (!fits(reader, &row))
        refuse_row(reader, &row);
    size_t legs = (size_t)reader->legs, first = 0;
    reader->has_begun = true;
    reader->has_codes |= row.number_count != 4 * legs;
    if (reader->has_codes) {
        first = row.number_count / 5;
        legs = take_codes(reader, &row, pdg);
    }
    memcpy(momenta, row.numbers + first, 4 * legs * sizeof *momenta);
    return true;
}
