#include "bridge/description.h"

#include "text/decimal.h"
#include "text/lines.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SIGNATURE "amplane-description"
enum { VERSION = 1 };

static const char blanks[] = " \t";

typedef struct {
    Arena *arena;
    Description description;
    const char *path;
    size_t line;
    char *next; /* what is left of the line */
} DescriptionReader;

static Place place(const DescriptionReader *reader) {
    return place_in(reader->path, reader->line);
}

static _Noreturn void fail_expecting(const DescriptionReader *reader, const char *wanted,
                                     const char *found) {
    fail_at(place(reader), AMPLANE_ERROR_INPUT, "expected %s, not %s", wanted,
            *found ? arena_format(reader->arena, "'%.60s'", found) : "the end of the line");
}

/* Empty at the end of the line. */
static const char *read_word(DescriptionReader *reader) {
    char *word = reader->next, *end = word + strcspn(word, blanks);
    reader->next = end + strspn(end, blanks);
    *end = '\0';
    return word;
}

static const char *read_rest(DescriptionReader *reader, const char *wanted) {
    char *rest = reader->next;
    if (!*rest)
        fail_expecting(reader, wanted, rest);
    reader->next += strlen(rest);
    return rest;
}

static int read_integer(DescriptionReader *reader, int least, int most) {
    const char *word = read_word(reader);
    char *end;
    const long value = strtol(word, &end, 10);
    if (!*word || *end || value < least || value > most)
        fail_expecting(reader, arena_format(reader->arena, "a number from %d to %d", least, most),
                       word);
    return (int)value;
}

static IntArray read_integers(DescriptionReader *reader, int least, int most) {
    IntArray values = {0};
    while (*reader->next && *reader->next != ':') {
        const int value = read_integer(reader, least, most);
        APPEND(reader->arena, values, value);
    }
    return values;
}

static void read_colon(DescriptionReader *reader) {
    const char *colon = read_word(reader);
    if (strcmp(colon, ":") != 0)
        fail_expecting(reader, "':'", colon);
}

/* A colon, then numbers from 1 of earlier lines of one kind. */
static IntArray read_references(DescriptionReader *reader, size_t count) {
    read_colon(reader);
    IntArray indices = read_integers(reader, 1, (int)count);
    FOR_EACH (index, indices)
        --*index;
    return indices;
}

static const char *read_parameter(DescriptionReader *reader) {
    const char *name = read_word(reader);
    if (!*name)
        fail_expecting(reader, "a parameter's name or 0", name);
    return strcmp(name, "0") == 0 ? NULL : name;
}

static Propagator read_propagator(DescriptionReader *reader) {
    Propagator propagator = {0};
    propagator.mass = read_parameter(reader);
    propagator.width = read_parameter(reader);
    do
        propagator.legs |= 1u << (read_integer(reader, 1, DESCRIPTION_MAX_LEGS) - 1);
    while (*reader->next);
    return propagator;
}

static Configuration read_channel(DescriptionReader *reader) {
    Configuration channel = {.diagram = read_integer(reader, 1, DESCRIPTION_MAX_NUMBER)};
    channel.propagators = read_references(reader, reader->description.propagators.count);
    channel.flows = read_references(reader, reader->description.flows.count);
    if (!*reader->next)
        return channel;
    read_colon(reader);
    channel.particles = read_integers(reader, -INT_MAX, INT_MAX);
    if (channel.particles.count != channel.propagators.count)
        fail_at(place(reader), AMPLANE_ERROR_INPUT, "expected a PDG code for each propagator");
    return channel;
}

/* A name with a slash is a folder, counted from the description's own. */
static const char *read_model(DescriptionReader *reader) {
    const char *name = read_rest(reader, "a model");
    if (*name == '/' || !strchr(name, '/'))
        return name;
    char *path = NEW(reader->arena, char, PATH_MAX);
    if (!realpath(reader->path, path))
        fail(AMPLANE_ERROR_INPUT, "cannot find %s: %s", reader->path, strerror(errno));
    return arena_format(reader->arena, "%s/%s", dirname(path), name);
}

/* Whether the next word is the second of two choices. */
static bool read_choice(DescriptionReader *reader, const char *first, const char *second) {
    const char *word = read_word(reader);
    if (strcasecmp(word, first) != 0 && strcasecmp(word, second) != 0)
        fail_expecting(reader, arena_format(reader->arena, "%s or %s", first, second), word);
    return strcasecmp(word, second) == 0;
}

static void read_signature(DescriptionReader *reader) {
    const char *word = read_word(reader);
    if (strcasecmp(word, SIGNATURE) != 0)
        fail_expecting(reader, "'" SIGNATURE " 1'", word);
    const int version = read_integer(reader, 1, DESCRIPTION_MAX_NUMBER);
    if (version != VERSION)
        fail(AMPLANE_ERROR_UNSUPPORTED, "%s has version %d, and this Amplane reads version %d",
             reader->path, version, VERSION);
}

static void read_entry(DescriptionReader *reader) {
    Arena *arena = reader->arena;
    Description *description = &reader->description;
    const char *key = read_word(reader);
    if (strcasecmp(key, "process") == 0) {
        const char *line = read_rest(reader, "a process");
        if (description->process)
            fail_at(place(reader), AMPLANE_ERROR_INPUT,
                    "a second process line; join them with ';'");
        description->process = line;
    } else if (strcasecmp(key, "model") == 0) {
        description->model = read_model(reader);
    } else if (strcasecmp(key, "backend") == 0) {
        description->backend = backend_named(
            read_word(reader), arena_format(reader->arena, "%s:%zu", reader->path, reader->line));
    } else if (strcasecmp(key, "tchannel-widths") == 0) {
        description->tchannel_widths = read_choice(reader, "keep", "zero")
                                           ? AMPLANE_TCHANNEL_WIDTHS_ZERO
                                           : AMPLANE_TCHANNEL_WIDTHS_KEEP;
    } else if (strcasecmp(key, "widths") == 0) {
        description->scheme = read_choice(reader, "fixed", "complex-mass")
                                  ? AMPLANE_WIDTHS_COMPLEX_MASS
                                  : AMPLANE_WIDTHS_FIXED;
    } else if (strcasecmp(key, "bwcutoff") == 0) {
        const char *word = read_word(reader);
        if (!decimal_read_all(word, &description->bwcutoff) || description->bwcutoff < 0)
            fail_expecting(reader, "a number of widths", word);
    } else if (strcasecmp(key, "polarised-beams") == 0) {
        description->polarised_beams = read_integers(reader, 1, 2);
    } else if (strcasecmp(key, "helicity") == 0) {
        APPEND(arena, description->helicities, read_integers(reader, -3, 3));
    } else if (strcasecmp(key, "flow") == 0) {
        APPEND(arena, description->flows,
               read_integers(reader, -DESCRIPTION_MAX_NUMBER, DESCRIPTION_MAX_NUMBER));
    } else if (strcasecmp(key, "propagator") == 0) {
        APPEND(arena, description->propagators, read_propagator(reader));
    } else if (strcasecmp(key, "channel") == 0) {
        APPEND(arena, description->channels, read_channel(reader));
    } else {
        fail_expecting(reader,
                       "process, model, backend, widths, tchannel-widths, bwcutoff, "
                       "polarised-beams, helicity, flow, "
                       "propagator or channel",
                       key);
    }
}

Description description_read(Arena *arena, const char *path) {
    DescriptionReader reader = {.arena = arena, .path = path, .description.model = "sm"};
    const StringArray lines = lines_read(arena, path);
    bool is_first = true;
    FOR_EACH (line, lines) {
        reader.line++;
        reader.next = arena_format(arena, "%s", *line + strspn(*line, blanks));
        if (!*reader.next || *reader.next == '#')
            continue;
        (is_first ? read_signature : read_entry)(&reader);
        is_first = false;
        if (*reader.next)
            fail_expecting(&reader, "the end of the line", reader.next);
    }
    if (!reader.description.process)
        fail(AMPLANE_ERROR_INPUT, "%s has no process line", path);
    return reader.description;
}

static void write_integers(Arena *arena, Text *text, const char *lead, IntArray values,
                           int offset) {
    text_format(arena, text, "%s", lead);
    FOR_EACH (value, values)
        text_format(arena, text, " %d", *value + offset);
}

const char *description_text(Arena *arena, const Description *description) {
    Text text = {0};
    text_format(arena, &text, SIGNATURE " %d\nprocess %s\nmodel %s\nbackend %s\ntchannel-widths %s",
                VERSION, description->process, description->model,
                amplane_backend_name(description->backend),
                description->tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO ? "zero" : "keep");
    if (description->scheme == AMPLANE_WIDTHS_COMPLEX_MASS)
        text_format(arena, &text, "\nwidths complex-mass");
    if (description->bwcutoff > 0)
        text_format(arena, &text, "\nbwcutoff %.17g", description->bwcutoff);
    if (description->polarised_beams.count)
        write_integers(arena, &text, "\npolarised-beams", description->polarised_beams, 0);
    FOR_EACH (row, description->helicities)
        write_integers(arena, &text, "\nhelicity", *row, 0);
    FOR_EACH (row, description->flows)
        write_integers(arena, &text, "\nflow", *row, 0);
    FOR_EACH (propagator, description->propagators) {
        text_format(arena, &text, "\npropagator %s %s", propagator->mass ? propagator->mass : "0",
                    propagator->width ? propagator->width : "0");
        for (int leg = 0; leg < DESCRIPTION_MAX_LEGS; leg++)
            if (propagator->legs >> leg & 1)
                text_format(arena, &text, " %d", leg + 1);
    }
    FOR_EACH (channel, description->channels) {
        text_format(arena, &text, "\nchannel %d", channel->diagram);
        write_integers(arena, &text, " :", channel->propagators, 1);
        write_integers(arena, &text, " :", channel->flows, 1);
        if (channel->particles.count)
            write_integers(arena, &text, " :", channel->particles, 0);
    }
    text_format(arena, &text, "\n");
    return text.items;
}

amplane_backend backend_named(const char *name, const char *source) {
    const char *known;
    for (amplane_backend backend = 0; (known = amplane_backend_name(backend)); backend++)
        if (strcasecmp(name, known) == 0)
            return backend;
    fail(AMPLANE_ERROR_INPUT,
         "%s: unknown back end '%.60s'; use auto, scalar, sse2, avx2, avx512, neon or cuda", source,
         name);
}
