/* Files of reference values, as tests/data/reference/README.md describes them. */
#ifndef AMPLANE_TESTS_ENGINE_REFERENCE_FILE_H
#define AMPLANE_TESTS_ENGINE_REFERENCE_FILE_H

#include "harness.h"

char *read_text(const char *path);

/* What follows "# KEY: " in the text, or "". */
const char *header_value(const char *text, const char *key);

/* Reads `count` numbers, and moves `*text` past them. */
void read_numbers(const char **text, size_t count, double *numbers);

/* The model and card that the file's header names. */
amplane_model *model_of_file(const char *path);

/* Whether it is built in, or in AMPLANE_MODEL_PATH. */
bool has_model(const char *name);

/* Checks each .ref file that fits the pattern, a path in the source tree, and fails if any differs.
 * Returns their number, or 0 if one was left out since its model is neither there nor `needed`. */
size_t check_reference_files(const char *pattern, amplane_precision precision, bool needed);

#endif
