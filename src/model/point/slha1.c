#include "model/point/slha1.h"

#include <math.h>
#include <string.h>

/* The squarks and sleptons of one charge. */
static const struct {
    const char *mixing, *trilinear;             /* of SLHA2 */
    const char *third_family, *a_term, *yukawa; /* of SLHA1 */
} sectors[] = {{"usqmix", "tu", "stopmix", "au", "yu"},
               {"dsqmix", "td", "sbotmix", "ad", "yd"},
               {"selmix", "te", "staumix", "ae", "ye"}};

/* The first family's mass is this entry of MSOFT. */
static const struct {
    const char *block;
    int entry;
} soft_masses[] = {{"msl2", 31}, {"mse2", 34}, {"msq2", 41}, {"msu2", 44}, {"msd2", 47}};

/* FeynRules gives the Higgs angle an index, and takes all masses from MASS. */
static const char *const synonyms[][2] = {{"fralpha 1", "alpha"},
                                          {"mass 23", "sminputs 4"},
                                          {"mass 6", "sminputs 6"},
                                          {"mass 15", "sminputs 7"}};

/* The card is read a second time, for these entries. */
typedef struct {
    Arena *arena;
    const CardLayout *model;
    CardValue *values; /* the model's */
    CardLayout layout;
    const CardValue *given;
} Spectrum;

static bool knows_block(const CardLayout *layout, const char *block) {
    return index_find(&layout->block_index, block, strlen(block)) >= 0;
}

static const char *element(const Spectrum *s, const char *block, int row, int column) {
    return arena_format(s->arena, "%s %d %d", block, row, column);
}

static const char *soft_entry(const Spectrum *s, size_t kind, int family) {
    return arena_format(s->arena, "msoft %d", soft_masses[kind].entry + family - 1);
}

static void list_entries(Spectrum *s) {
    for (size_t k = 0; k < COUNT_OF(synonyms); k++)
        card_layout_add(s->arena, &s->layout, synonyms[k][1]);
    for (int i = 1; i <= 3; i++) {
        for (size_t k = 0; k < COUNT_OF(soft_masses); k++)
            card_layout_add(s->arena, &s->layout, soft_entry(s, k, i));
        for (size_t k = 0; k < COUNT_OF(sectors); k++)
            for (int j = 1; j <= 3; j++) {
                card_layout_add(s->arena, &s->layout, element(s, sectors[k].third_family, i, j));
                card_layout_add(s->arena, &s->layout, element(s, sectors[k].a_term, i, j));
                card_layout_add(s->arena, &s->layout, element(s, sectors[k].yukawa, i, j));
            }
    }
}

static CardValue given(const Spectrum *s, const char *entry) {
    return s->given[card_layout_find(&s->layout, entry)];
}

/* The first of a block's entries that the card has; or one that it lacks. */
static CardValue any_of(const CardLayout *layout, const CardValue *values, const char *block) {
    const int number = index_find(&layout->block_index, block, strlen(block));
    for (size_t entry = 0; entry < layout->names.count; entry++)
        if (layout->blocks.items[entry] == number && values[entry].position)
            return values[entry];
    return (CardValue){0};
}

/* The entry counts as standing where `origin` does. */
static void supply(const Spectrum *s, const char *entry, CardValue origin, double value) {
    const int number = card_layout_find(s->model, entry);
    origin.value = value;
    if (number >= 0 && !s->values[number].position && origin.position)
        s->values[number] = origin;
}

/* Only the third family mixes, in rows and columns 3 and 6. */
static void supply_mixing(const Spectrum *s, const char *block, const char *third_family,
                          CardValue origin) {
    if (any_of(s->model, s->values, block).position)
        return;
    for (int i = 1; i <= 6; i++)
        for (int j = 1; j <= 6; j++) {
            const bool mixes = third_family && i % 3 == 0 && j % 3 == 0;
            const CardValue part =
                mixes ? given(s, element(s, third_family, i / 3, j / 3)) : origin;
            supply(s, element(s, block, i, j), part, mixes ? part.value : i == j);
        }
}

/* T = A Y, entry by entry. The light families' are often left out, and then 0. */
static void supply_trilinears(const Spectrum *s, size_t sector) {
    const CardValue origin = any_of(&s->layout, s->given, sectors[sector].a_term);
    if (any_of(s->model, s->values, sectors[sector].trilinear).position)
        return;
    for (int i = 1; i <= 3; i++)
        for (int j = 1; j <= 3; j++) {
            const CardValue a = given(s, element(s, sectors[sector].a_term, i, j));
            const CardValue y = given(s, element(s, sectors[sector].yukawa, i, j));
            if (i * j < 9 || (a.position && y.position))
                supply(s, element(s, sectors[sector].trilinear, i, j), a.position ? a : origin,
                       a.value * y.value);
            if (i * j < 9)
                supply(s, element(s, sectors[sector].yukawa, i, j), origin, 0);
        }
}

/* A negative mass stands for a negative square. */
static void supply_soft_masses(const Spectrum *s, size_t kind) {
    if (any_of(s->model, s->values, soft_masses[kind].block).position)
        return;
    for (int i = 1; i <= 3; i++)
        for (int j = 1; j <= 3; j++) {
            const CardValue mass = given(s, soft_entry(s, kind, i));
            supply(s, element(s, soft_masses[kind].block, i, j), mass,
                   i == j ? mass.value * fabs(mass.value) : 0);
        }
}

Card card_read_spectrum(Arena *arena, const CardLayout *layout, const char *text,
                        const char *name) {
    const Card card = card_read(arena, layout, text, name);
    const bool is_slha2 = knows_block(layout, "usqmix");
    if (!is_slha2 && !knows_block(layout, "fralpha"))
        return card;
    Spectrum s = {arena, layout, .values = card.values};
    list_entries(&s);
    s.given = card_read(arena, &s.layout, text, name).values;
    for (size_t k = 0; k < (is_slha2 ? COUNT_OF(synonyms) : 1); k++)
        if (card_layout_find(layout, synonyms[k][1]) < 0)
            supply(&s, synonyms[k][0], given(&s, synonyms[k][1]), given(&s, synonyms[k][1]).value);
    for (size_t k = 0; k < COUNT_OF(soft_masses); k++)
        supply_soft_masses(&s, k);
    for (size_t k = 0; k < COUNT_OF(sectors); k++) {
        const CardValue origin = any_of(&s.layout, s.given, sectors[k].third_family);
        supply_mixing(&s, sectors[k].mixing, sectors[k].third_family, origin);
        supply_trilinears(&s, k);
        static const char *const unmixed[] = {"snumix", "vckm", "upmns"};
        for (size_t j = 0; j < COUNT_OF(unmixed); j++)
            supply_mixing(&s, unmixed[j], NULL, origin);
    }
    return card;
}
