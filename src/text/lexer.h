/* Python's tokens. */
#ifndef AMPLANE_TEXT_LEXER_H
#define AMPLANE_TEXT_LEXER_H

#include "support/arena.h"
#include "text/place.h"

#include <complex.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE, /* outside brackets only */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_NAME,
    TOKEN_OPERATOR
} TokenKind;

/* Set `next` and `place` to the text's start, then advance to its first token. */
typedef struct {
    const char *next;
    Place place;
    int brackets;

    TokenKind kind;
    const char *start; /* of a string: of its contents, with escapes as written */
    size_t length;
    double complex number;
} Lexer;

void lexer_advance(Lexer *lexer);

/* Whether the token is this name or operator. */
static inline bool lexer_at(const Lexer *lexer, const char *text) {
    return *lexer->start == *text && lexer->kind >= TOKEN_NAME && lexer->length == strlen(text) &&
           memcmp(lexer->start, text, strlen(text)) == 0;
}

/* The same, and passes it if so. */
static inline bool lexer_accept(Lexer *lexer, const char *text) {
    if (!lexer_at(lexer, text))
        return false;
    lexer_advance(lexer);
    return true;
}

_Noreturn void lexer_fail_expecting(const Lexer *lexer, const char *expected);

#endif
