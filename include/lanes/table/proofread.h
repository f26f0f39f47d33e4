/* Proofreads a list of fields in the preprocessor. A declaration expands its list a dozen times,
 * and each would fail; this gives one message, with the slips, in place of the declaration. */
#ifndef LANES_TABLE_PROOFREAD_H
#define LANES_TABLE_PROOFREAD_H

#pragma GCC system_header

/* DECLARE(name, FIELDS, parent), or the message. */
#define LANES_PROOFREAD_(DECLARE, name, FIELDS, parent)                                            \
    LANES_IF_(LANES_BLANK_ LANES_FIRST_(LANES_SLIPS_(FIELDS)(), ~), DECLARE, LANES_REFUSE_)        \
    (name, FIELDS, parent)

#define LANES_REFUSE_(name, FIELDS, parent)                                                        \
    static_assert(false, "in " #FIELDS ", " LANES_EXPECTED_ LANES_QUOTE_(LANES_SLIPS_(FIELDS)))
#define LANES_EXPECTED_                                                                            \
    "expected COLUMN(type, name), ARRAY(type, name, length) or SCALAR(type, name), with nothing "  \
    "in between and no name that is reserved, but found: "

/* What is left of the list when the sound fields have vanished. The colons keep a program's own
 * macros of these names from expanding. */
#define LANES_SLIPS_(FIELDS) FIELDS(LANES_READ_COLUMN_, LANES_READ_ARRAY_, LANES_READ_SCALAR_)
#define LANES_READ_COLUMN_(...) LANES_READ_(2, COLUMN : (__VA_ARGS__), __VA_ARGS__)
#define LANES_READ_ARRAY_(...) LANES_READ_(3, ARRAY : (__VA_ARGS__), __VA_ARGS__)
#define LANES_READ_SCALAR_(...) LANES_READ_(2, SCALAR : (__VA_ARGS__), __VA_ARGS__)
#define LANES_READ_(arity, text, ...)                                                              \
    LANES_IF_(                                                                                     \
        LANES_JOIN_(LANES_ARITY_##arity##_IS_, LANES_ARITY_(__VA_ARGS__, 6, 5, 4, 3, 2, 1, ~)),    \
        LANES_IF_(LANES_JOIN_(LANES_RESERVED_, LANES_SECOND_(__VA_ARGS__, none, ~)), text, ),      \
        text)
#define LANES_ARITY_(a, b, c, d, e, f, count, ...) count

/* A condition holds if it expands to LANES_YES_, whose comma moves the arguments along. */
#define LANES_IF_(condition, yes, no) LANES_THIRD_(condition, yes, no, ~)
#define LANES_YES_ ~, ~
#define LANES_BLANK_(...) LANES_YES_
#define LANES_ARITY_2_IS_2 LANES_YES_
#define LANES_ARITY_3_IS_3 LANES_YES_

/* The table's own members, and what stands where the name should if arguments are swapped. */
#define LANES_RESERVED_rows LANES_YES_
#define LANES_RESERVED_layout LANES_YES_
#define LANES_RESERVED_double LANES_YES_
#define LANES_RESERVED_float LANES_YES_
#define LANES_RESERVED_int LANES_YES_
#define LANES_RESERVED_char LANES_YES_
#define LANES_RESERVED_int32_t LANES_YES_
#define LANES_RESERVED_2 LANES_YES_
#define LANES_RESERVED_3 LANES_YES_
#define LANES_RESERVED_4 LANES_YES_

#define LANES_FIRST_(...) LANES_FIRST_OF_(__VA_ARGS__)
#define LANES_FIRST_OF_(a, ...) a
#define LANES_SECOND_(a, b, ...) b
#define LANES_THIRD_(...) LANES_THIRD_OF_(__VA_ARGS__)
#define LANES_THIRD_OF_(a, b, c, ...) c
#define LANES_QUOTE_(...) LANES_QUOTE_OF_(__VA_ARGS__)
#define LANES_QUOTE_OF_(...) #__VA_ARGS__

#endif
