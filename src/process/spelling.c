#include "process/spelling.h"

#include "text/suggestion.h"
#include "text/text.h"

#include <string.h>

enum { LONGEST_WORD = 16 };

/* Names from textbooks and other programs. */
static const char *const synonyms[][2] = {
    {"down", "d"},  {"up", "u"},     {"strange", "s"},   {"charm", "c"},     {"bottom", "b"},
    {"top", "t"},   {"gluon", "g"},  {"photon", "a"},    {"gamma", "a"},     {"higgs", "h"},
    {"h0", "h"},    {"z0", "z"},     {"electron", "e-"}, {"positron", "e+"}, {"muon", "mu-"},
    {"tau", "ta-"}, {"tau-", "ta-"}, {"tau+", "ta+"},    {"nue", "ve"},      {"nu_e", "ve"},
    {"numu", "vm"}, {"nu_mu", "vm"}, {"vmu", "vm"},      {"nutau", "vt"},    {"nu_tau", "vt"},
    {"vtau", "vt"}, {"nu", "vl"},    {"nubar", "vl~"},   {"nu~", "vl~"},     {"proton", "p"},
    {"pbar", "p"},  {"p~", "p"},     {"jet", "j"},       {"q", "j"},         {"qbar", "j"},
    {"q~", "j"},
};

static bool is_known(const Vocabulary *vocabulary, Arena *arena, const char *word) {
    return vocabulary_find(vocabulary, arena, word).count > 0;
}

static const char *known_name(const Vocabulary *vocabulary, Arena *arena, const char *word) {
    if (is_known(vocabulary, arena, word))
        return word;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (is_word(word, synonyms[i][0]) && is_known(vocabulary, arena, synonyms[i][1]))
            return synonyms[i][1];
    return NULL;
}

/* The word without its sign of an antiparticle, or null if it has none. */
static const char *without_bar(Arena *arena, const char *word) {
    static const char *const prefixes[] = {"anti-", "anti_", "anti", "~"};
    static const char *const suffixes[] = {"_bar", "-bar", "bar", "~"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (starts_with(word, prefixes[i]))
            return word + strlen(prefixes[i]);
        if (ends_with(word, suffixes[i]))
            return text_copy(arena, word, strlen(word) - strlen(suffixes[i]));
    }
    return NULL;
}

/* The name of the one particle or label that is meant, or null. */
static const char *respell(const Vocabulary *vocabulary, Arena *arena, const char *word) {
    const char *name = known_name(vocabulary, arena, word), *stem = without_bar(arena, word);
    if (name || !stem || !(stem = known_name(vocabulary, arena, stem)))
        return name;
    const IntArray meant = vocabulary_find(vocabulary, arena, stem).items[0];
    const Particle *particles = vocabulary->model->particles.items;
    return meant.count == 1 ? particles[particles[meant.items[0]].antiparticle].name : NULL;
}

/* Puts in the blanks that `e+e-` and `ttbar` lack. Null if that does not help. */
static const char *separate(const Vocabulary *vocabulary, Arena *arena, const char *word,
                            int most_words) {
    const char *whole = respell(vocabulary, arena, word);
    for (size_t cut = strlen(word) - 1; !whole && most_words > 1 && cut > 0; cut--) {
        const char *first = respell(vocabulary, arena, text_copy(arena, word, cut));
        const char *rest = first ? separate(vocabulary, arena, word + cut, most_words - 1) : NULL;
        if (rest)
            return arena_format(arena, "%s %s", first, rest);
    }
    return whole;
}

const char *spelling_advice(const Vocabulary *vocabulary, Arena *arena, const char *word) {
    if (strcmp(word, "+") == 0)
        return "; blanks alone separate particles";
    const char *plus = arena_format(arena, "%s+", word), *minus = arena_format(arena, "%s-", word);
    if (is_known(vocabulary, arena, plus) && is_known(vocabulary, arena, minus))
        return arena_format(arena, "; did you mean '%s' or '%s'?", plus, minus);
    const char *meant = strlen(word) <= LONGEST_WORD ? separate(vocabulary, arena, word, 4) : NULL;
    if (meant)
        return arena_format(arena, "; did you mean '%s'?", meant);

    Suggestion suggestion = {.wanted = word};
    FOR_EACH (particle, vocabulary->model->particles)
        suggestion_consider(&suggestion, particle->name);
    FOR_EACH (label, vocabulary->labels)
        suggestion_consider(&suggestion, label->name);
    return suggestion_text(arena, &suggestion);
}
