#include "bridge/lines.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_MEBIBYTES = 256 };

static char *read_text(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        fail(AMPLANE_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        fail(AMPLANE_ERROR_INPUT, "cannot read %s: it is not a regular file", path);
    const size_t size = (size_t)status.st_size;
    if (size > (size_t)MAX_MEBIBYTES << 20)
        fail(AMPLANE_ERROR_LIMIT, "%s is larger than the limit of %d MiB", path, MAX_MEBIBYTES);

    char *text = NEW(arena, char, size + 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(AMPLANE_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    const size_t length = fread(text, 1, size, file);
    fclose(file);
    if (length != size)
        fail(AMPLANE_ERROR_INPUT, "cannot read all of %s", path);
    if (strlen(text) != size)
        fail(AMPLANE_ERROR_INPUT, "%s holds a null byte: save it as ASCII or UTF-8", path);
    return text;
}

StringArray lines_read(Arena *arena, const char *path) {
    char *next = read_text(arena, path);
    if (strncmp(next, "\xEF\xBB\xBF", 3) == 0)
        next += 3;
    StringArray lines = {0};
    while (*next) {
        char *line = next, *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = '\0';
        APPEND(arena, lines, line);
    }
    return lines;
}
