#include "process/syntax.h"

#include "process/constraint.h"
#include "text/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DECAYS = 64 };

typedef struct {
    const Vocabulary *vocabulary;
    WordScanner *scanner;
    ProcessLine *line;
    bool core_has_label;
    int decay_count;
} ProcessParser;

/* A spin above 2 is refused later, by name. */
static unsigned helicities_of(int spin, bool is_massive) {
    const int highest = spin > SPIN_TWO ? 1 : highest_helicity(spin);
    unsigned helicities = helicity_bit(-highest) | helicity_bit(highest);
    for (int h = -highest; is_massive && h < highest; h += 1 + is_fermionic(spin))
        helicities |= helicity_bit(h);
    return helicities;
}

unsigned all_helicities(const Particle *particle) {
    return helicities_of(particle->spin, particle->mass != NO_PARAMETER);
}

unsigned all_resonant_helicities(const Particle *particle) {
    return particle->spin == 3 ? helicities_of(3, true) | HELICITY_AUXILIARY
                               : all_helicities(particle);
}

static void warn(const ProcessParser *parser, const char *text) {
    Arena *arena = parser->scanner->arena;
    APPEND(arena, parser->line->warnings,
           arena_format(arena, "process \"%.300s\": %s", parser->scanner->line, text));
}

/* --- Coupling orders --- */

/* Of two bounds of one kind on one order, MadGraph takes the first. */
static void add_constraint(const ProcessParser *parser, Constraints *constraints) {
    WordScanner *scanner = parser->scanner;
    const char *start = scanner->next;
    const Constraint constraint = constraint_parse(parser->vocabulary->model, scanner);
    FOR_EACH (earlier, *constraints) {
        if (earlier->order != constraint.order || earlier->squared != constraint.squared ||
            earlier->comparison != constraint.comparison)
            continue;
        if (earlier->value != constraint.value)
            warn(parser, arena_format(scanner->arena,
                                      "as in MadGraph, '%s' has no effect: the first value counts",
                                      trimmed(scanner->arena, start, scanner->next)));
        return;
    }
    APPEND(scanner->arena, *constraints, constraint);
}

static void refuse_squared(const ProcessParser *parser, Constraints constraints) {
    FOR_EACH (constraint, constraints)
        if (constraint->squared)
            fail_in_line(
                parser->scanner->line, AMPLANE_ERROR_UNSUPPORTED,
                "in a decay chain, squared orders can only be given with the core process");
}

/* --- Legs --- */

static unsigned parse_helicities(const WordScanner *scanner, const char *text, int spin) {
    unsigned helicities = 0;
    for (const char *c = text; *c; c++) {
        const int letter = toupper((unsigned char)*c);
        if (letter == ',' || letter == ' ')
            continue;
        const bool is_signed = (letter == '+' || letter == '-') && c[1] >= '1' && c[1] <= '9';
        const int size = is_signed ? *++c - '0' : isdigit(letter) ? letter - '0' : 1;
        const unsigned state = letter == 'L' || letter == '-' ? helicity_bit(-size)
                               : letter == 'R' || letter == '+' || isdigit(letter)
                                   ? helicity_bit(size)
                               : spin != 3     ? 0
                               : letter == 'T' ? HELICITY_TRANSVERSE
                               : letter == 'A' ? HELICITY_AUXILIARY
                                               : 0;
        if (!(state & (helicities_of(spin, true) | HELICITY_AUXILIARY)) || spin == 1) {
            helicities = 0;
            break;
        }
        helicities |= state;
    }
    if (!helicities)
        fail_in_line(
            scanner->line, AMPLANE_ERROR_INPUT,
            "{%.20s} is no polarisation of this particle: a fermion takes L or R, a vector "
            "also T, 0 or A, spin 3/2 takes -3, -1, +1 or +3, spin 2 from -2 to +2, and a scalar "
            "none",
            text);
    return helicities;
}

/* Drops the particles that have none of the states, as a photon under {0}. */
static void polarise(const ProcessParser *parser, Slot *slot, const char *word, const char *text) {
    const Particle *particles = parser->vocabulary->model->particles.items;
    const WordScanner *scanner = parser->scanner;
    const int spin = particles[slot->particles.items[0]].spin;
    slot->helicities = parse_helicities(scanner, text, spin);
    IntArray kept = {0};
    FOR_EACH (particle, slot->particles) {
        if (particles[*particle].spin != spin)
            fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                         "'%s' cannot be polarised: its particles differ in spin", word);
        if (particles[*particle].mass != NO_PARAMETER ||
            slot->helicities & helicities_of(spin, false))
            APPEND(scanner->arena, kept, *particle);
    }
    if (!kept.count)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "'%s' is massless, so it has no polarisation {%.20s}", word, text);
    slot->particles = kept;
}

/* `2j` is `j j`. */
static void parse_leg(const ProcessParser *parser, Pattern *pattern, const char *word) {
    WordScanner *scanner = parser->scanner;
    Alternatives meaning = vocabulary_find(parser->vocabulary, scanner->arena, word);
    int copies = 1;
    if (!meaning.count && word[0] >= '1' && word[0] <= '9' && isalpha((unsigned char)word[1])) {
        copies = word[0] - '0';
        meaning = vocabulary_find(parser->vocabulary, scanner->arena, word + 1);
    }
    if (!meaning.count)
        vocabulary_fail_unknown(parser->vocabulary, scanner, word);
    if (meaning.count > 1)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "the label '%s' is made with '|', so it can only stand between two '>'", word);
    Slot slot = {.particles = meaning.items[0]};
    const char *polarisation = scanner_braces(scanner);
    if (polarisation)
        polarise(parser, &slot, word, polarisation);
    for (; copies > 0; copies--)
        APPEND(scanner->arena, pattern->slots, slot);
    if (pattern->slots.count > MAX_LEGS)
        fail_in_line(scanner->line, AMPLANE_ERROR_LIMIT, "more than the limit of %d legs",
                     MAX_LEGS);
}

static void parse_legs(const ProcessParser *parser, Pattern *pattern) {
    const size_t count = pattern->slots.count;
    for (const char *word; !constraint_is_next(parser->vocabulary, *parser->scanner) &&
                           (word = scanner_word(parser->scanner));)
        parse_leg(parser, pattern, word);
    if (*parser->scanner->next == '!')
        fail_in_line(parser->scanner->line, AMPLANE_ERROR_UNSUPPORTED,
                     "tagged particles (!a!) are not supported");
    if (pattern->slots.count == count)
        scanner_fail_expecting(parser->scanner, "a particle");
}

/* --- Reactions --- */

static bool at_required_particles(const ProcessParser *parser) {
    WordScanner ahead = *parser->scanner;
    while (!constraint_is_next(parser->vocabulary, ahead) &&
           (scanner_word(&ahead) || scanner_accept(&ahead, "|"))) {
    }
    return *ahead.next == '>';
}

static void parse_exclusion(const ProcessParser *parser, IntArray *excluded) {
    const IntArray set =
        vocabulary_read_set(parser->vocabulary, parser->scanner, constraint_is_next);
    FOR_EACH (particle, set)
        APPEND(parser->scanner->arena, *excluded, *particle);
}

/* The core's number comes before any that is written later. */
static void parse_label(ProcessParser *parser) {
    const WordScanner before = *parser->scanner;
    int label;
    if (!parse_integer(scanner_word(parser->scanner), &label) || label < 0)
        scanner_fail_expecting(&before, "a process number after '@'");
    if (!parser->core_has_label)
        parser->line->label = label;
    parser->core_has_label |= parser->decay_count == 0;
}

/* Whether a chain ends here, with `@N` and perhaps orders, which then bound all of it. */
static bool at_end_of_chain(const ProcessParser *parser) {
    WordScanner ahead = *parser->scanner;
    if (!parser->decay_count || !scanner_accept(&ahead, "@") || !scanner_word(&ahead))
        return false;
    while (constraint_is_next(parser->vocabulary, ahead))
        constraint_parse(parser->vocabulary->model, &ahead);
    return !*ahead.next;
}

static void parse_options(ProcessParser *parser, Selection *selection) {
    WordScanner *scanner = parser->scanner;
    for (;;) {
        if (constraint_is_next(parser->vocabulary, *scanner)) {
            add_constraint(parser, &selection->constraints);
        } else if (scanner_accept(scanner, "/")) {
            parse_exclusion(parser, &selection->forbidden);
        } else if (scanner_accept(scanner, "$")) {
            parse_exclusion(parser, scanner_accept(scanner, "$") ? &selection->forbidden_s_channel
                                                                 : &selection->forbidden_on_shell);
        } else if (!at_end_of_chain(parser) && scanner_accept(scanner, "@")) {
            parse_label(parser);
        } else if (*scanner->next == '[') {
            fail_in_line(scanner->line, AMPLANE_ERROR_UNSUPPORTED,
                         "'%.*s]' asks for loop corrections, which are not supported: Amplane is "
                         "tree-level",
                         (int)strcspn(scanner->next, "]"), scanner->next);
        } else {
            return;
        }
    }
}

static Pattern *parse_reaction(ProcessParser *parser, bool is_decay) {
    WordScanner *scanner = parser->scanner;
    Pattern *pattern = NEW(scanner->arena, Pattern, 1);
    parse_legs(parser, pattern);
    pattern->initial_count = pattern->slots.count;
    if (!scanner_accept(scanner, ">"))
        scanner_fail_expecting(scanner, "'>'");
    if (pattern->initial_count > (is_decay ? 1 : 2))
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT, "%s, not %zu",
                     is_decay ? "a decay has one initial particle"
                              : "a process has one or two initial particles",
                     pattern->initial_count);
    if (is_decay && pattern->slots.items[0].helicities)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "a resonance is polarised where it is produced, not in its decay: write "
                     "\"u u~ > z{0} h, z > e+ e-\"");
    if (at_required_particles(parser)) {
        const Alternatives required =
            vocabulary_read_alternatives(parser->vocabulary, scanner, NULL);
        FOR_EACH (set, required)
            APPEND(scanner->arena, pattern->selection.required_s_channel, *set);
        scanner_accept(scanner, ">");
    }
    parse_legs(parser, pattern);
    parse_options(parser, &pattern->selection);
    if (pattern->slots.count < 3)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "a decay needs at least two final particles");
    return pattern;
}

static Pattern *parse_chain(ProcessParser *parser, bool is_decay);

/* Options after the parenthesis belong to a single decay. MadGraph drops those after a chain. */
static Pattern *parse_parenthesis(ProcessParser *parser) {
    WordScanner *scanner = parser->scanner;
    Pattern *pattern = parse_chain(parser, true);
    if (!scanner_accept(scanner, ")"))
        scanner_fail_expecting(scanner, "',' or ')'");
    const char *start = scanner->next;
    Selection dropped = {0};
    parse_options(parser, pattern->decays.count ? &dropped : &pattern->selection);
    if (dropped.constraints.count || dropped.forbidden.count || dropped.forbidden_s_channel.count ||
        dropped.forbidden_on_shell.count)
        warn(parser, arena_format(scanner->arena,
                                  "as in MadGraph, '%.100s' has no effect after a chain of decays: "
                                  "write it with the reaction that it is meant for",
                                  trimmed(scanner->arena, start, scanner->next)));
    return pattern;
}

static Pattern *parse_chain(ProcessParser *parser, bool is_decay) {
    WordScanner *scanner = parser->scanner;
    Pattern *pattern = parse_reaction(parser, is_decay);
    while (scanner_accept(scanner, ",") && *scanner->next) {
        if (++parser->decay_count > MAX_DECAYS)
            fail_in_line(scanner->line, AMPLANE_ERROR_LIMIT, "more than the limit of %d decays",
                         MAX_DECAYS);
        const Pattern *decay =
            scanner_accept(scanner, "(") ? parse_parenthesis(parser) : parse_reaction(parser, true);
        refuse_squared(parser, decay->selection.constraints);
        APPEND(scanner->arena, pattern->decays, decay);
    }
    return pattern;
}

const Pattern *syntax_parse(const Vocabulary *vocabulary, WordScanner *scanner, ProcessLine *line) {
    ProcessParser parser = {.vocabulary = vocabulary, .scanner = scanner, .line = line};
    Pattern *pattern = parse_chain(&parser, false);
    if (scanner_accept(scanner, "@")) {
        parse_label(&parser);
        while (constraint_is_next(vocabulary, *scanner))
            add_constraint(&parser, &pattern->chain_constraints);
        refuse_squared(&parser, pattern->chain_constraints);
    }
    if (*scanner->next)
        scanner_fail_expecting(scanner, "the end of the process");
    return pattern;
}
