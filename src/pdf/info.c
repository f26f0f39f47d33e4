#include "pdf/info.h"

#include "text/decimal.h"
#include "text/lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum { MOST_BYTES = 4 << 20, MOST_DEPTH = 16 };

typedef struct {
    Info *info;
    const char *file;
    yaml_parser_t parser;
    yaml_event_t event;
    int depth;
} YamlReader;

static Place place_of(const YamlReader *reader, yaml_mark_t mark) {
    return place_in(reader->file, mark.line + 1);
}

static yaml_event_type_t next_event(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    const yaml_parser_t *parser = &reader->parser;
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        fail_at(place_of(reader, parser->problem_mark), AMPLANE_ERROR_INPUT, "not valid YAML: %s",
                parser->problem ? parser->problem : "out of memory");
    yaml_event_type_t type = reader->event.type;
    reader->depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    reader->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    if (reader->depth > MOST_DEPTH)
        fail_at(place_of(reader, reader->event.start_mark), AMPLANE_ERROR_LIMIT,
                "lists are nested more than %d deep", MOST_DEPTH);
    return type;
}

/* The scalars of the key or value that the present event begins. An alias stands as "*name", which
 * is refused wherever it is used. */
static StringArray read_node(YamlReader *reader) {
    Arena *arena = reader->info->arena;
    const yaml_event_t *event = &reader->event;
    StringArray scalars = {0};
    for (;; next_event(reader)) {
        if (event->type == YAML_SCALAR_EVENT && event->data.scalar.length > 0)
            APPEND(arena, scalars,
                   text_copy(arena, (char *)event->data.scalar.value, event->data.scalar.length));
        if (event->type == YAML_ALIAS_EVENT)
            APPEND(arena, scalars, arena_format(arena, "*%s", (char *)event->data.alias.anchor));
        if (reader->depth <= 1)
            return scalars;
    }
}

static void read_entries(void *context) {
    YamlReader *reader = context;
    next_event(reader);
    if (next_event(reader) == YAML_STREAM_END_EVENT)
        return;
    if (next_event(reader) != YAML_MAPPING_START_EVENT)
        fail_at(place_of(reader, reader->event.start_mark), AMPLANE_ERROR_INPUT,
                "expected lines such as 'Format: lhagrid1'");
    while (next_event(reader) != YAML_MAPPING_END_EVENT) {
        Place place = place_of(reader, reader->event.start_mark);
        StringArray key = read_node(reader);
        next_event(reader);
        StringArray values = read_node(reader);
        if (key.count == 1 && values.count > 0)
            APPEND(reader->info->arena, reader->info->entries,
                   (InfoEntry){key.items[0], values, place});
    }
}

void info_parse(Info *info, const char *text, size_t size, const char *file) {
    if (size > MOST_BYTES)
        fail(AMPLANE_ERROR_LIMIT, "%s: the header has more than %d MB", file, MOST_BYTES >> 20);
    /* LHAPDF takes authors' names in any encoding, and nothing that we use is beyond ASCII. */
    unsigned char *ascii = (unsigned char *)text_copy(info->arena, text, size);
    for (size_t k = 0; k < size; k++)
        if (ascii[k] > '~')
            ascii[k] = '_';

    YamlReader reader = {.info = info, .file = file};
    if (!yaml_parser_initialize(&reader.parser))
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    yaml_parser_set_input_string(&reader.parser, ascii, size);
    amplane_error error;
    amplane_status status = attempt(read_entries, &reader, &error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    if (status != AMPLANE_OK)
        rethrow(&error);
}

void info_read(Info *info, const char *path) {
    const char *text = text_read(info->arena, path, MOST_BYTES);
    info_parse(info, text, strlen(text), path);
}

const InfoEntry *info_find(const Info *info, const char *key) {
    for (size_t k = info->entries.count; k-- > 0;)
        if (is_word(info->entries.items[k].key, key))
            return &info->entries.items[k];
    return NULL;
}

Reals info_reals(const Info *info, const char *key) {
    const InfoEntry *entry = info_find(info, key);
    if (!entry)
        fail(AMPLANE_ERROR_INPUT, "%s: the set does not give %s", info->name, key);
    Reals reals = {NEW(info->arena, double, entry->values.count), entry->values.count};
    for (size_t k = 0; k < reals.count; k++)
        if (!decimal_read_all(entry->values.items[k], &reals.items[k]))
            fail_at(entry->place, AMPLANE_ERROR_INPUT, "%s: '%.40s' is not a number", key,
                    entry->values.items[k]);
    return reals;
}

double info_real(const Info *info, const char *key, double fallback) {
    const InfoEntry *entry = info_find(info, key);
    if (!entry && !isnan(fallback))
        return fallback;
    if (entry && entry->values.count > 1)
        fail_at(entry->place, AMPLANE_ERROR_INPUT, "%s must be one number", key);
    return info_reals(info, key).items[0];
}

int32_t info_integer(const Info *info, const char *key, int32_t fallback, int32_t least,
                     int32_t most) {
    const InfoEntry *entry = info_find(info, key);
    double value = info_real(info, key, fallback);
    if (entry && (value != floor(value) || value < least || value > most))
        fail_at(entry->place, AMPLANE_ERROR_INPUT, "%s must be a whole number from %d to %d", key,
                least, most);
    return (int32_t)value;
}

int info_choice(const Info *info, const char *key, const char *words) {
    const InfoEntry *entry = info_find(info, key);
    if (!entry)
        return 0;
    const char *value = entry->values.items[0], *word = words;
    for (int position = 0; *word; position++) {
        size_t length = strcspn(word, ",");
        if (length == strlen(value) && strncasecmp(word, value, length) == 0)
            return position;
        word += length + strspn(word + length, ", ");
    }
    fail_at(entry->place, AMPLANE_ERROR_UNSUPPORTED, "%s is '%.40s', and must be one of: %s", key,
            value, words);
}

/* Private sets often hold a placeholder. */
int32_t info_first_id(const Info *info) {
    const InfoEntry *entry = info_find(info, "SetIndex");
    long id = entry ? strtol(entry->values.items[0], NULL, 10) : 0;
    return id > 0 && id < 2000000000 ? (int32_t)id : 0;
}
