#include "model/card.h"

#include "text/decimal.h"
#include "text/lines.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 12 };
static const char blanks[] = " \t\f\v";

typedef struct {
    char *items[MAX_WORDS]; /* those past the limit are dropped; no entry has that many */
    int count;
} Words;

typedef enum { BEFORE_BLOCKS, IN_BLOCK, IN_DECAY_TABLE } Section;

typedef struct {
    Arena *arena;
    const CardLayout *layout;
    CardValue *values;
    Place place;
    Section section;
    const char *block;
    double scale;
    Text *channels;       /* of the present decay table; null if it is passed over */
    Text *unused;         /* as a Card's */
    const char *as_typed; /* the present line */
    bool keeps_table;     /* the present decay table is that of an unknown particle */
    int position;
} CardReader;

static Words split(char *line) {
    Words words = {0};
    char *rest;
    for (char *word = strtok_r(line, blanks, &rest); word && words.count < MAX_WORDS;
         word = strtok_r(NULL, blanks, &rest))
        words.items[words.count++] = word;
    return words;
}

static bool contains(const Index *index, const char *text) {
    return index_find(index, text, strlen(text)) >= 0;
}

/* "nmix 1 2" has the shape "nmix/2". */
static const char *shape_of(Arena *arena, const char *entry) {
    int indices = 0;
    for (const char *c = entry; *c; c++)
        indices += *c == ' ';
    return arena_format(arena, "%.*s/%d", (int)strcspn(entry, " "), entry, indices);
}

int card_layout_add(Arena *arena, CardLayout *layout, const char *entry) {
    bool is_new;
    const int number = index_insert(arena, &layout->name_index, entry, strlen(entry), &is_new);
    if (is_new) {
        const char *shape = shape_of(arena, entry);
        index_insert(arena, &layout->shapes, shape, strlen(shape), NULL);
        APPEND(arena, layout->names, text_copy(arena, entry, strlen(entry)));
        APPEND(arena, layout->blocks,
               index_insert(arena, &layout->block_index, entry, strcspn(entry, " "), NULL));
    }
    return number;
}

int card_layout_find(const CardLayout *layout, const char *entry) {
    return index_find(&layout->name_index, entry, strlen(entry));
}

/* Null unless every index is an integer. */
static const char *join_entry(Arena *arena, const char *block, char *const *indices, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        const long index = strtol(indices[i], &end, 10);
        if (*end || index < INT_MIN || index > INT_MAX)
            return NULL;
        block = arena_format(arena, "%s %ld", block, index);
    }
    return block;
}

const char *card_entry_name(Arena *arena, const char *text) {
    const Words words = split(text_lower(arena, text));
    if (words.count == 0)
        return NULL;
    const char *block = strcmp(words.items[0], "width") == 0 ? "decay" : words.items[0];
    return join_entry(arena, block, words.items + 1, words.count - 1);
}

/* With its comment, which names a particle in QNUMBERS; but with nothing that looks like a tag. */
static void keep_line(CardReader *reader, const char *block) {
    const Index *blocks = &reader->layout->block_index;
    const int number = strcmp(block, "decay") == 0 ? -1 : index_find(blocks, block, strlen(block));
    Text *text = &reader->unused[number < 0 ? blocks->keys.count : (size_t)number];
    const size_t start = text->count;
    text_format(reader->arena, text, "%s\n", reader->as_typed);
    for (char *sign = text->items + start; (sign = strchr(sign, '<'));)
        *sign = '(';
}

static void store(CardReader *reader, const char *block, const char *entry, CardValue value) {
    const int number = card_layout_find(reader->layout, entry);
    reader->keeps_table = number < 0 && !value.is_automatic;
    if (reader->keeps_table)
        keep_line(reader, block);
    if (number < 0)
        return;
    CardValue *old = &reader->values[number];
    if (!old->channels.count)
        reader->channels = &old->channels;
    if (!old->position)
        *old = value;
    else if (old->value != value.value || old->is_automatic != value.is_automatic)
        fail_at(reader->place, AMPLANE_ERROR_INPUT, "'%s' has another value on line %zu", entry,
                old->place.line);
}

/* `words` are the indices, then the value. */
static void read_entry(CardReader *reader, const char *block, char *const *words, int count) {
    CardValue value = {
        .position = ++reader->position, .place = reader->place, .scale = reader->scale};
    if (!contains(&reader->layout->block_index, block)) {
        reader->keeps_table = true;
        keep_line(reader, block);
        return;
    }
    const char *entry = count ? join_entry(reader->arena, block, words, count - 1) : NULL;
    if (!entry || !contains(&reader->layout->shapes, shape_of(reader->arena, entry)))
        fail_at(reader->place, AMPLANE_ERROR_INPUT,
                "malformed entry in block %s: expected integer indices as the block takes them, "
                "then one value, separated by blanks",
                block);
    const char *word = words[count - 1];
    value.is_automatic = strcmp(block, "decay") == 0 && strncmp(word, "auto", 4) == 0;
    if (value.is_automatic && strstr(word, "nlo"))
        fail_at(reader->place, AMPLANE_ERROR_UNSUPPORTED,
                "'%s' is Auto@NLO, and Amplane is tree-level: write Auto or a number", entry);
    if (!value.is_automatic && !decimal_read_all(word, &value.value))
        fail_at(reader->place, AMPLANE_ERROR_INPUT,
                "the value of '%s' is not a finite number: '%s'%s", entry, word,
                strchr(word, ',') ? " (write a decimal point, not a comma)" : "");
    store(reader, block, entry, value);
}

static void start_block(CardReader *reader, const char *block) {
    reader->section = IN_BLOCK;
    reader->block = block;
    if (!contains(&reader->layout->block_index, block))
        keep_line(reader, block);
}

/* "Q= 91.2", with blanks anywhere; 0 if it is not there. */
static double read_scale(const CardReader *reader, Words words) {
    const char *rest = "";
    for (int k = 2; k < words.count; k++)
        rest = arena_format(reader->arena, "%s%s", rest, words.items[k]);
    double scale;
    return starts_with(rest, "q=") && decimal_read_all(rest + 2, &scale) && scale > 0 ? scale : 0;
}

static void read_line(CardReader *reader, Words words) {
    const char *first = words.items[0];
    const bool starts_with_number = isdigit((unsigned char)first[strspn(first, "+-.")]);
    if (strcmp(first, "block") == 0) {
        if (words.count == 1)
            fail_at(reader->place, AMPLANE_ERROR_INPUT, "a block has no name");
        start_block(reader, words.items[1]);
        reader->scale = read_scale(reader, words);
    } else if (strcmp(first, "xsection") == 0) {
        start_block(reader, first);
    } else if (strcmp(first, "decay") == 0) {
        reader->section = IN_DECAY_TABLE;
        reader->channels = NULL;
        read_entry(reader, first, words.items + 1, words.count - 1);
    } else if (reader->section != IN_BLOCK) {
        /* A title may come first. */
        if (starts_with_number == (reader->section == BEFORE_BLOCKS))
            fail_at(reader->place, AMPLANE_ERROR_INPUT, "expected BLOCK or DECAY, not '%s'", first);
        if (reader->keeps_table)
            keep_line(reader, "decay");
        for (int k = 0; reader->channels && k < words.count; k++)
            text_format(reader->arena, reader->channels, "  %s%s", words.items[k],
                        k + 1 < words.count ? "" : "\n");
    } else {
        read_entry(reader, reader->block, words.items, words.count);
    }
}

/* A run's banner has its card between <slha> tags. Returns the start, and cuts off the end. */
static char *find_card(char *text, size_t *line) {
    char *start = strcasestr(text, "<slha>"), *end = start ? strcasestr(start, "</slha>") : NULL;
    if (!end)
        return text;
    for (; text < start; text++)
        *line += *text == '\n';
    *end = '\0';
    return start + strlen("<slha>");
}

Card card_read(Arena *arena, const CardLayout *layout, const char *text, const char *name) {
    if (strnlen(text, MAX_CARD_BYTES + 1) > MAX_CARD_BYTES)
        fail(AMPLANE_ERROR_LIMIT, "%s is larger than the limit of %d MB", name,
             MAX_CARD_BYTES >> 20);
    CardReader reader = {.arena = arena,
                         .layout = layout,
                         .values = NEW(arena, CardValue, layout->names.count),
                         .unused = NEW(arena, Text, layout->block_index.keys.count + 1),
                         .place = {name, 1}};
    char *rest = find_card(with_plain_minus(text_normalise(arena, text)), &reader.place.line);
    for (char *line; (line = strsep(&rest, "\n")); reader.place.line++) {
        reader.as_typed = line;
        line = text_lower(arena, line);
        line[strcspn(line, "#")] = '\0';
        const Words words = split(line);
        if (words.count && words.items[0][0] != '<' && strcmp(words.items[0], "]]>") != 0)
            read_line(&reader, words);
    }
    if (reader.section == BEFORE_BLOCKS)
        fail(AMPLANE_ERROR_INPUT, "%s is not a parameter card: it has no BLOCK or DECAY line",
             name);
    return (Card){reader.values, reader.unused};
}
