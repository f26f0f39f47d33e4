#include "reweight/card.h"

#include "reweight/settings.h"
#include "text/text.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PROCESS = 1 << 16, MAX_NAME = 1000 };

typedef struct {
    Arena *arena;
    ReweightCard card;
    Launch next;  /* what the `change` lines so far mean for a launch */
    bool is_open; /* whether the last launch takes further edits */
    bool keeps_ordering;
    size_t line_number, steps;
} LaunchParser;

#define REFUSE(parser, ...)                                                                        \
    fail_at(place_in((parser)->card.name, (parser)->line_number), AMPLANE_ERROR_INPUT, __VA_ARGS__)

/* Takes the first word off `*text`. Quotes keep blanks in it, and are dropped. */
static char *take_word(LaunchParser *parser, const char **text) {
    Text word = {0};
    const char *at = *text;
    text_add(parser->arena, &word, at, at);
    for (char quote = 0; *at && (quote || (*at != ' ' && *at != '\t')); at++) {
        if (quote ? *at == quote : (*at == '"' || *at == '\'') && strchr(at + 1, *at))
            quote = (char)(quote ? 0 : *at);
        else
            text_add(parser->arena, &word, at, at + 1);
    }
    *text = skip_blanks(at);
    return word.items;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && !is_word(word, *words))
        words++;
    return *words != NULL;
}

#define IS_AMONG(word, ...) is_among(word, (const char *const[]){__VA_ARGS__, NULL})

static Launch *start_launch(LaunchParser *parser) {
    if (parser->card.launches.count == MAX_POINTS)
        fail(AMPLANE_ERROR_LIMIT, "%s has more than the limit of %d launches", parser->card.name,
             MAX_POINTS);
    parser->next.line_number = parser->line_number;
    APPEND(parser->arena, parser->card.launches, parser->next);
    parser->is_open = true;
    return &parser->card.launches.items[parser->card.launches.count - 1];
}

/* As in MadGraph, an edit that follows no `launch` starts one. */
static Launch *open_launch(LaunchParser *parser) {
    return parser->is_open ? &parser->card.launches.items[parser->card.launches.count - 1]
                           : start_launch(parser);
}

static void read_launch(LaunchParser *parser, const char *text) {
    Launch *launch = start_launch(parser);
    while (*text) {
        char *option = take_word(parser, &text), *value = strchr(option, '=');
        if (value)
            *value++ = '\0';
        if (IS_AMONG(option, "-f", "--force"))
            continue;
        if (!IS_AMONG(option, "--rwgt_name", "--rwgt_info"))
            REFUSE(parser, "launch takes --rwgt_name=NAME and --rwgt_info=TEXT, not '%s'", option);
        if (!value && *text == '=')
            text = skip_blanks(text + 1);
        if (!value || !*value)
            value = take_word(parser, &text);
        if (!*skip_blanks(value) || strlen(value) > MAX_NAME)
            REFUSE(parser, "%s needs a value of 1 to %d bytes", option, MAX_NAME);
        *(is_word(option, "--rwgt_name") ? &launch->name : &launch->info) =
            trimmed(parser->arena, value, strchr(value, '\0'));
    }
}

/* The colon of "scan:" or "scan2:" if that is how `text` starts. */
static const char *scan_colon(const char *text) {
    if (!starts_with(text, "scan"))
        return NULL;
    text += strlen("scan");
    text += strspn(text, " \t0123456789");
    return *text == ':' ? text : NULL;
}

/* The value is a scan, or what follows '=', or the last word. */
static const char *find_value(const char *text) {
    const char *word = text;
    for (const char *at = text; *at; at++) {
        if (*at == '=')
            return skip_blanks(at + 1);
        if (at > text && isblank((unsigned char)at[-1]) && !isblank((unsigned char)*at)) {
            word = at;
            if (scan_colon(word))
                break;
        }
    }
    return word;
}

static void read_values(LaunchParser *parser, const char *text, Edit *edit) {
    edit->scan_label = "";
    edit->auto_bodies = read_auto(text, place_in(parser->card.name, parser->line_number));
    if (edit->auto_bodies || is_word(text, "default"))
        return;
    const char *colon = scan_colon(text);
    edit->is_scan = colon != NULL;
    if (colon)
        edit->scan_label = trimmed(parser->arena, text + strlen("scan"), colon);
    bool is_list;
    edit->values = scan_evaluate(parser->arena, colon ? colon + 1 : text, parser->card.name,
                                 parser->line_number, &parser->steps, &is_list);
    if (is_list && !colon)
        REFUSE(parser, "'%.40s' is not one number; a list needs 'scan:', and decimals a point",
               text);
    if (edit->values.count == 0)
        REFUSE(parser, "the scan has no values");
}

static void read_set(LaunchParser *parser, const char *text) {
    const char *value = find_value(text);
    char *target = trimmed(parser->arena, text, value);
    target[strcspn(target, "=")] = '\0';
    StringArray words = split_words(parser->arena, target);
    size_t first = words.count > 0 && is_word(words.items[0], "param_card");
    if (words.count == first)
        REFUSE(parser, "set needs a parameter, or a block and an index, and then a value");

    Edit edit = {.line_number = parser->line_number};
    if (words.count - first == 2 && isalpha((unsigned char)words.items[first + 1][0])) {
        edit.block = is_word(words.items[first], "width") ? "decay" : words.items[first];
        first++;
    }
    Text name = {0};
    for (size_t index = first; index < words.count; index++)
        text_format(parser->arena, &name, "%s%s", index > first ? " " : "", words.items[index]);
    edit.name = name.items;
    read_values(parser, value, &edit);
    Launch *launch = open_launch(parser);
    APPEND(parser->arena, launch->edits, edit);
}

static void read_compute_widths(LaunchParser *parser, const char *text) {
    const StringArray settings = settings_of_compute_widths(
        parser->arena, text, place_in(parser->card.name, parser->line_number));
    FOR_EACH (setting, settings)
        read_set(parser, *setting);
}

/* A relative path is tried from the working directory, and then from the reweight card's. */
static void read_path(LaunchParser *parser, const char *line) {
    const char *rest = line, *path = take_word(parser, &rest);
    if (*rest)
        path = line;
    const char *slash = strrchr(parser->card.name, '/');
    const char *beside =
        arena_format(parser->arena, "%.*s%s", slash ? (int)(slash + 1 - parser->card.name) : 0,
                     parser->card.name, path);
    if (access(path, F_OK) != 0 && (*path == '/' || access(beside, F_OK) != 0))
        REFUSE(parser, "'%.200s' is neither a command nor a parameter card that exists", line);
    Launch *launch = open_launch(parser);
    launch->card = access(path, F_OK) == 0 ? path : beside;
    launch->card_line_number = parser->line_number;
    launch->edits.count = 0;
}

static bool read_boolean(LaunchParser *parser, const char *option, const char *value) {
    if (IS_AMONG(value, "true", "t", ".true.", "1", "on", "yes"))
        return true;
    if (!IS_AMONG(value, "false", "f", ".false.", "0", "off", "no"))
        REFUSE(parser, "change %s takes True or False, not '%s'", option, value);
    return false;
}

static void change_process(LaunchParser *parser, const char *text) {
    const char *earlier = ends_with(text, "--add") ? parser->next.process : NULL;
    const char *end = strchr(text, '\0') - (ends_with(text, "--add") ? strlen("--add") : 0);
    parser->next.process = arena_format(parser->arena, "%s%s%s", earlier ? earlier : "",
                                        earlier ? "; " : "", trimmed(parser->arena, text, end));
    if (strlen(parser->next.process) > MAX_PROCESS)
        REFUSE(parser, "the process is longer than the limit of %d bytes", MAX_PROCESS);
}

/* The options that hold for a whole card. False if `option` is none of them. */
static bool change_matching(LaunchParser *parser, const char *option, const char *value) {
    if (is_word(option, "keep_ordering")) {
        parser->keeps_ordering = read_boolean(parser, option, value);
    } else if (is_word(option, "allow_missing_finalstate")) {
        parser->card.allows_missing_final_state = read_boolean(parser, option, value);
    } else if (is_word(option, "identical_particle_in_prod_and_decay")) {
        if (!IS_AMONG(value, "average", "max", "crash"))
            REFUSE(parser, "change %s takes average, max or crash", option);
        parser->card.order_rule = is_word(value, "max")     ? ORDERS_MAX
                                  : is_word(value, "crash") ? ORDERS_REFUSE
                                                            : ORDERS_AVERAGE;
    } else {
        return false;
    }
    if (parser->card.launches.count > 0)
        REFUSE(parser, "change %s must come before the first launch", option);
    return true;
}

static void change_output(LaunchParser *parser, bool writes_new_events) {
    if (parser->card.launches.count > 0 && writes_new_events != parser->card.writes_new_events)
        REFUSE(parser, "change output must come before the first launch");
    parser->card.writes_new_events = writes_new_events;
}

static bool has_no_bearing(const char *option, const char *value) {
    return IS_AMONG(option, "rwgt_dir", "multicore", "soft_threshold", "use_eventid") ||
           (IS_AMONG(option, "systematics", "boost") && IS_AMONG(value, "false", "none", "off"));
}

static void read_change(LaunchParser *parser, const char *text) {
    const char *option = take_word(parser, &text), *rest = text;
    const char *value = take_word(parser, &rest);
    parser->is_open = false;
    if (!*value)
        REFUSE(parser, "change needs an option and a value");
    if (is_word(option, "process"))
        change_process(parser, text);
    else if (is_word(option, "model"))
        parser->next.model = value;
    else if (is_word(option, "helicity"))
        parser->next.takes_helicities = read_boolean(parser, option, value);
    else if (is_word(option, "output") && IS_AMONG(value, "default", "2.0", "2"))
        change_output(parser, !is_word(value, "default"));
    else if (is_word(option, "mode") && IS_AMONG(value, "LO", "NLO", "LO+NLO", "NLO_tree"))
        parser->card.asks_for_nlo = !is_word(value, "LO");
    else if (!change_matching(parser, option, value) && !has_no_bearing(option, value))
        REFUSE(parser, "'change %s %.60s' is not supported", option, text);
}

/* These rewrite a parameter card without changing its physics. */
static bool is_update(const char *command, const char *rest) {
    return is_word(command, "update") &&
           (starts_with(rest, "dependent") || IS_AMONG(rest, "missing", "to_slha1", "to_slha2"));
}

static void read_command(LaunchParser *parser, const char *line) {
    const char *rest = line, *command = take_word(parser, &rest);
    if (is_word(command, "launch"))
        read_launch(parser, rest);
    else if (is_word(command, "set"))
        read_set(parser, rest);
    else if (is_word(command, "change"))
        read_change(parser, rest);
    else if (IS_AMONG(line, "done", "0", "exit", "quit"))
        parser->is_open = false;
    else if (is_word(command, "compute_widths"))
        read_compute_widths(parser, rest);
    else if (*line && !is_update(command, rest))
        read_path(parser, line);
}

/* Commands end at a semicolon, and comments start with '#' or '!'. */
static void read_commands(LaunchParser *parser, const char *text) {
    for (const char *at = text;; at++) {
        const char *closing = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        if (closing) {
            at = closing;
        } else if (!*at || *at == ';' || *at == '#' || (*at == '!' && at[1] != '=')) {
            read_command(parser, trimmed(parser->arena, text, at));
            if (*at != ';')
                return;
            text = at + 1;
        }
    }
}

ReweightCard reweight_card_read(Arena *arena, Input *input) {
    LaunchParser parser = {.arena = arena, .card.name = input->name};
    Text joined = {0};
    size_t size = 0;
    for (const char *line; (line = input_read_line(input));) {
        const size_t length = strlen(line);
        if ((size += length + 1) > MOST_REWEIGHT_CARD_BYTES)
            fail(AMPLANE_ERROR_LIMIT, "%s is larger than the limit of %d MB", input->name,
                 MOST_REWEIGHT_CARD_BYTES >> 20);
        if (joined.count == 0)
            parser.line_number = input->line_number;
        bool continues = ends_with(line, "\\") && !strchr(line, '#');
        text_add(arena, &joined, line, line + length - continues);
        if (!continues) {
            read_commands(&parser, joined.items);
            joined.count = 0;
        }
    }
    if (joined.count > 0)
        read_commands(&parser, joined.items);
    if (parser.card.launches.count == 0)
        fail(AMPLANE_ERROR_INPUT, "%s has no launch, and so asks for no weight", input->name);
    if (parser.keeps_ordering)
        parser.card.order_rule = ORDERS_KEEP;
    return parser.card;
}
