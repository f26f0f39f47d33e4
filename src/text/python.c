#include "text/python.h"

#include "text/lexer.h"
#include "text/text.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Lexer lexer;
    int nesting;
    size_t indentation; /* of the present line */
} Parser;

static SyntaxNode *parse_expression(Parser *parser);
static SyntaxNode *parse_or(Parser *parser);
static SyntaxNode *parse_signed(Parser *parser);

static inline bool accept(Parser *parser, const char *text) {
    return lexer_accept(&parser->lexer, text);
}

static void expect(Parser *parser, const char *text) {
    if (!accept(parser, text))
        lexer_fail_expecting(&parser->lexer, arena_format(parser->arena, "'%s'", text));
}

/* Every step that makes the tree deeper passes here, which bounds all recursion over it. */
static void descend(Parser *parser) {
    if (++parser->nesting > MAX_NESTING)
        fail_at(parser->lexer.place, AMPLANE_ERROR_LIMIT,
                "an expression is nested deeper than the limit of %d levels", MAX_NESTING);
}

static void add_operand(Parser *parser, SyntaxNode *node, SyntaxNode *operand) {
    APPEND(parser->arena, node->operands, operand);
}

static SyntaxNode *new_node(Parser *parser, SyntaxNodeKind kind, SyntaxNode *first_operand) {
    SyntaxNode *node = NEW(parser->arena, SyntaxNode, 1);
    node->kind = kind;
    node->line = first_operand ? first_operand->line : parser->lexer.place.line;
    if (first_operand)
        add_operand(parser, node, first_operand);
    return node;
}

static const char *take_text(Parser *parser) {
    const char *text = text_copy(parser->arena, parser->lexer.start, parser->lexer.length);
    lexer_advance(&parser->lexer);
    return text;
}

static const char *take_name(Parser *parser) {
    if (parser->lexer.kind != TOKEN_NAME)
        lexer_fail_expecting(&parser->lexer, "a name");
    return take_text(parser);
}

/* Joins adjacent strings. Of the escapes, only those of quotes and line ends matter in a model. */
static const char *take_strings(Parser *parser) {
    size_t length = 0;
    for (Lexer ahead = parser->lexer; ahead.kind == TOKEN_STRING; lexer_advance(&ahead))
        length += ahead.length;
    char *text = NEW(parser->arena, char, length + 1), *end = text;
    for (Lexer *lexer = &parser->lexer; lexer->kind == TOKEN_STRING; lexer_advance(lexer)) {
        for (size_t i = 0; i < lexer->length; i++) {
            const bool is_escaped =
                lexer->start[i] == '\\' && strchr("\n'\"\\", lexer->start[i + 1]);
            i += is_escaped;
            if (!is_escaped || lexer->start[i] != '\n')
                *end++ = lexer->start[i];
        }
    }
    return text;
}

static SyntaxNode *parse_argument(Parser *parser) {
    SyntaxNode *value = parse_expression(parser);
    if (value->kind == NODE_NAME && accept(parser, "=")) {
        const char *keyword = value->text;
        value = parse_expression(parser);
        value->keyword = keyword;
    }
    return value;
}

static SyntaxNode *parse_clauses(Parser *parser, SyntaxNode *element) {
    const int outer_nesting = parser->nesting;
    SyntaxNode *node = new_node(parser, NODE_COMPREHENSION, element);
    for (;; descend(parser)) {
        if (accept(parser, "for")) {
            SyntaxNode *loop = new_node(parser, NODE_FOR, NULL);
            loop->text = take_name(parser);
            expect(parser, "in");
            add_operand(parser, loop, parse_or(parser));
            add_operand(parser, node, loop);
        } else if (accept(parser, "if")) {
            add_operand(parser, node, parse_or(parser));
        } else {
            parser->nesting = outer_nesting;
            return node;
        }
    }
}

/* Returns whether there was a comma. */
static bool parse_items(Parser *parser, SyntaxNode *node, const char *closing) {
    bool has_comma = false;
    while (!accept(parser, closing)) {
        SyntaxNode *item =
            node->kind == NODE_CALL ? parse_argument(parser) : parse_expression(parser);
        add_operand(parser, node,
                    lexer_at(&parser->lexer, "for") ? parse_clauses(parser, item) : item);
        if (node->kind == NODE_DICTIONARY) {
            expect(parser, ":");
            add_operand(parser, node, parse_expression(parser));
        }
        if (accept(parser, ","))
            has_comma = true;
        else if (!lexer_at(&parser->lexer, closing))
            lexer_fail_expecting(&parser->lexer,
                                 arena_format(parser->arena, "',' or '%s'", closing));
    }
    return has_comma;
}

static SyntaxNode *parse_atom(Parser *parser) {
    SyntaxNode *node = new_node(parser, NODE_LIST, NULL);
    if (parser->lexer.kind == TOKEN_NUMBER) {
        node->kind = NODE_NUMBER;
        node->number = parser->lexer.number;
        lexer_advance(&parser->lexer);
    } else if (parser->lexer.kind == TOKEN_STRING) {
        node->kind = NODE_STRING;
        node->text = take_strings(parser);
    } else if (parser->lexer.kind == TOKEN_NAME) {
        node->kind = NODE_NAME;
        node->text = take_text(parser);
    } else if (accept(parser, "(")) {
        if (!parse_items(parser, node, ")") && node->operands.count == 1)
            return node->operands.items[0];
    } else if (accept(parser, "[")) {
        if (!parse_items(parser, node, "]") && node->operands.count == 1 &&
            node->operands.items[0]->kind == NODE_COMPREHENSION)
            return node->operands.items[0];
    } else if (accept(parser, "{")) {
        node->kind = NODE_DICTIONARY;
        parse_items(parser, node, "}");
    } else {
        lexer_fail_expecting(&parser->lexer, "a value");
    }
    return node;
}

static SyntaxNode *parse_power(Parser *parser) {
    const int outer_nesting = parser->nesting;
    SyntaxNode *node = parse_atom(parser);
    for (;; descend(parser)) {
        if (accept(parser, "(")) {
            node = new_node(parser, NODE_CALL, node);
            parse_items(parser, node, ")");
        } else if (accept(parser, ".")) {
            node = new_node(parser, NODE_ATTRIBUTE, node);
            node->text = take_name(parser);
        } else {
            break;
        }
    }
    if (accept(parser, "**")) {
        descend(parser);
        node = new_node(parser, NODE_POWER, node);
        add_operand(parser, node, parse_signed(parser));
    }
    parser->nesting = outer_nesting;
    return node;
}

static SyntaxNode *parse_signed(Parser *parser) {
    bool negative = false;
    for (;;) {
        if (accept(parser, "-"))
            negative = !negative;
        else if (!accept(parser, "+"))
            break;
    }
    SyntaxNode *node = parse_power(parser);
    if (!negative)
        return node;
    if (node->kind == NODE_NUMBER) {
        node->number = 0 - node->number;
        return node;
    }
    node->inverse = true;
    return new_node(parser, NODE_SUM, node);
}

/* A run of operators of one precedence is one node, so a long sum makes no deep tree. */
static inline SyntaxNode *parse_run(Parser *parser, SyntaxNodeKind kind, const char *direct,
                                    const char *inverse, SyntaxNode *first,
                                    SyntaxNode *(*parse_operand)(Parser *)) {
    SyntaxNode *run = NULL;
    for (;;) {
        const bool is_inverse = inverse && accept(parser, inverse);
        if (!is_inverse && !accept(parser, direct))
            return run ? run : first;
        if (!run)
            run = new_node(parser, kind, first);
        SyntaxNode *operand = parse_operand(parser);
        operand->inverse = is_inverse;
        add_operand(parser, run, operand);
    }
}

static SyntaxNode *parse_product(Parser *parser) {
    const int outer_nesting = parser->nesting;
    for (SyntaxNode *node = parse_signed(parser);; descend(parser)) {
        node = parse_run(parser, NODE_PRODUCT, "*", "/", node, parse_signed);
        const bool is_quotient = accept(parser, "//");
        if (!is_quotient && !accept(parser, "%")) {
            parser->nesting = outer_nesting;
            return node;
        }
        node = new_node(parser, is_quotient ? NODE_QUOTIENT : NODE_REMAINDER, node);
        add_operand(parser, node, parse_signed(parser));
    }
}

static SyntaxNode *parse_sum(Parser *parser) {
    return parse_run(parser, NODE_SUM, "+", "-", parse_product(parser), parse_product);
}

static SyntaxNode *parse_comparison(Parser *parser) {
    static const char *const operators[] = {"==", "!=", "<", "<=", ">", ">="};
    SyntaxNode *node = parse_sum(parser);
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (accept(parser, operators[i])) {
            node = new_node(parser, NODE_COMPARISON, node);
            node->text = operators[i];
            add_operand(parser, node, parse_sum(parser));
            break;
        }
    }
    return node;
}

static SyntaxNode *parse_not(Parser *parser) {
    if (!accept(parser, "not"))
        return parse_comparison(parser);
    descend(parser);
    SyntaxNode *node = new_node(parser, NODE_NOT, parse_not(parser));
    parser->nesting--;
    return node;
}

static SyntaxNode *parse_and(Parser *parser) {
    return parse_run(parser, NODE_AND, "and", NULL, parse_not(parser), parse_not);
}

static SyntaxNode *parse_or(Parser *parser) {
    return parse_run(parser, NODE_OR, "or", NULL, parse_and(parser), parse_and);
}

static SyntaxNode *parse_expression(Parser *parser) {
    descend(parser);
    SyntaxNode *node = parse_or(parser);
    if (accept(parser, "if")) {
        node = new_node(parser, NODE_IF, node);
        add_operand(parser, node, parse_or(parser));
        expect(parser, "else");
        add_operand(parser, node, parse_expression(parser));
    }
    parser->nesting--;
    return node;
}

static bool at_line_end(const Lexer *lexer) {
    return lexer->kind == TOKEN_NEWLINE || lexer->kind == TOKEN_END;
}

/* With a comma it is a tuple. */
static SyntaxNode *parse_expressions(Parser *parser) {
    SyntaxNode *node = parse_expression(parser);
    if (lexer_at(&parser->lexer, ","))
        node = new_node(parser, NODE_LIST, node);
    while (accept(parser, ",") && !at_line_end(&parser->lexer) && !lexer_at(&parser->lexer, ";"))
        add_operand(parser, node, parse_expression(parser));
    return node;
}

const SyntaxNode *python_parse_expression(Arena *arena, const char *text, Place place) {
    /* As if in brackets, where line ends are blanks. */
    Parser parser = {.arena = arena, .lexer = {.next = text, .place = place, .brackets = 1}};
    lexer_advance(&parser.lexer);
    const SyntaxNode *node = parse_expressions(&parser);
    if (parser.lexer.kind != TOKEN_END)
        lexer_fail_expecting(&parser.lexer, "an operator");
    return node;
}

const char *python_callee(const SyntaxNode *call) {
    if (call->kind != NODE_CALL)
        return "";
    const SyntaxNode *function = call->operands.items[0];
    return function->kind == NODE_NAME || function->kind == NODE_ATTRIBUTE ? function->text : "";
}

static bool at_any(const Lexer *lexer, const char *const *words) {
    for (; *words; words++)
        if (lexer_at(lexer, *words))
            return true;
    return false;
}

/* Moves to the next line with a token. A tab goes to the next multiple of 8, as in Python 2. */
static void start_line(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    do {
        parser->indentation = 0;
        for (const char *c = lexer->next; *c == ' ' || *c == '\t'; c++)
            parser->indentation += *c == ' ' ? 1 : 8 - parser->indentation % 8;
        lexer_advance(lexer);
    } while (lexer->kind == TOKEN_NEWLINE);
    if (lexer->kind == TOKEN_END)
        parser->indentation = 0;
}

static void skip_line(Parser *parser) {
    while (!at_line_end(&parser->lexer))
        lexer_advance(&parser->lexer);
    start_line(parser);
}

static void parse_simple_statements(Parser *parser, Statements *statements) {
    static const char *const inert[] = {"import", "from", "pass", "print", NULL};
    static const char *const control[] = {"for", "while", "with", NULL};
    Lexer *lexer = &parser->lexer;
    while (!at_line_end(lexer) && !at_any(lexer, inert)) {
        if (at_any(lexer, control))
            fail_at(lexer->place, AMPLANE_ERROR_UNSUPPORTED,
                    "'%s' statements are not supported: a model is read as data, and never run",
                    take_text(parser));
        Statement statement = {.value = parse_expressions(parser)};
        if (accept(parser, "="))
            statement = (Statement){.target = statement.value, .value = parse_expressions(parser)};
        APPEND(parser->arena, *statements, statement);
        if (!at_line_end(lexer) && !accept(parser, ";"))
            lexer_fail_expecting(lexer, "the end of the statement");
    }
    skip_line(parser);
}

static void parse_statement(Parser *parser, Statements *statements);

/* From the colon on. */
static void parse_block(Parser *parser, Statements *statements) {
    const size_t outer = parser->indentation;
    descend(parser);
    expect(parser, ":");
    parse_simple_statements(parser, statements);
    while (parser->indentation > outer)
        parse_statement(parser, statements);
    parser->nesting--;
}

/* From the condition on. */
static void parse_branch(Parser *parser, Statements *statements) {
    const size_t own = parser->indentation;
    Statement branch = {.value = parse_expression(parser), .is_branch = true};
    parse_block(parser, &branch.if_true);
    descend(parser);
    if (parser->indentation == own && accept(parser, "elif"))
        parse_branch(parser, &branch.if_false);
    else if (parser->indentation == own && accept(parser, "else"))
        parse_block(parser, &branch.if_false);
    parser->nesting--;
    APPEND(parser->arena, *statements, branch);
}

static void parse_statement(Parser *parser, Statements *statements) {
    static const char *const inert_blocks[] = {"def", "class", "except", NULL};
    const size_t own = parser->indentation;
    if (at_any(&parser->lexer, inert_blocks)) {
        do
            skip_line(parser);
        while (parser->indentation > own);
    } else if (accept(parser, "if")) {
        parse_branch(parser, statements);
    } else if (accept(parser, "try") || accept(parser, "else") || accept(parser, "finally")) {
        parse_block(parser, statements);
    } else {
        parse_simple_statements(parser, statements);
    }
}

Statements python_parse_file(Arena *arena, const char *text, const char *file) {
    Parser parser = {.arena = arena, .lexer = {.next = text, .place = {file, 1}}};
    Statements statements = {0};
    start_line(&parser);
    while (parser.lexer.kind != TOKEN_END)
        parse_statement(&parser, &statements);
    return statements;
}
