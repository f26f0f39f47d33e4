#include "generator/run/systematics.h"

#include "text/decimal.h"
#include "text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ID = 1000000000, MOST_PATTERN = 200, MOST_MEMBER = 9999 };

static const char *const names[VARY_KINDS + 1] = {"mur", "muf", "alps", "dyn", "pdf", "id"};
static const char separators[] = " \t\r\n,'\"[]";

/* The position among the first `count` names, or -1. */
static int kind_of(const char *name, int count) {
    while (count-- > 0 && !is_word(name, names[count]))
        ;
    return count;
}

/* --- Patterns --- */

static const char *python_real(Arena *arena, double value) {
    const char *text = arena_format(arena, "%.15g", value);
    return strpbrk(text, ".e") ? text : arena_format(arena, "%s.0", text);
}

/* Of up to two digits. */
static int read_small(const char **at) {
    int number = 0;
    for (int k = 0; k < 2 && **at >= '0' && **at <= '9'; k++)
        number = 10 * number + *(*at)++ - '0';
    return number;
}

/* `at` follows the name. Returns the field's end, or null if it is none. */
static const char *add_number(Arena *arena, Text *text, const char *at, double value,
                              bool is_whole) {
    bool has_zeros = *at == '0';
    int width = read_small(&at), precision = 6;
    if (*at == '.') {
        at++;
        precision = read_small(&at);
    }
    const char *number = *at == 'f'   ? arena_format(arena, "%.*f", precision, value)
                         : *at == 'e' ? arena_format(arena, "%.*e", precision, value)
                         : *at == 'g' ? arena_format(arena, "%.*g", precision, value)
                         : *at == 'd' || *at == 'i' || (*at == 's' && is_whole)
                             ? arena_format(arena, "%.0f", trunc(value))
                         : *at == 's' ? python_real(arena, value)
                                      : NULL;
    if (!number)
        return NULL;
    if (has_zeros && *at != 's' && *number == '-') {
        text_format(arena, text, "%c", *number++);
        width--;
    }
    for (; width > (int)strlen(number); width--)
        text_format(arena, text, "%c", has_zeros && *at != 's' ? '0' : ' ');
    text_format(arena, text, "%s", number);
    return at + 1;
}

static const char *add_field(Arena *arena, Text *text, const char *at, const double *values) {
    static const char *const constants[][2] = {{"%%", "%"}, {"%(s)s", " "}, {"%(n)s", "\n"}};
    for (size_t k = 0; k < COUNT_OF(constants); k++)
        if (starts_with(at, constants[k][0])) {
            text_format(arena, text, "%s", constants[k][1]);
            return at + strlen(constants[k][0]);
        }
    const char *close = at[1] == '(' ? strchr(at, ')') : NULL;
    int kind = close ? kind_of(trimmed(arena, at + 2, close), VARY_KINDS + 1) : -1;
    return kind < 0 ? NULL : add_number(arena, text, close + 1, values[kind], kind >= VARY_DYN);
}

const char *weight_text(Arena *arena, const char *pattern, const double values[VARY_KINDS + 1]) {
    Text text = {0};
    for (const char *at = pattern;;) {
        const char *field = strchrnul(at, '%');
        text_add(arena, &text, at, field);
        if (!*field)
            return text.items;
        if (!(at = add_field(arena, &text, field, values)))
            fail(AMPLANE_ERROR_INPUT,
                 "'%.20s' is no field such as %%(mur).1f or %%(id)d; there are mur, muf, alps, "
                 "dyn, pdf and id",
                 field);
    }
}

/* --- Values --- */

static StringArray items_of(Arena *arena, const char *text) {
    StringArray items = {0};
    for (size_t length; *(text += strspn(text, separators)); text += length) {
        length = strcspn(text, separators);
        APPEND(arena, items, text_copy(arena, text, length));
    }
    return items;
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

static int32_t whole_number(const char *text, int32_t most, const char *what) {
    if (!is_number(text) || strtod(text, NULL) > most)
        fail(AMPLANE_ERROR_INPUT, "%s must be a whole number from 0 to %d, and is '%.40s'", what,
             most, text);
    return (int32_t)strtol(text, NULL, 10);
}

static double read_value(VariedKind kind, const char *text) {
    double value;
    bool is_read = decimal_read_all(text, &value);
    if (kind != VARY_DYN && !(is_read && value >= 1e-3 && value <= 1e3))
        fail(AMPLANE_ERROR_INPUT, "--%s takes factors from 0.001 to 1000, and not '%.40s'",
             names[kind], text);
    if (kind == VARY_DYN &&
        !(is_read && (value == -1 || (value >= 1 && value <= 4 && value == floor(value)))))
        fail(AMPLANE_ERROR_INPUT, "--dyn takes -1, for the run's scale, and 1 to 4; not '%.40s'",
             text);
    return value;
}

static PdfChoice read_pdf(Arena *arena, const char *text) {
    if (is_word(text, "errorset") || is_word(text, "central"))
        return (PdfChoice){text, .member = is_word(text, "central") ? 0 : -1};
    const char *sign = strchrnul(text, '@');
    char *name = text_copy(arena, text, (size_t)(sign - text));
    PdfChoice choice = {text,
                        .member = *sign ? whole_number(sign + 1, MOST_MEMBER, "a member") : -1};
    if (ends_with(name, ".LHgrid") || ends_with(name, ".LHpdf")) /* as LHAPDF 5 named them */
        *strrchr(name, '.') = '\0';
    if (is_number(name))
        choice.id = whole_number(name, MOST_ID, "a PDF's id");
    if (!choice.id)
        choice.name = name;
    if (!*name || strpbrk(name, "$%{<"))
        fail(AMPLANE_ERROR_INPUT, "--pdf takes names and numbers of sets, and not '%.40s'", text);
    return choice;
}

static IntArray read_kinds(Arena *arena, StringArray items) {
    IntArray kinds = {0};
    FOR_EACH (item, items) {
        int kind = kind_of(*item, VARY_KINDS);
        if (kind < 0 || position_in(kinds, kind) >= 0)
            fail(AMPLANE_ERROR_INPUT,
                 "--together takes mur, muf, alps, dyn and pdf, each once, and not '%.40s'", *item);
        APPEND(arena, kinds, kind);
    }
    return kinds;
}

static const char *checked_pattern(Arena *arena, const char *name, const char *pattern) {
    if (strlen(pattern) > MOST_PATTERN)
        fail(AMPLANE_ERROR_LIMIT, "--%s has more than %d characters", name, MOST_PATTERN);
    weight_text(arena, pattern, (double[VARY_KINDS + 1]){0});
    return pattern;
}

/* --- Options --- */

static const char *joined(Arena *arena, StringArray items, const char *glue) {
    Text text = {0};
    FOR_EACH (item, items)
        text_format(arena, &text, "%s%s", text.count ? glue : "", *item);
    return text.count ? text.items : "";
}

/* Returns the value as MadGraph would have it: commas in lists, and no blanks. */
static const char *read_option(Arena *arena, SystematicsRequest *request, const char *name,
                               StringArray items) {
    int kind = kind_of(name, VARY_KINDS);
    const char *value = joined(arena, items, ",");
    if (kind == VARY_PDF) {
        FOR_EACH (item, items)
            APPEND(arena, request->pdfs, read_pdf(arena, *item));
    } else if (kind >= 0) {
        FOR_EACH (item, items)
            APPEND(arena, request->values[kind], read_value((VariedKind)kind, *item));
    } else if (is_word(name, "together")) {
        APPEND(arena, request->together, read_kinds(arena, items));
    } else if (is_word(name, "start_id")) {
        request->start_id = whole_number(value, MOST_ID, "--start_id");
    } else if (is_word(name, "weight_format")) {
        value = request->weight_format = checked_pattern(arena, name, joined(arena, items, " "));
    } else if (is_word(name, "weight_info")) {
        value = request->weight_info = checked_pattern(arena, name, joined(arena, items, "%(s)s"));
    } else if (!is_word(name, "remove_wgts") && !is_word(name, "keep_wgts")) {
        /* Those two are about weights that a file has already, and a new one has none. */
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "--%.40s is none of --mur, --muf, --alps, --dyn, --pdf, --together, --start_id, "
             "--weight_format, --weight_info, --remove_wgts and --keep_wgts",
             name);
    }
    if (items.count == 0)
        fail(AMPLANE_ERROR_INPUT, "--%s needs a value, as in --%s=...", name, name);
    return value;
}

static void fill_defaults(Arena *arena, SystematicsRequest *request) {
    static const char *const defaults[VARY_KINDS] = {"0.5 1 2", "0.5 1 2", "1", "-1 1 2 3 4",
                                                     "errorset"};
    if (request->together.count == 0)
        read_option(arena, request, "together", items_of(arena, "mur muf dyn"));
    for (int kind = 0; kind < VARY_KINDS; kind++) {
        if ((kind == VARY_PDF ? request->pdfs.count : request->values[kind].count) == 0)
            read_option(arena, request, names[kind], items_of(arena, defaults[kind]));
        bool is_combined = false;
        FOR_EACH (kinds, request->together)
            is_combined |= position_in(*kinds, kind) >= 0;
        if (!is_combined)
            read_option(arena, request, "together", items_of(arena, names[kind]));
    }
}

SystematicsRequest systematics_read(Arena *arena, const char *arguments) {
    SystematicsRequest request = {.start_id = 1};
    StringArray words = items_of(arena, arguments), options = {0};
    if (strpbrk(arguments, "#!"))
        fail(AMPLANE_ERROR_INPUT, "'#' and '!' would begin a comment in the run card");
    for (size_t next = 0; next < words.count;) {
        const char *word = words.items[next++], *sign = strchrnul(word, '=');
        const char *name = trimmed(arena, word + strspn(word, "-"), sign);
        StringArray items = items_of(arena, sign + (*sign != '\0'));
        for (; next < words.count && !starts_with(words.items[next], "--"); next++)
            APPEND(arena, items, words.items[next]);
        const char *value = read_option(arena, &request, name, items);
        APPEND(arena, options, arena_format(arena, "'--%s=%s'", text_lower(arena, name), value));
    }
    request.text = arena_format(arena, "[%s]", joined(arena, options, ", "));
    fill_defaults(arena, &request);
    return request;
}

static bool is_none(const char *text) {
    return !*text || is_word(text, "none") || is_word(text, "false") || is_word(text, "f") ||
           is_word(text, ".false.");
}

/* A small number after a set is how many of its members to take. */
const char *systematics_of_syscalc(Arena *arena, const char *scalefact, const char *alpsfact,
                                   const char *pdf) {
    enum { LARGEST_COUNT = 500 };
    StringArray words = items_of(arena, is_none(pdf) ? "central" : pdf), sets = {0};
    FOR_EACH (word, words) {
        if (sets.count > 0 && is_number(*word) && strtod(*word, NULL) <= LARGEST_COUNT) {
            const char *set = sets.items[--sets.count];
            for (long member = 0; member < strtol(*word, NULL, 10); member++)
                APPEND(arena, sets, arena_format(arena, "%.100s@%ld", set, member));
        } else if (strcmp(*word, "&&") != 0) {
            APPEND(arena, sets, *word);
        }
        if (sets.count > MOST_MEMBER)
            fail(AMPLANE_ERROR_LIMIT, "sys_pdf names more than %d members", MOST_MEMBER);
    }
    scalefact = is_none(scalefact) ? "1" : scalefact;
    return arena_format(arena, "--mur=%s --muf=%s --alps=%s --together=mur,muf,alps,dyn --pdf=%s",
                        scalefact, scalefact, is_none(alpsfact) ? "1" : alpsfact,
                        joined(arena, sets, ","));
}
