#include "text/suggestion.h"

#include "support/integers.h"

#include <string.h>
#include <strings.h>

/* Levenshtein's distance between the names' first letters, whatever their case. A change of the
 * very first letter costs more, so that "top" is nearer to "t" than to "ta+". */
static int edit_distance(const char *a, const char *b) {
    enum { LETTERS = 32, CHANGE = 3, DROP = 2 };
    const int a_length = (int)strnlen(a, LETTERS), b_length = (int)strnlen(b, LETTERS);
    int row[LETTERS + 1];
    for (int j = 0; j <= b_length; j++)
        row[j] = j * DROP;
    for (int i = 0; i < a_length; i++) {
        int diagonal = row[0];
        row[0] += DROP;
        for (int j = 0; j < b_length; j++) {
            const int change = strncasecmp(a + i, b + j, 1) ? CHANGE : 0;
            const int best = smaller(diagonal + change, smaller(row[j], row[j + 1]) + DROP);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_length] + (strncasecmp(a, b, 1) != 0);
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    const int distance = edit_distance(suggestion->wanted, name);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(Arena *arena, const Suggestion *suggestion) {
    return suggestion->nearest ? arena_format(arena, "; the nearest is '%s'", suggestion->nearest)
                               : "";
}
