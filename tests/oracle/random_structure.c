#include "random_structure.h"

/* Indices that are yet to be written, in random order. */
typedef struct {
    int count, indices[24];
} Pile;

typedef struct {
    const char *text;
    int last_summed;
} Formula;

void shuffle_numbers(int *numbers, int count) {
    for (int k = count - 1; k > 0; k--) {
        int other = random_below(k + 1), number = numbers[k];
        numbers[k] = numbers[other];
        numbers[other] = number;
    }
}

static void put(Pile *pile, int index) {
    pile->indices[pile->count++] = index;
    shuffle_numbers(pile->indices, pile->count);
}

/* The next `count` indices. */
static const int *take(Pile *pile, int count) {
    return &pile->indices[pile->count -= count];
}

static Pile pile_of(int count, const int *kinds, const int *numbers, int wanted) {
    Pile pile = {0};
    for (int leg = 0; leg < count; leg++)
        if (kinds[leg] == wanted)
            put(&pile, numbers[leg]);
    return pile;
}

static void put_summed_pair(Formula *formula, Pile *pile) {
    put(pile, --formula->last_summed);
    put(pile, formula->last_summed);
}

#define TIMES(formula, ...)                                                                        \
    ((formula)->text = format("%s*%s", (formula)->text, format(__VA_ARGS__)))

/* --- Colour --- */

static void write_generators(Formula *formula, Pile *octets, int length, int row, int column) {
    if (length == 0)
        TIMES(formula, "Identity(%d,%d)", row, column);
    for (int k = 1; k <= length; k++) {
        int next = k == length ? column : --formula->last_summed;
        TIMES(formula, "T(%d,%d,%d)", *take(octets, 1), row, next);
        row = next;
    }
}

/* K6, the epsilons and their conjugates, whose summed indices act as further legs. They are written
 * last, since a line without generators only gives such an index another name. */
typedef struct {
    int count;
    struct {
        const char *name;
        int indices[3];
    } symbols[12];
} Ends;

/* Its first index is `sextet`, unless that is 0. */
static void add_end(Formula *formula, Ends *ends, const char *name, int sextet, Pile *pile) {
    ends->symbols[ends->count].name = name;
    int *indices = ends->symbols[ends->count++].indices;
    indices[0] = sextet;
    for (int k = sextet != 0; k < 3; k++)
        put(pile, indices[k] = --formula->last_summed);
}

static bool rename_end(Ends *ends, int from, int to) {
    for (int k = 0; k < 3 * ends->count; k++)
        if (from < 0 && ends->symbols[k / 3].indices[k % 3] == from) {
            ends->symbols[k / 3].indices[k % 3] = to;
            return true;
        }
    return false;
}

/* A sextet may pass a generator. Then it meets an antisextet, or parts into two lines. */
static void write_sextets(Formula *formula, Ends *ends, Pile sextets[2], Pile triplets[2],
                          Pile *octets) {
    for (int is_anti = 0; is_anti < 2; is_anti++)
        while (sextets[is_anti].count) {
            const int own = *take(&sextets[is_anti], 1);
            const bool meets = sextets[!is_anti].count && chance(0.6);
            const bool emits = octets->count && chance(0.6);
            const int next = meets   ? *take(&sextets[!is_anti], 1)
                             : emits ? --formula->last_summed
                                     : own;
            if (emits)
                TIMES(formula, "T6(%d,%d,%d)", *take(octets, 1), is_anti ? next : own,
                      is_anti ? own : next);
            else if (meets)
                TIMES(formula, "Identity(%d,%d)", own, next);
            if (!meets)
                add_end(formula, ends, is_anti ? "K6Bar" : "K6", next, &triplets[is_anti]);
        }
}

const char *random_colour(int count, const int *colours, const int *numbers, bool with_epsilons) {
    Formula formula = {"1", 0};
    Pile octets = pile_of(count, colours, numbers, 8);
    Pile sextets[] = {pile_of(count, colours, numbers, 6), pile_of(count, colours, numbers, -6)};
    Pile lines[] = {pile_of(count, colours, numbers, 3), pile_of(count, colours, numbers, -3)};
    Ends ends = {0};
    write_sextets(&formula, &ends, sextets, lines, &octets);
    if (with_epsilons && lines[0].count == lines[1].count && lines[0].count == 2 && chance(0.3))
        add_end(&formula, &ends, "Epsilon", 0, &lines[1]);
    while (lines[0].count != lines[1].count) {
        const bool is_anti = lines[0].count < lines[1].count;
        add_end(&formula, &ends, is_anti ? "EpsilonBar" : "Epsilon", 0, &lines[!is_anti]);
    }
    Pile triplets = lines[0], antitriplets = lines[1];
    if (triplets.count == 2 && chance(0.5))
        put_summed_pair(&formula, &octets);
    /* Each f or d turns two octets into one, or closes three. */
    while (octets.count > 1 && chance(0.6)) {
        const char *name = chance(0.7) ? "f" : "d";
        if ((octets.count == 2 && !triplets.count) ||
            octets.indices[octets.count - 1] == octets.indices[octets.count - 2])
            break;
        const int *two = take(&octets, 2), a = two[0], b = two[1];
        int c = octets.count == 1 && !triplets.count ? *take(&octets, 1) : --formula.last_summed;
        TIMES(&formula, "%s(%d,%d,%d)", name, a, b, c);
        if (c == formula.last_summed && (octets.count || triplets.count))
            put(&octets, c);
    }
    while (triplets.count) {
        int length = triplets.count == 1 ? octets.count : random_below(octets.count + 1);
        const int row = *take(&triplets, 1), column = *take(&antitriplets, 1);
        if (length || !(rename_end(&ends, row, column) || rename_end(&ends, column, row)))
            write_generators(&formula, &octets, length, row, column);
    }
    for (int k = 0; k < ends.count; k++) {
        const int *indices = ends.symbols[k].indices;
        TIMES(&formula, "%s(%d,%d,%d)", ends.symbols[k].name, indices[0], indices[1], indices[2]);
    }
    while (octets.count == 2 || (octets.count > 3 && chance(0.3))) {
        const int *two = take(&octets, 2);
        TIMES(&formula, "%s(%d,%d)", two[0] > 0 && two[1] > 0 ? "Identity" : "Tr", two[0], two[1]);
    }
    if (octets.count) {
        int end = --formula.last_summed;
        write_generators(&formula, &octets, octets.count, end, end);
    }
    return formula.text;
}

/* --- Spin --- */

/* A product of Dirac matrices, which is turned round to C Γᵀ C⁻¹ if `row` is an unbarred leg. */
static void write_line(Formula *formula, Pile *vectors, int row, int column) {
    int left = row, right = column;
    if (row % 2) {
        left = --formula->last_summed;
        right = --formula->last_summed;
        TIMES(formula, "(-1)*C(%d,%d)*C(%d,%d)", column, right, left, row);
    }
    for (int k = 0; k < 3 && vectors->count && chance(0.6); k++) {
        int next = --formula->last_summed;
        if (vectors->count > 1 && k < 2 && chance(0.3)) {
            const int *two = take(vectors, 2);
            TIMES(formula, "Sigma(%d,%d,%d,%d)", two[0], two[1], left, next);
        } else {
            TIMES(formula, "Gamma(%d,%d,%d)", *take(vectors, 1), left, next);
        }
        left = next;
    }
    static const char *const last[] = {"Identity", "Identity", "ProjM", "ProjP", "Gamma5"};
    TIMES(formula, "%s(%d,%d)", last[random_below(COUNT_OF(last))], left, right);
}

const char *random_lorentz(int count, const int *spins, const int *numbers) {
    Formula formula = {"1", 0};
    Pile vectors = pile_of(count, spins, numbers, 3);
    int fermions = 0;
    for (int leg = 0; leg < count; leg++) {
        fermions += spins[leg] % 2 == 0;
        if (spins[leg] == 4)
            put(&vectors, numbers[leg]);
        for (int thousands = 1000; spins[leg] == 5 && thousands <= 2000; thousands += 1000)
            put(&vectors, thousands + numbers[leg]);
    }
    for (int k = 0; k < 2 && chance(fermions == 4 ? 0.6 : 0.35); k++)
        put_summed_pair(&formula, &vectors);

    const int crossed = fermions == 4 && chance(0.5) ? 2 : 0;
    for (int k = 0; k < fermions; k += 2) {
        int row = numbers[k + 1], column = numbers[k ^ crossed];
        if (row % 2 == column % 2)
            return NULL;
        write_line(&formula, &vectors, row, column);
    }
    if (vectors.count >= 4 && chance(0.5)) {
        const int *four = take(&vectors, 4);
        TIMES(&formula, "Epsilon(%d,%d,%d,%d)", four[0], four[1], four[2], four[3]);
    }
    while (vectors.count)
        if (vectors.count > 1 && chance(0.6)) {
            const int *two = take(&vectors, 2);
            TIMES(&formula, "Metric(%d,%d)", two[0], two[1]);
        } else {
            TIMES(&formula, "P(%d,%d)", *take(&vectors, 1), numbers[random_below(count)]);
        }
    return formula.text;
}
