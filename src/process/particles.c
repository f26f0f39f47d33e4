#include "process/particles.h"

#include "process/spelling.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LABELS = 200, MAX_ALTERNATIVES = 256, BOTTOM = 5, PHOTON = 22 };

static bool contains(IntArray set, int particle) {
    FOR_EACH (member, set)
        if (*member == particle)
            return true;
    return false;
}

static void add_to_set(Arena *arena, IntArray *set, int particle) {
    if (!contains(*set, particle))
        APPEND(arena, *set, particle);
}

static Alternatives only(Arena *arena, IntArray set) {
    return (Alternatives){COPY(arena, &set, 1), 1, 1};
}

/* By MadGraph's name or else the model's own, and in any letter case if there is no exact match. */
static int find_particle(const Model *model, const char *word) {
    for (int pass = 0; pass < 4; pass++) {
        for (size_t i = 0; i < model->particles.count; i++) {
            const Particle *particle = &model->particles.items[i];
            const char *name = pass % 2 ? particle->own_name : particle->name;
            if ((pass < 2 ? strcmp(word, name) : strcasecmp(word, name)) == 0)
                return (int)i;
        }
    }
    int pdg;
    return parse_integer(word, &pdg) ? model_find_pdg(model, pdg) : -1;
}

static Label *find_label(const Vocabulary *vocabulary, const char *word) {
    FOR_EACH (label, vocabulary->labels)
        if (strcasecmp(word, label->name) == 0)
            return label;
    return NULL;
}

/* The label exists only if the model has all of these particles, and none of its name. */
static void add_default(Vocabulary *vocabulary, Arena *arena, const char *name, const int *pdgs) {
    IntArray set = {0};
    for (; *pdgs; pdgs++)
        APPEND(arena, set, model_find_pdg(vocabulary->model, *pdgs));
    if (!contains(set, -1) && find_particle(vocabulary->model, name) < 0)
        APPEND(arena, vocabulary->labels, (Label){name, only(arena, set)});
}

Vocabulary vocabulary_create(Arena *arena, const Model *model) {
    Vocabulary vocabulary = {.model = model};
    int partons[13] = {21, 2, 4, 1, 3, -2, -4, -1, -3}, count = 9;
    const int bottom = model_find_pdg(model, BOTTOM);
    if (bottom >= 0 && model->particles.items[bottom].mass == NO_PARAMETER) {
        partons[count++] = BOTTOM;
        partons[count++] = -BOTTOM;
    }
    FOR_EACH (order, model->orders)
        if (order->has_loops && strcmp(order->name, "QED") == 0)
            partons[count] = PHOTON;
    add_default(&vocabulary, arena, "p", partons);
    add_default(&vocabulary, arena, "j", partons);
    add_default(&vocabulary, arena, "l+", (int[]){-11, -13, 0});
    add_default(&vocabulary, arena, "l-", (int[]){11, 13, 0});
    add_default(&vocabulary, arena, "vl", (int[]){12, 14, 16, 0});
    add_default(&vocabulary, arena, "vl~", (int[]){-12, -14, -16, 0});

    int *all = NEW(arena, int, model->particles.count + 1);
    for (size_t i = 0; i < model->particles.count; i++)
        all[i] = model->particles.items[i].pdg;
    add_default(&vocabulary, arena, "all", all);
    return vocabulary;
}

Alternatives vocabulary_find(const Vocabulary *vocabulary, Arena *arena, const char *word) {
    const Label *label = find_label(vocabulary, word);
    if (label)
        return label->meaning;
    int particle = find_particle(vocabulary->model, word);
    return particle < 0 ? (Alternatives){0}
                        : only(arena, (IntArray){COPY(arena, &particle, 1), 1, 1});
}

void vocabulary_fail_unknown(const Vocabulary *vocabulary, const WordScanner *scanner,
                             const char *word) {
    const Model *model = vocabulary->model;
    int pdg;
    if (parse_integer(word, &pdg))
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "the model %s has no particle with PDG code %d", model->name, pdg);
    if (ends_with(word, "-") && scanner->next[0] == '>' && scanner->next[-1] == '-')
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "unknown particle '%.40s' in the model %s; write the arrow as '>', not '->'",
                     word, model->name);
    fail_in_line(scanner->line, AMPLANE_ERROR_INPUT, "unknown particle '%.40s' in the model %s%s",
                 word, model->name, spelling_advice(vocabulary, scanner->arena, word));
}

static void add_alternative(const WordScanner *scanner, Alternatives *alternatives, IntArray set) {
    if (alternatives->count == MAX_ALTERNATIVES)
        fail_in_line(scanner->line, AMPLANE_ERROR_LIMIT,
                     "'|' gives more than the limit of %d alternatives", MAX_ALTERNATIVES);
    APPEND(scanner->arena, *alternatives, set);
}

/* Every union of one set of each. */
static Alternatives combine(const WordScanner *scanner, Alternatives first, Alternatives second) {
    Alternatives result = {0};
    FOR_EACH (a, first) {
        FOR_EACH (b, second) {
            IntArray set = {COPY(scanner->arena, a->items, a->count), a->count, a->count};
            FOR_EACH (particle, *b)
                add_to_set(scanner->arena, &set, *particle);
            add_alternative(scanner, &result, set);
        }
    }
    return result;
}

Alternatives vocabulary_read_alternatives(const Vocabulary *vocabulary, WordScanner *scanner,
                                          AtConstraint *stop) {
    Alternatives result = {0};
    do {
        Alternatives part = {0};
        for (const char *word;
             !(stop && stop(vocabulary, *scanner)) && (word = scanner_word(scanner));) {
            const Alternatives meaning = vocabulary_find(vocabulary, scanner->arena, word);
            if (!meaning.count)
                vocabulary_fail_unknown(vocabulary, scanner, word);
            part = part.count ? combine(scanner, part, meaning) : meaning;
        }
        if (!part.count)
            scanner_fail_expecting(scanner, "a particle");
        FOR_EACH (set, part)
            add_alternative(scanner, &result, *set);
    } while (scanner_accept(scanner, "|"));
    return result;
}

IntArray vocabulary_read_set(const Vocabulary *vocabulary, WordScanner *scanner,
                             AtConstraint *stop) {
    const Alternatives alternatives = vocabulary_read_alternatives(vocabulary, scanner, stop);
    if (alternatives.count > 1)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "'|', and labels made with it, can only stand between two '>'");
    return alternatives.items[0];
}

static Alternatives without(const WordScanner *scanner, Alternatives alternatives,
                            IntArray removed) {
    Alternatives result = {0};
    FOR_EACH (set, alternatives) {
        IntArray rest = {0};
        FOR_EACH (particle, *set)
            if (!contains(removed, *particle))
                APPEND(scanner->arena, rest, *particle);
        if (rest.count)
            APPEND(scanner->arena, result, rest);
    }
    if (!result.count)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT, "the label is left with no particle");
    return result;
}

void vocabulary_define(Vocabulary *vocabulary, WordScanner *scanner) {
    Label label = {.name = scanner_word(scanner)};
    if (!label.name)
        scanner_fail_expecting(scanner, "a label");
    if (find_particle(vocabulary->model, label.name) >= 0)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "'%s' is a particle, so it cannot be a label", label.name);
    scanner_accept(scanner, "=");
    label.meaning = vocabulary_read_alternatives(vocabulary, scanner, NULL);
    if (scanner_accept(scanner, "/"))
        label.meaning =
            without(scanner, label.meaning, vocabulary_read_set(vocabulary, scanner, NULL));
    if (*scanner->next)
        scanner_fail_expecting(scanner, "a particle");

    Label *old = find_label(vocabulary, label.name);
    if (old)
        *old = label;
    else if (vocabulary->labels.count < MAX_LABELS)
        APPEND(scanner->arena, vocabulary->labels, label);
    else
        fail_in_line(scanner->line, AMPLANE_ERROR_LIMIT, "more than the limit of %d labels",
                     MAX_LABELS);
}
