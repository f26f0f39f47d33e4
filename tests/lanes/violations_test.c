/* Each violation ends a child process, whose report is read back. Only the children touch CUDA,
 * which does not survive a fork; so this has its own main. */
#include "containers.h"
#include "harness.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define AS_REPORT(expression, report) report,
static const char *const reports[] = {VIOLATIONS(AS_REPORT)};

enum { HOST_READS_SPAN = COUNT_OF(reports), HOST_READS_TABLE, HOST_WRITES_TABLE, CASES };

static int touch_device_memory(int which) {
    alignas(LANES_ALIGNMENT) static char pretend[8 * LANES_ALIGNMENT];
    lanes_buffer buffer = {pretend, sizeof pretend, LANES_DEVICE, NULL};
    if (which == HOST_READS_SPAN) {
        buffer.size = 2 * sizeof(int32_t);
        return LANES_AT(LANES_BUFFER_SPAN(ints, buffer), 1);
    }
    hits table;
    if (hits_bind(&table, buffer, 2, 0) != LANES_OK)
        return EXIT_FAILURE;
    if (which == HOST_READS_TABLE)
        return hits_get(table, 1).layer;
    hits_set(table, 1, (hits_row){0});
    return EXIT_SUCCESS;
}

static int commit(lanes_target target, int which) {
    if (!lanes_target_is_usable(target))
        return EXIT_SKIP;
    if (which >= HOST_READS_SPAN)
        return touch_device_memory(which);
    lanes_buffer digits;
    violation_args args = {.which = which};
    if (lanes_buffer_allocate(&digits, lanes_target_memory(target), 10 * sizeof(int32_t), 0) ||
        hits_allocate(&args.t, lanes_target_memory(target), 5, 0))
        return EXIT_FAILURE;
    args.s = LANES_BUFFER_SPAN(ints, digits);
    lanes_config config = {.target = target, .teams = 1, .groups = 1, .width = 1};
    lanes_status status = lanes_launch(&violate, &config, &args, sizeof args);
    if (status == LANES_OK && target == LANES_CUDA)
        status = lanes_stream_synchronize(NULL);
    fflush(stdout);
    if (status > LANES_ERROR_CUDA)
        abort();
    return EXIT_SUCCESS;
}

/* Returns the child's wait status. */
static int commit_in_child(lanes_target target, int which, char *output, size_t size) {
    int ends[2], status = 0;
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        exit(EXIT_FAILURE);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        _exit(commit(target, which));
    }
    close(ends[1]);
    FILE *from_child = fdopen(ends[0], "r");
    output[fread(output, 1, size - 1, from_child)] = '\0';
    fclose(from_child);
    waitpid(child, &status, 0);
    return status;
}

static bool is_reported(const char *output, const char *file, const char *report) {
    const char *place = strstr(output, file);
    char text[100];
    int line = 0;
    return place && sscanf(place + strlen(file), ":%d: %99[^\n]", &line, text) == 2 && line > 0 &&
           strcmp(text, report) == 0;
}

int main(int argc, char **argv) {
    lanes_target target;
    if (argc != 2 || lanes_target_parse(argv[1], &target) != LANES_OK)
        return EXIT_FAILURE;
    int result = EXIT_SUCCESS;
    for (int which = 0; which < CASES; which++) {
        char output[4096];
        int status = commit_in_child(target, which, output, sizeof output);
        if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SKIP)
            return EXIT_SKIP;
        bool here = which == HOST_READS_SPAN, in_row_function = which >= HOST_READS_SPAN - 1;
        const char *file = here              ? __FILE__
                           : in_row_function ? "containers.h"
                                             : "containers_kernel.c";
        const char *report = which < HOST_READS_SPAN
                                 ? reports[which]
                                 : "host accesses index 1 of device memory of size 2";
        if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT ||
            !is_reported(output, file, report)) {
            fprintf(stderr, "expected \"%s\" from %s; got status %d and:\n%s\n", report, file,
                    status, output);
            result = EXIT_FAILURE;
        }
    }
    return result;
}
