#include "text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 32 << 10, MAX_LINE = 4 << 20 };

void input_open(Input *input, Arena *arena, const char *path) {
    bool is_standard = strcmp(path, "-") == 0;
    *input = (Input){.name = is_standard ? "standard input" : path, .arena = arena};
    input->next = input->end = text_reserve(arena, &input->buffer, 0);
    *input->end = '\0';

    int descriptor =
        is_standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        fail(AMPLANE_ERROR_INPUT, "cannot open %s: %s", input->name, strerror(errno));
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        input->file_size = (uint64_t)status.st_size;
    input->file = gzdopen(descriptor, "rb");
    if (!input->file) {
        close(descriptor);
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    }
}

void input_close(Input *input) {
    if (input->file)
        gzclose(input->file);
    input->file = NULL;
}

void fail_line(const char *name, size_t line_number, const char *format, ...) {
    amplane_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    fail(AMPLANE_ERROR_INPUT, "%s:%zu: %s", name, line_number, cause.message);
}

static void refill(Input *input) {
    size_t kept = (size_t)(input->end - input->next);
    if (kept > MAX_LINE)
        fail(AMPLANE_ERROR_LIMIT, "%s:%zu: the line is longer than the limit of %d MB", input->name,
             input->line_number + 1, MAX_LINE >> 20);
    memmove(input->buffer.items, input->next, kept);
    input->buffer.count = kept;
    char *place = text_reserve(input->arena, &input->buffer, CHUNK);

    int count = gzread(input->file, place, CHUNK), cause = Z_OK;
    if (count <= 0)
        gzerror(input->file, &cause);
    if (cause == Z_ERRNO)
        fail(AMPLANE_ERROR_INPUT, "cannot read %s: %s", input->name, strerror(errno));
    if (cause == Z_MEM_ERROR)
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    if (cause != Z_OK)
        fail_line(input->name, input->line_number + 1, "the gzip data are %s",
                  cause == Z_BUF_ERROR ? "truncated" : "corrupt");
    input->is_drained = count == 0;
    input->next = input->buffer.items;
    input->end = place + count;
    *input->end = '\0';
}

bool input_read_line(Input *input, Line *line) {
    char *end;
    /* A CR at the buffer's end may be half of a CRLF. */
    while (end = input->next + strcspn(input->next, "\r\n"),
           end + (*end == '\r') == input->end && !input->is_drained)
        refill(input);
    if (input->next == input->end)
        return false;
    input->line_number++;
    if (!*end && end != input->end)
        fail_line(input->name, input->line_number,
                  "a zero byte: the file is corrupt, binary or UTF-16, not plain text");
    line->start = input->next;
    line->end = end;
    line->next = input->next = end + (end[0] == '\r' && end[1] == '\n') + (end != input->end);
    return true;
}

double input_share_read(const Input *input) {
    double unpacked = (double)gztell(input->file);
    if (!input->file_size || unpacked <= 0)
        return 0;
    double taken = 1 - (double)(input->end - input->next) / unpacked;
    return taken * (double)gzoffset(input->file) / (double)input->file_size;
}

const char *skip_byte_order_mark(Line line) {
    return line.start + (strncmp(line.start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
}
