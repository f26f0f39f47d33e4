#include "lhe/banner.h"

#include "lhe/markup.h"
#include "text/decimal.h"

#include <stdlib.h>
#include <string.h>

static StringArray lines_of(Arena *arena, const char *header, const char *element) {
    return command_lines(arena, element_text(arena, header, element));
}

static IntArray read_frame(Arena *arena, const char *value) {
    IntArray legs = {0};
    for (char *end; *(value += strcspn(value, "0123456789")); value = end) {
        long leg = strtol(value, &end, 10);
        APPEND(arena, legs, leg < INT16_MAX ? (int)leg : INT16_MAX);
    }
    return legs;
}

static void read_run_setting(Arena *arena, Banner *banner, const char *name, const char *value) {
    double percent, number;
    const bool is_positive = decimal_read_all(value, &number) && number > 0;
    if (is_word(name, "me_frame"))
        banner->frame_legs = read_frame(arena, value);
    else if (is_word(name, "event_norm"))
        banner->weights_are_not_averaged = strcasestr(value, "sum") || strcasestr(value, "unit");
    else if (is_word(name, "bwcutoff") && is_positive)
        banner->bwcutoff = number;
    else if (is_word(name, "maxjetflavor") && is_positive)
        banner->maxjetflavor = number;
    else if (is_word(name, "mue_over_ref") && is_positive)
        banner->mue_over_ref = number;
    else if (is_word(name, "mue_ref_fixed") && is_positive)
        banner->mue_ref_fixed = number;
    else if (is_word(name, "fixed_extra_scale"))
        banner->fixed_extra_scale = strpbrk(value, "tT1") != NULL;
    else if (starts_with(name, "pdlabel"))
        banner->has_polarised_pdfs |= strcasestr(value, "eva") != NULL;
    else if ((is_word(name, "polbeam1") || is_word(name, "polbeam2")) &&
             decimal_read_all(value, &percent))
        banner->polarisations[is_word(name, "polbeam2")] = percent / 100;
}

/* MadEvent writes "VALUE = NAME ! comment", and MadGraph7 "NAME = VALUE". Returns whether there is
 * such a card. */
static bool read_run_card(Arena *arena, const char *header, bool is_madgraph7, Banner *banner) {
    StringArray lines = lines_of(arena, header, is_madgraph7 ? "MG7RunCard" : "MGRunCard");
    FOR_EACH (line, lines) {
        const char *end = *line + strcspn(*line, "!");
        const char *sign = memchr(*line, '=', (size_t)(end - *line));
        if (!sign)
            continue;
        const char *sides[] = {trimmed(arena, *line, sign), trimmed(arena, sign + 1, end)};
        read_run_setting(arena, banner, sides[!is_madgraph7], sides[is_madgraph7]);
    }
    return lines.count > 0;
}

/* MadGraph7 stays in the laboratory unless me_frame names legs. */
static void read_run_cards(Arena *arena, const char *header, Banner *banner) {
    bool is_madgraph7 = read_run_card(arena, header, true, banner);
    if (!is_madgraph7)
        read_run_card(arena, header, false, banner);
    IntArray *legs = &banner->frame_legs;
    banner->is_in_lab = is_madgraph7 && legs->count == 0;
    if (legs->count == 2 && legs->items[0] * legs->items[1] == 2)
        legs->count = 0;
    /* There the beam's polarisation is that of the lepton which radiates the boson. */
    if (banner->has_polarised_pdfs)
        banner->polarisations[0] = banner->polarisations[1] = 0;
}

static MadSpin read_madspin_card(Arena *arena, const char *header) {
    MadSpin madspin = {0};
    StringArray lines = lines_of(arena, header, "madspin");
    FOR_EACH (line, lines) {
        StringArray words = split_words(arena, *line);
        if (is_word(words.items[0], "define"))
            APPEND(arena, madspin.definitions, *line);
        else if (is_word(words.items[0], "decay"))
            APPEND(arena, madspin.decays,
                   trimmed(arena, *line + strlen("decay"), *line + strcspn(*line, "@")));
        else if (is_word(words.items[0], "set") && strcasestr(*line, "spinmode"))
            madspin.mode = strcasestr(*line, "none")      ? DECAYS_UNCORRELATED
                           : strcasestr(*line, "onshell") ? DECAYS_ON_SHELL
                                                          : DECAYS_CORRELATED;
    }
    return madspin;
}

Banner banner_parse(Arena *arena, const char *header) {
    Banner banner = {.commands = commands_read(arena, element_text(arena, header, "MG5ProcCard")),
                     .card = element_text(arena, header, "slha"),
                     .madspin = read_madspin_card(arena, header),
                     .bwcutoff = 15,
                     .maxjetflavor = 5,
                     .mue_over_ref = 1,
                     .mue_ref_fixed = 91.188};
    read_run_cards(arena, header, &banner);
    if (banner.card && !*skip_blanks(banner.card))
        banner.card = NULL;
    banner.has_no_tchannel_widths =
        element_text(arena, header, "Amplane") && !banner.commands.keeps_tchannel_widths;
    banner.is_nlo = banner.commands.lines.count == 0 && strstr(header, "POWHEG");
    FOR_EACH (line, banner.commands.lines)
        banner.is_nlo |= *line->corrections != '\0';
    return banner;
}

static const char *describe(Arena *arena, const Banner *banner) {
    const Commands *commands = &banner->commands;
    Text text = {0};
    text_format(arena, &text, "%s\n%s\n%s%d %d %d %d %g %g", commands->model ? commands->model : "",
                banner->card ? banner->card : "",
                commands->lines.count ? commands_process(arena, commands, false) : "",
                banner->is_nlo, banner->has_no_tchannel_widths, banner->is_in_lab,
                banner->madspin.mode, banner->polarisations[0], banner->polarisations[1]);
    text_format(arena, &text, " %d", commands->has_complex_masses);
    FOR_EACH (leg, banner->frame_legs)
        text_format(arena, &text, " %d", *leg);
    FOR_EACH (decay, banner->madspin.decays)
        text_format(arena, &text, "\n%s", *decay);
    return text.items;
}

bool banners_agree(Arena *arena, const Banner *a, const Banner *b) {
    return strcmp(describe(arena, a), describe(arena, b)) == 0;
}
