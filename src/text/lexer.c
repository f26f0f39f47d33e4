#include "text/lexer.h"

#include "text/decimal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || c == '_';
}

static bool is_digit(char c) {
    return isdigit((unsigned char)c);
}

static bool is_quote(char c) {
    return c == '\'' || c == '"';
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        const char *c = lexer->next;
        if (*c == ' ' || *c == '\t' || *c == '\f') {
            lexer->next++;
        } else if (*c == '#') {
            lexer->next += strcspn(c, "\n");
        } else if ((*c == '\n' && lexer->brackets > 0) || (*c == '\\' && c[1] == '\n')) {
            lexer->next += *c == '\n' ? 1 : 2;
            lexer->place.line++;
        } else {
            return;
        }
    }
}

static void scan_string(Lexer *lexer, const char *quotes) {
    const Place opening = lexer->place;
    const size_t width = quotes[1] == quotes[0] && quotes[2] == quotes[0] ? 3 : 1;
    const char *c = lexer->start = quotes + width;
    for (; strncmp(c, quotes, width) != 0; c++) {
        if (!*c || (*c == '\n' && width == 1))
            fail_at(opening, AMPLANE_ERROR_INPUT, "a string is not closed");
        if (*c == '\\' && c[1])
            c++;
        lexer->place.line += *c == '\n';
    }
    lexer->kind = TOKEN_STRING;
    lexer->length = (size_t)(c - lexer->start);
    lexer->next = c + width;
}

/* 1.5-100 is a difference. But Python has no 002, so 1.5-002 is Fortran's, as 1.5d-2 is. */
static const char *scan_number(Lexer *lexer) {
    char *plain_end;
    double value = strtod(lexer->start, &plain_end);
    const char *end = plain_end;
    if (*end == 'd' || *end == 'D' || ((*end == '+' || *end == '-') && end[1] == '0')) {
        const char *fortran_end = decimal_read(lexer->start, &value);
        end = fortran_end ? fortran_end : end;
    }
    lexer->kind = TOKEN_NUMBER;
    lexer->number = *end == 'j' || *end == 'J' ? value * I : value;
    return end + (*end && strchr("jJlL", *end));
}

static const char *scan_operator(Lexer *lexer) {
    const char *c = lexer->start;
    lexer->kind = TOKEN_OPERATOR;
    lexer->brackets +=
        (*c == '(' || *c == '[' || *c == '{') - (*c == ')' || *c == ']' || *c == '}');
    const bool is_pair = (c[1] == '=' && strchr("=!<>", *c)) || (c[1] == *c && strchr("*/", *c));
    return c + (is_pair ? 2 : 1);
}

void lexer_advance(Lexer *lexer) {
    lexer->place.line += lexer->kind == TOKEN_NEWLINE;
    skip_blanks(lexer);
    const char *c = lexer->start = lexer->next;
    const bool prefix = (*c == 'r' || *c == 'u') && is_quote(c[1]);
    if (is_quote(c[prefix])) {
        scan_string(lexer, c + prefix);
        return;
    }
    if (!*c) {
        lexer->kind = TOKEN_END;
    } else if (*c == '\n') {
        lexer->kind = TOKEN_NEWLINE;
        c++;
    } else if (is_digit(*c) || (*c == '.' && is_digit(c[1]))) {
        c = scan_number(lexer);
    } else if (is_letter(*c)) {
        lexer->kind = TOKEN_NAME;
        while (is_letter(*c) || is_digit(*c))
            c++;
    } else {
        c = scan_operator(lexer);
    }
    lexer->length = (size_t)(c - lexer->start);
    lexer->next = c;
}

void lexer_fail_expecting(const Lexer *lexer, const char *expected) {
    if (lexer->kind == TOKEN_END || lexer->kind == TOKEN_NEWLINE)
        fail_at(lexer->place, AMPLANE_ERROR_INPUT, "expected %s, but the %s ends", expected,
                lexer->kind == TOKEN_END ? "text" : "line");
    const size_t length = strcspn(lexer->start, "\n");
    fail_at(lexer->place, AMPLANE_ERROR_INPUT, "expected %s before \"%.*s\"", expected,
            length < 40 ? (int)length : 40, lexer->start);
}
