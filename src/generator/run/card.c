#include "generator/run/card.h"

#include "generator/run/cuts.h"
#include "generator/run/entries.h"
#include "generator/run/systematics.h"
#include "text/lines.h"

#include <amplane/generate.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_CARD_BYTES = 1 << 20, MAX_WARNINGS = 20 };

typedef enum { FROM_DEFAULT, FROM_CARD, FROM_SETTING } Origin;

/* An entry's last value. Only that one is read, so a setting can fill in a placeholder. */
typedef struct {
    const char *text; /* null for the entry's fallback */
    const char *name; /* as the user knows it */
    Origin origin;
    size_t line;
} ChosenValue;

typedef struct {
    Arena *arena;
    const char *path;
    Outlines outlines;
    StringArray *warnings;
    int warning_count;
    ChosenValue *choices; /* [run_entry_count] */
} RunReader;

static ChosenValue *choice_of(const RunReader *reader, const char *name) {
    return &reader->choices[find_run_entry(name) - run_entries];
}

static void warn_at(RunReader *reader, size_t line, const char *text) {
    Arena *arena = reader->arena;
    if (line)
        text = arena_format(arena, "%s:%zu: %s", reader->path, line, text);
    if (reader->warning_count++ < MAX_WARNINGS)
        APPEND(arena, *reader->warnings, text);
}

/* The name must be known. */
static void choose(RunReader *reader, ChosenValue choice) {
    if (is_word(choice.text, "auto"))
        choice.text = NULL;
    const Shorthand *shorthand = find_shorthand(choice.name);
    if (!shorthand) {
        *choice_of(reader, choice.name) = choice;
        return;
    }
    Arena *arena = reader->arena;
    StringArray steps = split_words(arena, shorthand->steps);
    FOR_EACH (step, steps) {
        const char *sign = strchr(*step, '=');
        ChosenValue *part = choice_of(reader, trimmed(arena, *step, sign));
        *part = choice;
        if (choice.text)
            part->text =
                sign[1] == '%' ? arena_format(arena, "%s%s", choice.text, sign + 2) : sign + 1;
    }
}

static void choose_default(RunReader *reader, const char *name, int beam, const char *text) {
    if (beam)
        name = arena_format(reader->arena, "%s%d", name, beam);
    choice_of(reader, name)->text = text;
}

/* The beams that MadGraph's `output` chooses. Returns the heaviest flavour of quark in them. */
static int choose_default_beams(RunReader *reader) {
    bool has_partons[2] = {false, false};
    int neutrino[2] = {0, 0}, flavours = 4;
    FOR_EACH (outline, reader->outlines)
        for (int beam = 0; beam < 2; beam++) {
            int pdg = outline->subprocess.pdg[beam], code = abs(pdg);
            has_partons[beam] |= code <= 5 || code == 21 || code == 22;
            neutrino[beam] = code == 12 || code == 14 || code == 16 ? pdg : neutrino[beam];
            flavours = code <= 6 && code > flavours ? code : flavours;
        }
    for (int beam = 0; beam < 2; beam++) {
        if (has_partons[beam] && !neutrino[beam])
            continue;
        choose_default(reader, "lpp", beam + 1, "0");
        choose_default(reader, "ebeam", beam + 1,
                       neutrino[beam] || has_partons[!beam] ? "1000" : "500");
        if (neutrino[beam])
            choose_default(reader, "polbeam", beam + 1, neutrino[beam] > 0 ? "-100" : "100");
    }
    return flavours;
}

/* Whether the second has the legs of the first, and quarks or gluons besides. */
static bool adds_jets(const amplane_subprocess *fewer, const amplane_subprocess *more) {
    unsigned unmatched = (1u << more->legs) - 1;
    for (int leg = 0; leg < fewer->legs; leg++)
        for (int other = 0; other < more->legs; other++)
            if (unmatched >> other & 1 && more->pdg[other] == fewer->pdg[leg]) {
                unmatched ^= 1u << other;
                break;
            }
    for (int leg = 0; leg < more->legs; leg++)
        if (unmatched >> leg & 1 && abs(more->pdg[leg]) > 5 && more->pdg[leg] != 21)
            return false;
    return more->legs > fewer->legs;
}

/* Lines that differ by jets would count the shower's twice. */
static bool wants_matching(Outlines outlines) {
    const amplane_subprocess *shortest = &outlines.items->subprocess;
    FOR_EACH (outline, outlines)
        shortest = outline->subprocess.legs < shortest->legs ? &outline->subprocess : shortest;
    FOR_EACH (outline, outlines)
        if (adds_jets(shortest, &outline->subprocess))
            return true;
    return false;
}

static void choose_defaults(RunReader *reader) {
    choose_default(reader, "event_norm", 0, "average");
    FOR_EACH (outline, reader->outlines)
        if (outline->subprocess.is_interference)
            choose_default(reader, "dynamical_scale_choice", 0, "3");
    if (reader->outlines.items->subprocess.initial_legs == 2) {
        int flavours = choose_default_beams(reader);
        choose_default(reader, "maxjetflavor", 0, arena_format(reader->arena, "%d", flavours));
        if (wants_matching(reader->outlines)) {
            choose_default(reader, "ickkw", 0, "1");
            choose_default(reader, "xqcut", 0, "30");
        }
        return;
    }
    for (size_t k = 0; k < run_entry_count; k++)
        if (run_entries[k].type == VALUE_MIN || run_entries[k].type == VALUE_MAX)
            reader->choices[k].text = run_entries[k].type == VALUE_MIN ? "0" : "-1";
}

/* Returns whether the line holds an entry. */
static bool read_line(RunReader *reader, const char *start, const char *end, size_t line) {
    Arena *arena = reader->arena;
    const char *sign = memrchr(start, '=', (size_t)(end - start));
    if (!sign) {
        StringArray words = split_words(arena, trimmed(arena, start, end));
        if (words.count == 2 &&
            (amplane_is_run_setting(words.items[0]) || amplane_is_run_setting(words.items[1])))
            warn_at(reader, line, "this line is ignored: an entry reads VALUE = NAME");
        return false;
    }
    const char *text = trimmed(arena, start, sign), *name = trimmed(arena, sign + 1, end);
    if (!amplane_is_run_setting(name) && amplane_is_run_setting(text)) {
        const char *swapped = name;
        name = text;
        text = swapped;
    }
    if (amplane_is_run_setting(name)) {
        choose(reader, (ChosenValue){text, name, FROM_CARD, line});
        return true;
    }
    if (is_word(name, "req_acc") || is_word(name, "parton_shower"))
        fail_at(place_in(reader->path, line), AMPLANE_ERROR_UNSUPPORTED,
                "%s belongs to a card for next-to-leading order; only leading order is supported",
                name);
    if (*name && reader->warning_count < MAX_WARNINGS)
        warn_at(reader, line,
                arena_format(arena, "'%.60s' is no entry of the run card and is ignored%s", name,
                             nearest_run_entry(arena, name)));
    return false;
}

static void read_lines(RunReader *reader, const char *text) {
    bool has_entries = false;
    for (size_t line = 1; *text; line++, text = strchr(text, '\n') + 1)
        has_entries |= read_line(reader, text, text + strcspn(text, "#!\n"), line);
    if (!has_entries)
        fail(AMPLANE_ERROR_INPUT, "%s is no run card: it has no entry such as '10000 = nevents'",
             reader->path);
}

static void read_setting(RunReader *reader, const char *setting) {
    Arena *arena = reader->arena;
    const char *sign = strchr(setting, '=');
    if (!sign)
        fail(AMPLANE_ERROR_INPUT, "the setting '%.60s' must read NAME=VALUE", setting);
    const char *name = trimmed(arena, setting, sign);
    if (!amplane_is_run_setting(name))
        fail(AMPLANE_ERROR_INPUT, "'%.60s' is no entry of the run card%s", name,
             nearest_run_entry(arena, name));
    choose(reader,
           (ChosenValue){trimmed(arena, sign + 1, strchr(sign, '\0')), name, FROM_SETTING, 0});
}

static _Noreturn void refuse(const RunReader *reader, const RunEntry *entry, amplane_status status,
                             const char *verdict, const char *reason) {
    const ChosenValue *choice = &reader->choices[entry - run_entries];
    const char *note =
        choice->origin != FROM_DEFAULT ? ""
        : reader->path
            ? arena_format(reader->arena, ", the default where %s has none,", reader->path)
            : ", the default,";
    fail_at(place_in(choice->line ? reader->path : NULL, choice->line), status,
            "%s = %.80s%s %s: %s", choice->name ? choice->name : entry->name,
            choice->text ? choice->text : entry->fallback, note, verdict, reason);
}

/* Scripts fill in such as $PDF, @@energy@@, %(seed)s, {{ events }} and NEVENTS. */
static bool is_placeholder(const char *text) {
    for (const char *rest = text; *rest; rest++)
        if (strspn(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") >= 4)
            return true;
    return strpbrk(text, "$@<") || strstr(text, "%(") || strstr(text, "{{");
}

static RunCard *read_values(const RunReader *reader) {
    Arena *arena = reader->arena;
    RunCard *card = NEW(arena, RunCard, 1);
    card->ht[0].max = -1;
    for (size_t k = 0; k < run_entry_count; k++) {
        const RunEntry *entry = &run_entries[k];
        const char *text = reader->choices[k].text ? reader->choices[k].text : entry->fallback;
        const char *wanted = value_read(arena, entry->type, text, (char *)card + entry->offset);
        if (!wanted)
            continue;

        refuse(reader, entry, AMPLANE_ERROR_INPUT,
               is_placeholder(text) ? "is a placeholder" : "is wrong",
               arena_format(arena, "it must be %s", wanted));
    }
    return card;
}

static void replace(RunReader *reader, const char *name, double *value, double wanted,
                    const char *reason) {
    const ChosenValue *choice = choice_of(reader, name);
    if (*value > wanted &&
        (choice->origin == FROM_SETTING || *value > strtod(find_run_entry(name)->fallback, NULL)))
        warn_at(reader, choice->line,
                arena_format(reader->arena, "%s becomes %g, as in MadGraph, since %s", name, wanted,
                             reason));
    *value = wanted;
}

/* xqcut takes the place of the cuts that would leave a gap between the jets and the shower. */
static void settle_matching(RunReader *reader, RunCard *card) {
    if (card->ickkw && card->use_syst && card->alpsfact != 1)
        warn_at(reader, choice_of(reader, "alpsfact")->line,
                "alpsfact becomes 1, as in MadGraph, since use_syst is true");
    if (card->use_syst)
        card->alpsfact = 1;
    if (card->xqcut <= 0)
        return;
    const char *names[] = {"ptj", "mmjj"}, *reason = "xqcut is set";
    double *cuts[] = {&card->pt[CLASS_JET].min, &card->mm[CLASS_JET].min};
    for (size_t k = 0; k < COUNT_OF(cuts); k++)
        if (card->auto_ptj_mjj ? *cuts[k] >= 0 : *cuts[k] > card->xqcut)
            replace(reader, names[k], cuts[k], card->auto_ptj_mjj ? card->xqcut : 0, reason);
    replace(reader, "drjj", &card->dr[CLASS_JET][CLASS_JET].min, 0, reason);
    replace(reader, "drjl", &card->dr[CLASS_JET][CLASS_LEPTON].min, 0, reason);
}

/* What MadGraph changes before MadEvent sees the card, and what a decay has in place of beams. */
static void settle(RunReader *reader, RunCard *card) {
    const amplane_subprocess *first = &reader->outlines.items->subprocess;
    if (first->initial_legs == 1) {
        card->lpp[0] = card->lpp[1] = 0;
        card->ebeam[0] = card->ebeam[1] = fabs(first->masses[0]) / 2;
        card->ickkw = 0;
        card->xqcut = 0;
    }
    settle_matching(reader, card);
    if (card->ptgmin > 0)
        card->pt[CLASS_PHOTON].min = card->dr[CLASS_JET][CLASS_PHOTON].min = 0;
    if (card->gridrun)
        card->iseed = card->gseed;
    card->gridrun = false;

    /* Whoever sets lhaid alone wants that set. */
    if (choice_of(reader, "lhaid")->origin == FROM_SETTING &&
        choice_of(reader, "pdlabel1")->origin != FROM_SETTING &&
        choice_of(reader, "pdlabel2")->origin != FROM_SETTING)
        card->beam_pdlabel[0] = card->beam_pdlabel[1] = "lhapdf";
    card->pdlabel = "none";
    if (card->lpp[0] || card->lpp[1])
        card->pdlabel = text_lower(reader->arena, card->beam_pdlabel[!card->lpp[0]]);
}

/* The first of these entries that a setting gave; or null. */
static const char *set_entry(const RunReader *reader, const char *names) {
    StringArray list = split_words(reader->arena, names);
    FOR_EACH (name, list)
        if (choice_of(reader, *name)->origin == FROM_SETTING)
            return *name;
    return NULL;
}

#define SYSCALC_ENTRIES "sys_scalefact sys_alpsfact sys_pdf"

/* It is on where MadGraph would vary a card's events, and for whoever sets what to vary. */
static void settle_use_syst(const RunReader *reader, RunCard *card) {
    bool has_pdfs =
        reader->outlines.items->subprocess.initial_legs == 2 && (card->lpp[0] || card->lpp[1]);
    const Origin origin = choice_of(reader, "use_syst")->origin;
    if (origin == FROM_DEFAULT)
        card->use_syst = reader->path && has_pdfs;
    if (origin != FROM_SETTING && set_entry(reader, "systematics_arguments " SYSCALC_ENTRIES))
        card->use_syst = true;
}

typedef struct {
    Arena *arena;
    RunCard *card;
    bool is_syscalc;
} VariationReading;

static void read_variations(void *context) {
    VariationReading *reading = context;
    RunCard *card = reading->card;
    const char *arguments = reading->is_syscalc
                                ? systematics_of_syscalc(reading->arena, card->sys_scalefact,
                                                         card->sys_alpsfact, card->sys_pdf)
                                : card->systematics_arguments;
    card->systematics_arguments = systematics_read(reading->arena, arguments).text;
}

/* Leaves all that is asked for in systematics_arguments. */
static void settle_variations(const RunReader *reader, RunCard *card) {
    if (!card->use_syst || is_word(card->systematics_program, "none"))
        return;
    const char *arguments = card->systematics_arguments;
    bool is_syscalc =
        !set_entry(reader, "systematics_arguments") &&
        (is_word(card->systematics_program, "syscalc") || set_entry(reader, SYSCALC_ENTRIES) ||
         !arguments[strspn(arguments, "[]'\" ")]);
    if (!reader->path && card->ickkw && !choice_of(reader, "systematics_arguments")->text)
        card->systematics_arguments = arena_format(reader->arena, "%s --alps=0.5,1,2", arguments);
    card->systematics_program = "systematics";
    amplane_error error;
    amplane_status status =
        attempt(read_variations, &(VariationReading){reader->arena, card, is_syscalc}, &error);
    if (status != AMPLANE_OK && is_syscalc)
        fail_at(place_in(reader->path, 0), status, "sys_scalefact, sys_alpsfact or sys_pdf: %s",
                error.message);
    if (status != AMPLANE_OK)
        refuse(reader, find_run_entry("systematics_arguments"), status,
               status == AMPLANE_ERROR_INPUT ? "is wrong" : "is not supported", error.message);
}

static void hear_objections(const RunReader *reader, const RunCard *card) {
    for (const RunEntry *entry = run_entries; entry < run_entries + run_entry_count; entry++) {
        if (!entry->objector)
            continue;
        Objection objection =
            entry->objector((Proposal){reader->arena, card, reader->outlines, entry->beam});
        if (objection.status)
            refuse(reader, entry, objection.status,
                   objection.status == AMPLANE_ERROR_INPUT ? "is wrong" : "is not supported",
                   objection.reason);
    }
    const double *unmet = NULL;
    FOR_EACH (outline, reader->outlines)
        if (!(unmet = unmet_cut(card, outline)))
            return;
    refuse(reader, find_run_entry(run_entry_name(card, unmet)), AMPLANE_ERROR_INPUT,
           "lets no event pass", "the process lacks the particles that it asks for");
}

static void warn_of_idle_entries(RunReader *reader, const RunCard *card) {
    const struct {
        const char *name, *flag;
        bool is_fixed;
    } scales[] = {{"scale", "fixed_ren_scale", card->fixed_ren_scale},
                  {"dsqrt_q2fact1", "fixed_fac_scale", card->fixed_fac_scale[0]},
                  {"dsqrt_q2fact2", "fixed_fac_scale", card->fixed_fac_scale[1]}};
    for (size_t k = 0; k < COUNT_OF(scales); k++)
        if (!scales[k].is_fixed && choice_of(reader, scales[k].name)->origin == FROM_SETTING)
            warn_at(reader, 0,
                    arena_format(reader->arena, "%s has no effect unless %s is true",
                                 scales[k].name, scales[k].flag));
}

RunCard *run_card_parse(Arena *arena, const char *path, const char *text,
                        const char *const *settings, Outlines outlines, StringArray *warnings) {
    RunReader reader = {arena,    path, outlines,
                        warnings, 0,    NEW(arena, ChosenValue, run_entry_count)};
    if (text)
        read_lines(&reader, text);
    else
        choose_defaults(&reader);
    for (; settings && *settings; settings++)
        read_setting(&reader, *settings);
    RunCard *card = read_values(&reader);
    settle_use_syst(&reader, card);
    settle(&reader, card);
    hear_objections(&reader, card);
    settle_variations(&reader, card);
    warn_of_idle_entries(&reader, card);

    /* The card that is written says what was done. */
    card->beam_pdlabel[0] = card->beam_pdlabel[1] = card->pdlabel;
    return card;
}

RunCard *run_card_read(Arena *arena, const char *path, const char *const *settings,
                       Outlines outlines, StringArray *warnings) {
    if (path && ends_with(path, ".toml"))
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "%s: MadGraph7's cards are not supported; give MadEvent's run_card.dat", path);
    return run_card_parse(arena, path, path ? text_read(arena, path, MAX_CARD_BYTES) : NULL,
                          settings, outlines, warnings);
}
