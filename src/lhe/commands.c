#include "lhe/commands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEFINITIONS = 1000, MAX_LINES = 1000, MAX_MODEL_NAME = 4096 };

static void add_commands(Arena *arena, StringArray *lines, const char *line) {
    const char *end = line + strcspn(line, "#");
    for (size_t length; line < end; line += length + 1) {
        length = strcspn(line, ";#");
        const char *command = trimmed(arena, line, line + length);
        if (*command)
            APPEND(arena, *lines, command);
    }
}

StringArray command_lines(Arena *arena, const char *card) {
    if (card && strlen(card) > MAX_COMMAND_BYTES)
        fail(AMPLANE_ERROR_LIMIT, "a card of commands is longer than the limit of %d MB",
             MAX_COMMAND_BYTES >> 20);
    StringArray lines = {0};
    Text line = {0};
    while (card && *card) {
        const char *end = card + strcspn(card, "\r\n"), *last = end;
        while (last > card && last[-1] == ' ')
            last--;
        bool continues = last > card && last[-1] == '\\';
        text_add(arena, &line, card, last - continues);
        card = end + strspn(end, "\r\n");
        if (!continues || !*card) {
            add_commands(arena, &lines, line.items);
            line.count = 0;
        }
    }
    return lines;
}

/* --- Process lines --- */

static bool is_name_letter(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Blanks out "[...]". What it held tells an NLO process from a loop-induced one. */
static const char *take_corrections(Arena *arena, Commands *commands, char *text) {
    char *start = strchr(text, '['), *end = start ? strchr(start, ']') : NULL;
    if (!end)
        return "";
    const char *sign = memchr(start, '=', (size_t)(end - start));
    const char *mode = sign ? trimmed(arena, start + 1, sign) : "all";
    const char *orders = trimmed(arena, sign ? sign + 1 : start + 1, end);
    if (is_word(mode, "noborn") || is_word(mode, "sqrvirt") || is_word(mode, "virt"))
        commands->changes_diagrams = arena_format(
            arena, "'%s' is loop-induced, and Amplane has tree diagrams only", skip_blanks(text));
    memset(start, ' ', (size_t)(end + 1 - start));
    return is_word(mode, "LOonly") || is_word(mode, "tree") ? "" : orders;
}

/* Cuts `text` at "@N", and returns what followed. */
static const char *take_label(char *text, int *label) {
    char *sign = strchr(text, '@'), *end;
    if (!sign || !isdigit((unsigned char)*skip_blanks(sign + 1)))
        return "";
    long number = strtol(sign + 1, &end, 10);
    *label = number < INT32_MAX ? (int)number : INT32_MAX;
    *sign = '\0';
    return end;
}

/* The first exclusion, or the name of the first order. */
static const char *find_options(const char *core) {
    const char *at = core + strcspn(core, "/$^<=");
    if (!*at || *at == '/' || *at == '$')
        return at;
    while (at > core && at[-1] == ' ')
        at--;
    while (at > core && is_name_letter(at[-1]))
        at--;
    return at;
}

static void add_line(Arena *arena, Commands *commands, StringArray words, size_t first) {
    if (commands->lines.count == MAX_LINES)
        fail(AMPLANE_ERROR_LIMIT, "there are more than the limit of %d process lines", MAX_LINES);
    Text text = {0};
    text_format(arena, &text, " ");
    for (const char **word = words.items + first; word < words.items + words.count; word++) {
        if (starts_with(*word, "--diagram_filter"))
            commands->changes_diagrams = "a diagram filter, which is Python, has dropped diagrams";
        else if (!starts_with(*word, "--"))
            text_format(arena, &text, "%s ", *word);
    }
    ProcessCommand line = {.label = NO_LABEL, .definition_count = commands->definitions.count};
    line.corrections = take_corrections(arena, commands, text.items);
    const char *tail = take_label(text.items, &line.label);
    bool is_chain = strchr(text.items, ',');
    const char *whole = arena_format(arena, "%s%s", text.items, is_chain ? "" : tail);
    const char *decays = whole + strcspn(whole, ",");
    const char *core = trimmed(arena, whole, decays), *options = find_options(core);
    line.legs = trimmed(arena, core, options);
    line.options = options;
    line.decays = trimmed(arena, decays, strchr(decays, '\0'));
    line.chain_orders = is_chain ? trimmed(arena, tail, strchr(tail, '\0')) : "";
    APPEND(arena, commands->lines, line);
}

/* How much one more parton adds to an order, or to one in |M|². */
static long emission_step(const char *name, bool is_squared, const char *corrections) {
    bool has_qcd = strcasestr(corrections, "QCD"), has_qed = strcasestr(corrections, "QED");
    if (is_word(name, "aS") || is_word(name, "aEW"))
        return is_word(name, "aS") ? has_qcd : has_qed;
    long step = is_word(name, "QCD")                          ? has_qcd
                : is_word(name, "QED") || is_word(name, "EW") ? has_qed
                : is_word(name, "WEIGHTED")                   ? 1 + has_qed
                                                              : 0;
    return is_squared ? 2 * step : step;
}

const char *options_of_real_emission(Arena *arena, const char *options, const char *corrections) {
    Text raised = {0};
    text_add(arena, &raised, options, options);
    while (*options) {
        const char *end = options;
        while (is_name_letter(*end))
            end++;
        const char *relation = skip_blanks(end);
        bool is_squared = starts_with(relation, "^2");
        relation = skip_blanks(relation + (is_squared ? 2 : 0));
        const char *number = relation + strspn(relation, "<=> ");
        char *next;
        long value = strtol(number, &next, 10);
        if (end > options && number > relation && next > number && labs(value) < INT32_MAX) {
            value += emission_step(trimmed(arena, options, end), is_squared, corrections);
            text_format(arena, &raised, "%.*s%ld", (int)(number - options), options, value);
            options = next;
        } else {
            end += end == options;
            text_add(arena, &raised, options, end);
            options = end;
        }
    }
    return raised.items;
}

/* --- Other commands --- */

/* MadGraph calls the result of `add model B` A__B, and keeps the restriction of A. */
static const char *merged_model(Arena *arena, const char *first, const char *second) {
    first = base_name(arena, first);
    int length = (int)strcspn(first, "-");
    return arena_format(arena, "%.*s__%s%s", length, first, base_name(arena, second),
                        first + length);
}

/* Flags may stand anywhere. Like MadGraph, this ignores any word after the name. */
static const char *model_name(StringArray words) {
    for (size_t index = 2; index < words.count; index++)
        if (*words.items[index] != '-')
            return words.items[index];
    return NULL;
}

static void add_definition(Arena *arena, Commands *commands, const char *line) {
    if (commands->definitions.count == MAX_DEFINITIONS)
        fail(AMPLANE_ERROR_LIMIT, "there are more than the limit of %d definitions",
             MAX_DEFINITIONS);
    APPEND(arena, commands->definitions, line);
}

typedef struct {
    Arena *arena;
    Commands commands;
    /* The last `set` line of each, if it is not the default. */
    const char *gauge, *unset_couplings, *electroweak_inputs;
    bool is_launched;
} CommandReader;

static bool is_false(const char *value) {
    return starts_with(value + (*value == '.'), "f") || is_word(value, "0") ||
           is_word(value, "off");
}

static void read_option(CommandReader *reader, const char *line, const char *name,
                        const char *value) {
    if (is_word(name, "complex_mass_scheme"))
        reader->commands.has_complex_masses = !is_false(value);
    else if (is_word(name, "gauge"))
        reader->gauge = is_word(value, "unitary") ? NULL : line;
    else if (is_word(name, "default_unset_couplings"))
        reader->unset_couplings = is_word(value, "99") ? NULL : line;
    else if (is_word(name, "zerowidth_tchannel"))
        reader->commands.keeps_tchannel_widths = is_false(value);
    else if (is_word(name, "EWscheme"))
        reader->electroweak_inputs = line;
}

/* Commands that only name a process, or redirect their output. */
static bool may_have_arrow(const char *command) {
    static const char *const others[] = {"output", "check", "display", "shell"};
    for (size_t index = 0; index < COUNT_OF(others); index++)
        if (is_word(command, others[index]))
            return true;
    return *command == '!';
}

static void read_command(CommandReader *reader, const char *line) {
    Arena *arena = reader->arena;
    Commands *commands = &reader->commands;
    StringArray words = split_words(arena, line);
    const char *command = words.items[0], *object = words.count > 1 ? words.items[1] : "";
    if (is_word(command, "generate")) {
        reader->is_launched = false;
        commands->lines.count = commands->launch_answers.count = 0;
        commands->changes_diagrams = NULL;
        add_line(arena, commands, words, 1);
    } else if (is_word(command, "add") && is_word(object, "process")) {
        add_line(arena, commands, words, 2);
    } else if (is_word(command, "add") && is_word(object, "model") && model_name(words)) {
        commands->model =
            merged_model(arena, commands->model ? commands->model : "sm", model_name(words));
    } else if (is_word(command, "import") && starts_with(object, "model") && model_name(words)) {
        commands->model = model_name(words);
        commands->changes_model = NULL;
    } else if (is_word(command, "define")) {
        add_definition(arena, commands, line);
    } else if (is_word(command, "launch")) {
        reader->is_launched = true;
    } else if (reader->is_launched) {
        APPEND(arena, commands->launch_answers, line);
    } else if (is_word(command, "set")) {
        read_option(reader, line, object, words.count > 2 ? words.items[2] : "");
    } else if (is_word(command, "customize_model")) {
        commands->changes_model = "'customize_model' has changed the model, and does not say how";
    } else if (strchr(line, '>') && !may_have_arrow(command)) {
        commands->stray_process = line;
    }
    if (commands->model && strlen(commands->model) > MAX_MODEL_NAME)
        fail(AMPLANE_ERROR_LIMIT, "the model's name is longer than the limit of %d bytes",
             MAX_MODEL_NAME);
}

Commands commands_read(Arena *arena, const char *card) {
    CommandReader reader = {.arena = arena};
    Commands *commands = &reader.commands;
    StringArray lines = command_lines(arena, card);
    FOR_EACH (line, lines)
        read_command(&reader, *line);

    bool has_orders = false;
    FOR_EACH (line, commands->lines) {
        if (line->label == NO_LABEL)
            line->label = (int)(line - commands->lines.items) + 1;
        has_orders |= strchr(line->options, '=') || strchr(line->decays, '=');
    }
    if (reader.unset_couplings && has_orders)
        commands->changes_diagrams = arena_format(
            arena, "'%s' bounds orders that the process does not name", reader.unset_couplings);
    if (reader.electroweak_inputs)
        commands->changes_model =
            arena_format(arena, "'%s' has changed the model's inputs", reader.electroweak_inputs);
    if (reader.gauge)
        APPEND(arena, commands->warnings,
               arena_format(arena,
                            "'%s' is not followed: unitary gauge differs from it by terms of the "
                            "order of a width over its mass",
                            reader.gauge));
    return *commands;
}

Commands commands_of_process(Arena *arena, const Commands *context, const char *process) {
    Commands commands = {0};
    FOR_EACH (definition, context->definitions)
        add_definition(arena, &commands, *definition);
    StringArray lines = command_lines(arena, process);
    FOR_EACH (line, lines) {
        StringArray words = split_words(arena, *line);
        bool adds = words.count > 1 && is_word(words.items[0], "add");
        if (is_word(words.items[0], "define"))
            add_definition(arena, &commands, *line);
        else
            add_line(arena, &commands, words, adds ? 2 : is_word(words.items[0], "generate"));
    }
    if (commands.lines.count == 0)
        fail(AMPLANE_ERROR_INPUT, "no process is given: write one as \"g g > t t~\"");
    return commands;
}

/* --- The text for the library --- */

static bool uses_label(const char *text, const char *label) {
    static const char between[] = " \t\n;,()>/$|{}=@";
    for (size_t length; *(text += strspn(text, between)); text += length) {
        length = strcspn(text, between);
        const char *word = text + (length > 1 && isdigit((unsigned char)*text)); /* as in 2j */
        if ((length == strlen(label) && starts_with(text, label)) ||
            ((size_t)(text + length - word) == strlen(label) && starts_with(word, label)))
            return true;
    }
    return false;
}

/* Banners define leptons and quarks that a model may lack, so the others must be left out. */
static const bool *find_used_definitions(Arena *arena, const Commands *commands) {
    bool *is_used = NEW(arena, bool, commands->definitions.count);
    const ProcessCommand *line = commands->lines.items + commands->lines.count;
    Text users = {0};
    text_format(arena, &users, " ");
    for (size_t index = commands->definitions.count; index-- > 0;) {
        for (; line > commands->lines.items && line[-1].definition_count > index; line--)
            text_format(arena, &users, "%s %s %s ", line[-1].legs, line[-1].options,
                        line[-1].decays);
        const char *label = skip_blanks(commands->definitions.items[index] + strlen("define"));
        const char *members = label + strcspn(label, " \t=");
        is_used[index] = uses_label(users.items, trimmed(arena, label, members));
        if (is_used[index])
            text_format(arena, &users, "%s ", members);
    }
    return is_used;
}

typedef enum { WITH_LABELS, WITH_POSITIONS, AS_CARD } Wording;

static const char *write_commands(Arena *arena, const Commands *commands, Wording wording) {
    const bool *is_used = find_used_definitions(arena, commands);
    Text text = {0};
    size_t defined = 0;
    FOR_EACH (line, commands->lines) {
        for (; defined < line->definition_count; defined++)
            if (is_used[defined])
                text_format(arena, &text, "%s\n", commands->definitions.items[defined]);
        if (wording == AS_CARD)
            text_format(arena, &text, line == commands->lines.items ? "generate " : "add process ");
        text_format(arena, &text, "%s%s%s%s", line->legs, *line->options ? " " : "", line->options,
                    line->decays);
        int label = wording == WITH_POSITIONS ? (int)(line - commands->lines.items) : line->label;
        if (commands->lines.count > 1 || *line->chain_orders ||
            (wording != WITH_POSITIONS && label != 1))
            text_format(arena, &text, " @%d%s%s", label == NO_LABEL ? 0 : label,
                        *line->chain_orders ? " " : "", line->chain_orders);
        text_format(arena, &text, "\n");
    }
    return text.items;
}

const char *commands_process(Arena *arena, const Commands *commands, bool labels_by_position) {
    return write_commands(arena, commands, labels_by_position ? WITH_POSITIONS : WITH_LABELS);
}

const char *commands_card(Arena *arena, const Commands *commands) {
    return write_commands(arena, commands, AS_CARD);
}
