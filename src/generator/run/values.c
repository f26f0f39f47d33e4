#include "generator/run/values.h"

#include "generator/run/card.h"
#include "text/decimal.h"
#include "text/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PDG_VALUES = 100 };

static const char *const norms[] = {"average", "sum", "unity"};

static char *unquoted(Arena *arena, const char *start, const char *end) {
    char *text = trimmed(arena, start, end);
    size_t length = strlen(text);
    if (length >= 2 && (*text == '\'' || *text == '"') && text[length - 1] == *text)
        return trimmed(arena, text + 1, text + length - 1);
    return text;
}

/* Products and quotients of numbers, each of which may end in k or M. */
static bool read_real(const char *text, double *value) {
    *value = 1;
    for (char operation = '*'; operation == '*' || operation == '/'; operation = *text++) {
        double factor;
        text = decimal_read(skip_blanks(text), &factor);
        if (!text)
            return false;
        if (*text == 'k' || *text == 'M')
            factor *= *text++ == 'k' ? 1e3 : 1e6;
        *value = operation == '*' ? *value * factor : *value / factor;
        text = skip_blanks(text);
        if (!*text)
            return isfinite(*value);
    }
    return false;
}

static bool read_whole(const char *text, double least, double most, double *value) {
    return read_real(text, value) && *value == floor(*value) && least <= *value && *value <= most;
}

static bool read_seed(const char *text, uint64_t *seed) {
    text += *text == '-';
    if (*text && !text[strspn(text, "0123456789")]) {
        errno = 0;
        *seed = strtoull(text, NULL, 10);
        return errno == 0;
    }
    double number;
    if (!read_whole(text, 0, 0x1p53, &number))
        return false;
    *seed = (uint64_t)number;
    return true;
}

static bool read_flag(const char *text, bool *flag) {
    static const char *const spellings[] = {"f", "t", "false", "true", ".false.", ".true.",
                                            "0", "1", "off",   "on",   "no",      "yes"};
    for (size_t k = 0; k < COUNT_OF(spellings); k++)
        if (is_word(text, spellings[k])) {
            *flag = k % 2;
            return true;
        }
    return false;
}

static bool read_norm(const char *text, EventNorm *norm) {
    for (*norm = NORM_AVERAGE; *norm <= NORM_UNITY; ++*norm)
        if (is_word(text, norms[*norm]))
            return true;
    return false;
}

/* The words of a list or a dictionary, without its brackets, quotes and punctuation. */
static StringArray items_of(Arena *arena, const char *text, const char *punctuation) {
    char *copy = text_copy(arena, text, strlen(text));
    for (char *mark = copy; (mark = strpbrk(mark, punctuation));)
        *mark = ' ';
    return split_words(arena, copy);
}

static bool read_legs(Arena *arena, const char *text, unsigned *legs) {
    StringArray items = items_of(arena, text, "[](),'\"");
    *legs = 0;
    FOR_EACH (item, items) {
        double leg;
        if (!read_whole(*item, 1, KINEMATICS_MAX_LEGS, &leg))
            return false;
        *legs |= 1u << ((int)leg - 1);
    }
    *legs = *legs == 3 ? 0 : *legs;
    return true;
}

static bool read_pdg_values(Arena *arena, const char *text, bool are_flags, PdgValues *values) {
    StringArray items = items_of(arena, text, "{}:,'\"");
    size_t count = items.count / 2, colons = 0;
    for (const char *c = text; *c; c++)
        colons += *c == ':';
    /* A single pair needs no colon. */
    if (items.count % 2 || count > MAX_PDG_VALUES || (colons != count && count + colons > 1))
        return false;
    *values = (PdgValues){0};
    for (size_t k = 0; k < count; k++) {
        const char *key = items.items[2 * k], *word = items.items[2 * k + 1];
        double pdg = 0, number = 0;
        bool flag = false;
        if (!(are_flags && is_word(key, "default")) && !read_whole(key, 1, INT32_MAX, &pdg))
            return false;
        if (are_flags ? !read_flag(word, &flag) : !read_real(word, &number))
            return false;
        APPEND(arena, *values, (PdgValue){(int32_t)pdg, are_flags ? flag : number});
    }
    return true;
}

const char *value_read(Arena *arena, ValueType type, const char *text, void *value) {
    text = with_plain_minus(unquoted(arena, text, text + strlen(text)));
    double number;
    switch (type) {
    case VALUE_REAL:
    case VALUE_MIN:
    case VALUE_MAX: return read_real(text, value) ? NULL : "a number such as 0.4 or 1d5";
    case VALUE_POSITIVE:
        return read_real(text, value) && *(double *)value > 0 ? NULL : "a number above 0";
    case VALUE_INTEGER:
        if (!read_whole(text, INT32_MIN, INT32_MAX, &number))
            return "a whole number";
        *(int *)value = (int)number;
        return NULL;
    case VALUE_COUNT:
        if (!read_whole(text, 0, 1e15, &number))
            return "a whole number from 0 to 1e15";
        *(int64_t *)value = (int64_t)number;
        return NULL;
    case VALUE_SEED: return read_seed(text, value) ? NULL : "a whole number below 2^64";
    case VALUE_FLAG: return read_flag(text, value) ? NULL : "True or False";
    case VALUE_WORD: *(const char **)value = text; return *text == '$' ? "a word" : NULL;
    case VALUE_NORM: return read_norm(text, value) ? NULL : "average, sum or unity";
    case VALUE_LEGS: return read_legs(arena, text, value) ? NULL : "a list of legs such as 3, 4";
    case VALUE_PDG_REALS:
    case VALUE_PDG_FLAGS: break;
    }
    if (read_pdg_values(arena, text, type == VALUE_PDG_FLAGS, value))
        return NULL;
    return arena_format(arena, "a dictionary of at most %d positive PDG codes, such as {6: %s}",
                        MAX_PDG_VALUES, type == VALUE_PDG_FLAGS ? "True" : "100");
}

static const char *real_text(Arena *arena, double value) {
    const char *text = arena_format(arena, "%.15g", value);
    return strtod(text, NULL) == value ? text : arena_format(arena, "%.17g", value);
}

static const char *flag_text(bool flag) {
    return flag ? "True" : "False";
}

static const char *legs_text(Arena *arena, unsigned legs) {
    Text text = {0};
    for (int leg = 0; legs >> leg; leg++)
        if (legs >> leg & 1)
            text_format(arena, &text, "%s%d", text.count ? ", " : "", leg + 1);
    return legs ? text.items : "1, 2";
}

static const char *pdg_values_text(Arena *arena, bool are_flags, const PdgValues *values) {
    Text text = {0};
    FOR_EACH (item, *values)
        text_format(arena, &text, "%s%s: %s", text.count ? ", " : "",
                    item->pdg ? arena_format(arena, "%d", item->pdg) : "default",
                    are_flags ? flag_text(item->value != 0) : real_text(arena, item->value));
    return arena_format(arena, "{%s}", text.count ? text.items : "");
}

const char *value_text(Arena *arena, ValueType type, const void *value) {
    switch (type) {
    case VALUE_INTEGER: return arena_format(arena, "%d", *(const int *)value);
    case VALUE_COUNT: return arena_format(arena, "%" PRId64, *(const int64_t *)value);
    case VALUE_SEED: return arena_format(arena, "%" PRIu64, *(const uint64_t *)value);
    case VALUE_FLAG: return flag_text(*(const bool *)value);
    case VALUE_WORD: return *(const char *const *)value;
    case VALUE_NORM: return norms[*(const EventNorm *)value];
    case VALUE_LEGS: return legs_text(arena, *(const unsigned *)value);
    case VALUE_PDG_REALS:
    case VALUE_PDG_FLAGS: return pdg_values_text(arena, type == VALUE_PDG_FLAGS, value);
    default: return real_text(arena, *(const double *)value);
    }
}
