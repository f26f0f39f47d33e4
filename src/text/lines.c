#include "text/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 32 << 10, MAX_LINE = 4 << 20, MAX_LISTED = 256 << 20 };

void input_open(Input *input, Arena *arena, const char *path) {
    bool is_standard = strcmp(path, "-") == 0;
    *input = (Input){
        .name = is_standard ? "standard input" : path, .line_limit = MAX_LINE, .arena = arena};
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

void input_open_text(Input *input, Arena *arena, const char *name, const char *text) {
    char *copy = arena_format(arena, "%s", text);
    *input = (Input){.name = name, .next = copy, .end = copy + strlen(copy), .is_drained = true};
}

void input_close(Input *input) {
    if (input->file)
        gzclose(input->file);
    input->file = NULL;
}

static void refuse_other_packing(const Input *input, const char *start) {
    static const char *const signatures[][2] = {{"\xFD"
                                                 "7zXZ",
                                                 "xz"},
                                                {"\x28\xB5\x2F\xFD", "zstd"},
                                                {"PK\3\4", "zip"},
                                                {"\x04\x22\x4D\x18", "lz4"},
                                                {"BZh", "bzip2"}};
    for (size_t k = 0; k < COUNT_OF(signatures); k++)
        if (strncmp(start, signatures[k][0], strlen(signatures[k][0])) == 0)
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "%s is packed with %s, but only plain text and gzip are read: unpack it first",
                 input->name, signatures[k][1]);
}

static void refill(Input *input) {
    const Place next = {input->name, input->line_number + 1};
    size_t kept = (size_t)(input->end - input->next);
    if (kept > input->line_limit)
        fail_at(next, AMPLANE_ERROR_LIMIT, "the line is longer than the limit of %zu MB",
                input->line_limit >> 20);
    memmove(input->buffer.items, input->next, kept);
    input->buffer.count = kept;
    /* A long line doubles, or searching it anew after each chunk would take quadratic time. */
    const size_t wanted = kept > CHUNK ? kept : CHUNK;
    char *place = text_reserve(input->arena, &input->buffer, wanted);

    int count = gzread(input->file, place, (unsigned)wanted), cause = Z_OK;
    if (count <= 0)
        gzerror(input->file, &cause);
    if (cause == Z_ERRNO)
        fail(AMPLANE_ERROR_INPUT, "cannot read %s: %s", input->name, strerror(errno));
    if (cause == Z_MEM_ERROR)
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    if (cause != Z_OK)
        fail_at(next, AMPLANE_ERROR_INPUT, "the gzip data are %s",
                cause == Z_BUF_ERROR ? "truncated" : "corrupt");
    input->is_drained = count == 0;
    input->next = input->buffer.items;
    input->end = place + count;
    *input->end = '\0';
    if (input->line_number == 0)
        refuse_other_packing(input, input->next);
}

static size_t line_length(const char *line) {
    return strcspn(line, "\r\n");
}

/* How many bytes the line end at `end` has. */
static size_t end_length(const char *end) {
    return (size_t)(end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
}

/* The length of the unseen character at `text`, or 0. */
static size_t unseen_length(const char *text, bool *is_blank) {
    const unsigned char *c = (const unsigned char *)text;
    const unsigned code = (c[0] & 0xF0) == 0xE0 && (c[1] & 0xC0) == 0x80 && (c[2] & 0xC0) == 0x80
                              ? (c[0] & 0xFu) << 12 | (c[1] & 0x3Fu) << 6 | (c[2] & 0x3Fu)
                              : 0;
    const bool is_no_break = c[0] == 0xC2 && c[1] == 0xA0;
    *is_blank =
        is_no_break || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
    return is_no_break ? 2 : *is_blank || code == 0x200B || code == 0xFEFF ? 3 : 0;
}

/* Works in place, and returns the new end. */
static char *clean(char *line) {
    char *end = line + strcspn(line, "\xC2\xE2\xE3\xEF");
    for (const char *from = end; *from;) {
        bool is_blank;
        const size_t length = unseen_length(from, &is_blank);
        if (length == 0 || is_blank)
            *end++ = (char)(is_blank ? ' ' : *from);
        from += length ? length : 1;
    }
    *end = '\0';
    return end;
}

/* Returns where the line's end starts, and moves past it. */
static inline char *take_line(Input *input, char **line) {
    char *end;
    /* A CR at the buffer's end may be half of a CRLF. */
    while (end = input->next + line_length(input->next),
           end + (*end == '\r') == input->end && !input->is_drained)
        refill(input);
    if (input->next == input->end)
        return *line = NULL;
    input->line_number++;
    if (!*end && end != input->end)
        fail_at(
            input_place(input), AMPLANE_ERROR_INPUT,
            "the file is not plain text (ASCII or UTF-8): it has a zero byte, so it is corrupt, "
            "binary or UTF-16");
    *line = input->next;
    input->next = end + end_length(end);
    return end;
}

char *input_read_line(Input *input) {
    char *line, *end = take_line(input, &line);
    if (end) {
        *end = '\0';
        clean(line);
    }
    return line;
}

const char *input_read_verbatim(Input *input, const char **end) {
    char *line;
    take_line(input, &line);
    *end = input->next;
    return line;
}

double input_share_read(const Input *input) {
    double unpacked = (double)gztell(input->file);
    if (!input->file_size || unpacked <= 0)
        return 0;
    double taken = 1 - (double)(input->end - input->next) / unpacked;
    return taken * (double)gzoffset(input->file) / (double)input->file_size;
}

typedef struct {
    Arena *arena, scratch;
    const char *path;
    size_t limit;
    Input input;
    Text text;
} WholeFile;

static void read_whole(void *context) {
    WholeFile *whole = context;
    input_open(&whole->input, &whole->scratch, whole->path);
    whole->input.line_limit = whole->limit;
    *text_reserve(whole->arena, &whole->text, 0) = '\0';
    for (char *line; (line = input_read_line(&whole->input));) {
        const size_t length = strlen(line);
        if (whole->text.count + length > whole->limit)
            fail(AMPLANE_ERROR_LIMIT, "%s is larger than the limit of %zu MB", whole->input.name,
                 whole->limit >> 20);
        line[length] = '\n';
        text_add(whole->arena, &whole->text, line, line + length + 1);
        line[length] = '\0';
    }
}

char *text_read(Arena *arena, const char *path, size_t limit) {
    WholeFile whole = {.arena = arena, .path = path, .limit = limit};
    amplane_error error;
    const amplane_status status = attempt(read_whole, &whole, &error);
    input_close(&whole.input);
    arena_clear(&whole.scratch);
    if (status != AMPLANE_OK)
        rethrow(&error);
    return whole.text.items;
}

char *text_normalise(Arena *arena, const char *text) {
    char *const copy = NEW(arena, char, strlen(text) + 1), *next = copy;
    while (*text) {
        const size_t length = line_length(text);
        memcpy(next, text, length);
        next[length] = '\0';
        next = clean(next);
        if (text[length])
            *next++ = '\n';
        text += length + end_length(text + length);
    }
    *next = '\0';
    return copy;
}

StringArray lines_read(Arena *arena, const char *path) {
    StringArray lines = {0};
    for (char *rest = text_read(arena, path, MAX_LISTED); *rest;) {
        char *line = strsep(&rest, "\n"), *end = rest - 1;
        while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
            *--end = '\0';
        APPEND(arena, lines, line);
    }
    return lines;
}
