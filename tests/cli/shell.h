/* Runs shell commands in a scratch folder, with `amplane` on the PATH and $DATA for tests/data. */
#ifndef AMPLANE_TESTS_CLI_SHELL_H
#define AMPLANE_TESTS_CLI_SHELL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The texts are valid until shell_end. */
typedef struct {
    int status;
    const char *out, *err;
} Result;

/* The test program's first argument is the folder that holds `amplane`. */
void shell_begin(char **arguments);
int shell_end(int status);

__attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...);

Result shell(const char *command);

/* The command must succeed. */
Result succeed(const char *command);

/* It must end with this status, and its standard error must hold `cause`. */
Result refuse(int status, const char *command, const char *cause);

void write_file(const char *name, const char *text);

/* `sh srun N COMMAND` then plays Slurm's srun, by setting the variables of its manual. */
void write_srun(void);

void assert_holds(const char *text, const char *part);

/* Both texts must be the same count of numbers, and not none. */
void assert_numbers(const char *got, const char *expected, double tolerance);

/* The weights whose ids are in the first line of the file `table` must be the rest of it. */
void assert_weights(const char *events, const char *table, double tolerance);

/* The number after "key": in JSON text. */
double json_number(const char *text, const char *key);

#endif
