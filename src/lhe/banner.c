#include "lhe/banner.h"

#include "lhe/markup.h"
#include "text/decimal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CARD = 1 << 20, MAX_DEFINITIONS = 1000 };

/* The lines of an element, without comments. MadGraph wraps long ones with a backslash. */
static StringArray card_lines(Arena *arena, const char *header, const char *element) {
    const char *text = element_text(arena, header, element);
    StringArray lines = {0};
    if (text && strlen(text) > MAX_CARD)
        fail(AMPLANE_ERROR_LIMIT, "the banner's <%s> is longer than the limit of %d MB", element,
             MAX_CARD >> 20);
    Text line = {0};
    while (text && *text) {
        const char *end = text + strcspn(text, "\r\n"), *last = end;
        while (last > text && last[-1] == ' ')
            last--;
        bool continues = last > text && last[-1] == '\\';
        text_add(arena, &line, text, last - continues);
        text = end + strspn(end, "\r\n");
        if (!continues) {
            APPEND(arena, lines, trimmed(arena, line.items, line.items + strcspn(line.items, "#")));
            line.count = 0;
        }
    }
    return lines;
}

/* MadGraph calls the result of `add model B` A__B, and keeps the restriction of A. */
static const char *merged_model(Arena *arena, const char *first, const char *second) {
    first = base_name(arena, first);
    int length = (int)strcspn(first, "-");
    return arena_format(arena, "%.*s__%s%s", length, first, base_name(arena, second),
                        first + length);
}

static bool uses_label(const char *text, const char *label) {
    static const char between[] = " \t\n;,()>/$|{}=@";
    for (size_t length; *(text += strspn(text, between)); text += length) {
        length = strcspn(text, between);
        if (length == strlen(label) && starts_with(text, label))
            return true;
    }
    return false;
}

/* The others are left out, since banners define leptons and quarks that a model may lack. */
const char *banner_define_labels(Arena *arena, const Banner *banner, const char *process) {
    bool *is_used = NEW(arena, bool, banner->definitions.count);
    Text users = {0}, all = {0};
    text_format(arena, &users, "%s", process);
    for (size_t index = banner->definitions.count; index-- > 0;) {
        const char *label = skip_blanks(banner->definitions.items[index] + strlen("define"));
        const char *members = label + strcspn(label, " \t=");
        is_used[index] = uses_label(users.items, trimmed(arena, label, members));
        if (is_used[index])
            text_format(arena, &users, " %s", members);
    }
    for (size_t index = 0; index < banner->definitions.count; index++)
        if (is_used[index])
            text_format(arena, &all, "%s\n", banner->definitions.items[index]);
    text_format(arena, &all, "%s", process);
    return all.items;
}

typedef struct {
    Arena *arena;
    Banner banner;
    StringArray processes;
    size_t definitions_before_processes;
    const char *complex_masses, *gauge, *unset_couplings; /* the last `set` line, if not default */
} ProcessCard;

static void add_process(ProcessCard *card, const char *const *words, size_t count) {
    Text line = {0};
    text_format(card->arena, &line, "add process");
    for (size_t index = 0; index < count; index++) {
        if (!starts_with(words[index], "--"))
            text_format(card->arena, &line, " %s", words[index]);
        else if (!starts_with(words[index], "--no_warning"))
            APPEND(card->arena, card->banner.ignored, words[index]);
    }
    char *loops = strchr(line.items, '['), *loops_end = loops ? strchr(loops, ']') : NULL;
    if (loops_end) {
        card->banner.is_nlo |= !strcasestr(loops, "LOonly");
        memset(loops, ' ', (size_t)(loops_end + 1 - loops));
    }
    APPEND(card->arena, card->processes, line.items);
    card->definitions_before_processes = card->banner.definitions.count;
}

static void read_option(ProcessCard *card, const char *line, const char *name, const char *value) {
    if (is_word(name, "complex_mass_scheme"))
        card->complex_masses = starts_with(value, "f") || is_word(value, "0") ? NULL : line;
    else if (is_word(name, "gauge"))
        card->gauge = is_word(value, "unitary") ? NULL : line;
    else if (is_word(name, "default_unset_couplings"))
        card->unset_couplings = is_word(value, "99") ? NULL : line;
    else if (is_word(name, "EWscheme"))
        APPEND(card->arena, card->banner.ignored, line);
}

static void import_model(ProcessCard *card, StringArray words) {
    card->banner.model = words.items[2];
    for (size_t index = 3; index < words.count; index++)
        if (!starts_with(words.items[index], "--") && !is_word(words.items[index], "-modelname"))
            APPEND(card->arena, card->banner.ignored,
                   arena_format(card->arena, "%s, which MadGraph ignored too", words.items[index]));
}

static void read_command(ProcessCard *card, const char *line) {
    Banner *banner = &card->banner;
    StringArray words = split_words(card->arena, line);
    const char *command = words.count > 0 ? words.items[0] : "";
    const char *object = words.count > 1 ? words.items[1] : "";
    const char *value = words.count > 2 ? words.items[2] : "";
    if (is_word(command, "generate")) {
        card->processes.count = 0;
        banner->is_nlo = false;
        add_process(card, words.items + 1, words.count - 1);
    } else if (is_word(command, "add") && is_word(object, "process")) {
        add_process(card, words.items + 2, words.count - 2);
    } else if (is_word(command, "add") && is_word(object, "model") && *value) {
        banner->model = merged_model(card->arena, banner->model ? banner->model : "sm", value);
    } else if (is_word(command, "import") && starts_with(object, "model") && *value) {
        import_model(card, words);
    } else if (is_word(command, "define")) {
        APPEND(card->arena, banner->definitions, line);
    } else if (is_word(command, "set")) {
        read_option(card, line, object, value);
    } else if (is_word(command, "customize_model")) {
        APPEND(card->arena, banner->ignored, line);
    }
    if (banner->definitions.count > MAX_DEFINITIONS ||
        (banner->model && strlen(banner->model) > 4096))
        fail(AMPLANE_ERROR_LIMIT, "the banner has over %d definitions, or too long a model name",
             MAX_DEFINITIONS);
}

/* Default orders would drop the new physics of an NLO sample. So if its line has an order that the
 * Standard Model lacks, all are kept but that of QCD, which real emission changes. */
static const char *orders_to_keep(Arena *arena, const char *line) {
    Text joined = {0}, kept = {0};
    StringArray words = split_words(arena, line);
    FOR_EACH (word, words) {
        bool joins = joined.count > 0 && (joined.items[joined.count - 1] == '=' || **word == '=' ||
                                          starts_with(*word, "<="));
        text_format(arena, &joined, "%s%s", joins ? "" : " ", *word);
    }
    bool has_new_order = false;
    words = split_words(arena, joined.count ? joined.items : "");
    FOR_EACH (word, words) {
        const char *name = trimmed(arena, *word, *word + strcspn(*word, "^<="));
        if (!strchr(*word, '=') || is_word(name, "QCD") || is_word(name, "aS") ||
            is_word(name, "WEIGHTED"))
            continue;
        has_new_order |= !is_word(name, "QED") && !is_word(name, "aEW");
        text_format(arena, &kept, " %s", *word);
    }
    return has_new_order ? kept.items : NULL;
}

static Banner read_process_card(Arena *arena, const char *header) {
    ProcessCard card = {.arena = arena};
    StringArray lines = card_lines(arena, header, "MG5ProcCard");
    FOR_EACH (line, lines)
        read_command(&card, *line);
    const char *const options[] = {card.complex_masses, card.gauge, card.unset_couplings};
    for (size_t index = 0; index < COUNT_OF(options); index++)
        if (options[index])
            APPEND(arena, card.banner.ignored, options[index]);
    if (card.banner.is_nlo) {
        const char *first = card.processes.items[0];
        card.banner.nlo_process =
            trimmed(arena, first + strlen("add process"), strchr(first, '\0'));
        card.banner.nlo_orders = orders_to_keep(arena, card.banner.nlo_process);
    }
    if (card.processes.count == 0 || card.banner.is_nlo)
        return card.banner;

    /* An event's process id is the label of its line, which by default is the line's number. */
    Text all = {0};
    for (size_t index = 0; index < card.processes.count; index++) {
        const char *line = card.processes.items[index];
        text_format(arena, &all, "%s", line);
        if (card.processes.count > 1 && !strchr(line, '@'))
            text_format(arena, &all, " @%zu", index + 1);
        text_format(arena, &all, "\n");
    }
    Banner earlier = card.banner;
    earlier.definitions.count = card.definitions_before_processes;
    card.banner.process = banner_define_labels(arena, &earlier, all.items);
    return card.banner;
}

static IntArray read_frame(Arena *arena, const char *value) {
    IntArray legs = {0};
    for (char *end; *(value += strcspn(value, "0123456789")); value = end) {
        long leg = strtol(value, &end, 10);
        APPEND(arena, legs, leg < INT16_MAX ? (int)leg : INT16_MAX);
    }
    if (legs.count == 2 && legs.items[0] * legs.items[1] == 2)
        legs.count = 0;
    return legs;
}

/* Its lines are "VALUE = NAME ! comment". */
static void read_run_card(Arena *arena, const char *header, Banner *banner) {
    StringArray lines = card_lines(arena, header, "MGRunCard");
    FOR_EACH (line, lines) {
        const char *end = *line + strcspn(*line, "!");
        const char *sign = memchr(*line, '=', (size_t)(end - *line));
        if (!sign)
            continue;
        const char *name = trimmed(arena, sign + 1, end), *value = trimmed(arena, *line, sign);
        double number;
        if (is_word(name, "me_frame"))
            banner->frame_legs = read_frame(arena, value);
        else if (is_word(name, "event_norm"))
            banner->weights_are_not_averaged =
                strcasestr(value, "sum") || strcasestr(value, "unit");
        else if (starts_with(name, "polbeam") && decimal_read_all(value, &number) && number != 0)
            APPEND(
                arena, banner->ignored,
                arena_format(arena, "%s = %s: sums over helicities are unpolarised", name, value));
    }
}

static void read_madspin_card(Arena *arena, const char *header, Banner *banner) {
    StringArray lines = card_lines(arena, header, "madspin");
    banner->has_madspin = lines.count > 0;
    FOR_EACH (line, lines)
        if (starts_with(*line, "decay "))
            APPEND(arena, banner->decayed,
                   trimmed(arena, *line + strlen("decay"), *line + strcspn(*line, ">{")));
}

Banner banner_parse(Arena *arena, const char *header) {
    Banner banner = read_process_card(arena, header);
    read_run_card(arena, header, &banner);
    read_madspin_card(arena, header, &banner);
    banner.card = element_text(arena, header, "slha");
    if (banner.card && !*skip_blanks(banner.card))
        banner.card = NULL;
    banner.is_nlo |= !banner.process && strstr(header, "POWHEG");
    return banner;
}
