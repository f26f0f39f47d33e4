#include "cli/shell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char **texts;
static size_t text_count;
static const char *folder;

static char *keep(char *text) {
    texts = realloc(texts, (text_count + 1) * sizeof *texts);
    if (!texts || !text)
        abort();
    return texts[text_count++] = text;
}

const char *text_of(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

void shell_begin(char **arguments) {
    const char *parent = getenv("TMPDIR");
    folder = mkdtemp(keep(strdup(text_of("%s/amplane-test-XXXXXX", parent ? parent : "/tmp"))));
    if (!arguments[1] || !folder || chdir(folder) != 0)
        abort();
    setenv("PATH", text_of("%s:%s", arguments[1], getenv("PATH")), 1);
    setenv("DATA", SOURCE_DIR "/tests/data", 1);
    setenv("SHARED", SOURCE_DIR "/../shared", 1);
    setenv("LC_ALL", "C", 1);
}

int shell_end(int status) {
    if (system(text_of("rm -rf '%s'", folder)) != 0)
        status = 1;
    while (text_count > 0)
        free(texts[--text_count]);
    free(texts);
    return status;
}

static const char *read_file(const char *name) {
    FILE *file = fopen(name, "r");
    assert_non_null(file);
    char *text = NULL;
    size_t capacity = 0;
    bool is_empty = getdelim(&text, &capacity, '\0', file) < 0;
    fclose(file);
    if (text)
        keep(text);
    return is_empty || !text ? "" : text;
}

void write_file(const char *name, const char *text) {
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

Result shell(const char *command) {
    int status = system(text_of("(%s\n) </dev/null >.out 2>.err", command));
    return (Result){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(".out"),
                    read_file(".err")};
}

Result refuse(int status, const char *command, const char *cause) {
    Result result = shell(command);
    if (result.status != status || !strstr(result.err, cause) || strstr(result.err, "Sanitizer") ||
        strstr(result.err, "runtime error"))
        fail_msg("%s\nshould end with %d and \"%s\", but gave %d and:\n%s", command, status, cause,
                 result.status, result.err);
    return result;
}

Result succeed(const char *command) {
    return refuse(0, command, "");
}

void write_srun(void) {
    write_file("srun", "export SLURM_STEP_NUM_TASKS=$1; shift\n"
                       "for rank in $(seq $((SLURM_STEP_NUM_TASKS - 1)) -1 0); do\n"
                       "    SLURM_PROCID=$rank \"$@\" & tasks=\"$tasks $!\"\n"
                       "done\n"
                       "for task in $tasks; do wait $task || status=$?; done; exit ${status:-0}\n");
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%.3000s", part, text);
}

void assert_numbers(const char *got, const char *expected, double tolerance) {
    for (size_t count = 0;; count++) {
        char *got_end, *expected_end;
        double a = strtod(got, &got_end), b = strtod(expected, &expected_end);
        if (got_end == got || expected_end == expected) {
            assert_string_equal(got + strspn(got, " \n"), "");
            assert_string_equal(expected + strspn(expected, " \n"), "");
            assert_true(count > 0);
            return;
        }
        if (!(fabs(a - b) <= tolerance * fabs(b)))
            fail_msg("number %zu is %.17g, not %.17g", count + 1, a, b);
        got = got_end;
        expected = expected_end;
    }
}

void assert_weights(const char *events, const char *table, double tolerance) {
    const char *ids = succeed(text_of("head -n 1 \"%s\"", table)).out;
    const char *found = succeed(text_of("gzip -dcf \"%s\" | awk -F \"'\" '/^<wgt/ { print $2 }' | "
                                        "head -n $(head -n 1 \"%s\" | wc -w) | xargs",
                                        events, table))
                            .out;
    assert_string_equal(found, ids);
    assert_numbers(succeed(text_of("gzip -dcf \"%s\" | awk '/^<wgt/ { print $3 }'", events)).out,
                   succeed(text_of("tail -n +2 \"%s\"", table)).out, tolerance);
}

double json_number(const char *text, const char *key) {
    const char *member = text_of("\"%s\": ", key);
    assert_holds(text, member);
    return strtod(strstr(text, member) + strlen(member), NULL);
}
