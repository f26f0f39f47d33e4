#include "bridge/setup/subprocess.h"

#include "bridge/setup/fortran.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *path;
    int legs, initial_legs;
    Description description;
    Index propagators;
} SubprocessReader;

static Fortran read_file(const SubprocessReader *reader, const char *name) {
    return fortran_read(reader->arena, reader->path, name);
}

/* --- The process --- */

/* The first comment that names a process, as in
 *
 *     Process: g g > t t~ WEIGHTED<=2 @1
 *     *   Decay: t > b w+ WEIGHTED<=2
 *     *     Decay: w+ > e+ ve WEIGHTED<=2
 *
 * A decay is indented under its parent, and a long line goes on one column further in. */
static const char *read_process(const Fortran *matrix) {
    enum { MARGIN = 5, MAX_LINES = 200 };
    const char *const *line = matrix->comments.items, *const *end = line + matrix->comments.count;
    while (line != end && !strstr(*line, "Process: "))
        line++;
    if (line == end)
        fail_layout(matrix->path, "no comment names the process");
    if (end - line > MAX_LINES)
        end = line + MAX_LINES;

    Arena *arena = matrix->arena;
    const char *text = strstr(*line, "Process: ") + strlen("Process: ");
    int open = 0;
    for (line++; line != end && **line && !strstr(*line, "Process: "); line++) {
        const char *decay = strstr(*line, "Decay: ");
        if (!decay) {
            text = arena_format(arena, "%s %s", text, *line + strspn(*line, " "));
            continue;
        }
        if (!open && strchr(text, '@') && strchr(strchr(text, '@'), '='))
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "%s: orders after '@' in a decay chain are not supported here, since MadGraph's "
                 "code does not record their values",
                 matrix->path);
        const int depth = (int)(decay - *line - MARGIN - (int)strlen("* ")) / 2;
        if (depth < 1 || depth > open + 1)
            fail_layout(matrix->path, "a decay has no parent");
        for (; open >= depth; open--)
            text = arena_format(arena, "%s)", text);
        text = arena_format(arena, "%s, (%s", text, decay + strlen("Decay: "));
        open++;
    }
    for (; open; open--)
        text = arena_format(arena, "%s)", text);
    return text;
}

/* Where a single `$` zeroes a propagator, the name of that line's routine has P1D. Otherwise
 * MadEvent only cuts the channels that have the line. */
static double read_bwcutoff(const Fortran *matrix) {
    enum { MADEVENT_DEFAULT = 15 };
    return fortran_has(matrix, "P1D_") ? MADEVENT_DEFAULT : 0;
}

/* A propagator's width is FK_NAME or FK_ZERO, unless MadGraph has dropped it from a t-channel. */
static amplane_tchannel_widths read_tchannel_widths(const Fortran *matrix) {
    return fortran_has(matrix, ",ZERO,W(1,") ? AMPLANE_TCHANNEL_WIDTHS_ZERO
                                             : AMPLANE_TCHANNEL_WIDTHS_KEEP;
}

/* --- Helicities and flows --- */

/* MadGraph polarises a beam only if it is a fermion in all the directory's processes. */
static void read_polarised_beams(SubprocessReader *reader, const Fortran *matrix) {
    for (int beam = 1; beam <= reader->initial_legs; beam++)
        if (fortran_has(matrix, "POL(JJ).NE.") ||
            fortran_has(matrix, arena_format(reader->arena, "POL(%d).NE.", beam)))
            APPEND(reader->arena, reader->description.polarised_beams, beam);
}

static void read_helicities(SubprocessReader *reader, const Fortran *matrix) {
    const int count = fortran_count(matrix, "NCOMB", 1, DESCRIPTION_MAX_NUMBER);
    for (int row = 1; row <= count; row++)
        APPEND(reader->arena, reader->description.helicities,
               fortran_integers(matrix, reader->legs, "NHEL(I,%d)", row));
}

static void read_flows(SubprocessReader *reader, const Fortran *leshouche, int count) {
    for (int flow = 1; flow <= count; flow++) {
        const IntArray colour = fortran_integers(leshouche, reader->legs, "ICOLUP(1,I,%d,1)", flow);
        const IntArray anti = fortran_integers(leshouche, reader->legs, "ICOLUP(2,I,%d,1)", flow);
        IntArray tags = {0};
        for (int leg = 0; leg < reader->legs; leg++) {
            APPEND(reader->arena, tags, colour.items[leg]);
            APPEND(reader->arena, tags, anti.items[leg]);
        }
        APPEND(reader->arena, reader->description.flows, tags);
    }
}

static IntArray read_allowed_flows(const SubprocessReader *reader, const Fortran *coloramps,
                                   int config) {
    const int count = (int)reader->description.flows.count;
    IntArray flows = {0};
    for (int flow = 0; flow < count; flow++)
        APPEND(reader->arena, flows, flow);
    if (count == 1) /* a colourless process has the table in another form */
        return flows;
    const IntArray is_allowed = fortran_integers(coloramps, count, "ICOLAMP(I,%d,1)", config);
    flows.count = 0;
    for (int flow = 0; flow < count; flow++)
        if (is_allowed.items[flow])
            flows.items[flows.count++] = flow;
    return flows;
}

/* --- Channels --- */

/* ZERO, or ABS(NAME). */
static const char *read_parameter(const Fortran *props, const char *table, int line, int config) {
    const char *text = fortran_text(props, "%s(%d,%d)", table, -line, config);
    if (strcmp(text, "ZERO") == 0)
        return NULL;
    const int length = (int)strlen(text) - (int)strlen("ABS()");
    if (strncmp(text, "ABS(", 4) != 0 || length < 1 || strcspn(text + 4, "()") != (size_t)length)
        fail_layout(props->path, "'%.60s' is not a parameter", text);
    return arena_format(props->arena, "%.*s", length, text + 4);
}

/* As in MadEvent's own weights, a t-channel has no width. Of a propagator's two sides the smaller
 * is kept, so that channels share it from whichever end they reach it. */
static int add_propagator(SubprocessReader *reader, Propagator propagator) {
    const uint32_t initial = (1u << reader->initial_legs) - 1;
    const uint32_t other_side = ~propagator.legs & UINT32_MAX >> (32 - reader->legs);
    if ((propagator.legs & initial) && (other_side & initial))
        propagator.width = NULL;
    const int excess = 2 * __builtin_popcount(propagator.legs) - reader->legs;
    if (excess > 0 || (excess == 0 && other_side < propagator.legs))
        propagator.legs = other_side;

    const char *key = arena_format(reader->arena, "%x %s %s", propagator.legs,
                                   propagator.mass ? propagator.mass : "",
                                   propagator.width ? propagator.width : "");
    bool is_new;
    const int number = index_insert(reader->arena, &reader->propagators, key, strlen(key), &is_new);
    if (is_new)
        APPEND(reader->arena, reader->description.propagators, propagator);
    return number;
}

/* IFOREST joins two lines, each a leg k or an earlier propagator -k, into the next propagator. */
static IntArray read_propagators(SubprocessReader *reader, const Fortran *configs,
                                 const Fortran *props, int config) {
    uint32_t legs_of[DESCRIPTION_MAX_LEGS] = {0};
    IntArray propagators = {0};
    for (int line = 1; line <= reader->legs - 3; line++) {
        const IntArray parts = fortran_integers(configs, 2, "IFOREST(I,%d,%d)", -line, config);
        FOR_EACH (part, parts) {
            if (!*part || *part <= -line || *part > reader->legs)
                fail_layout(configs->path, "IFOREST(I,%d,%d) names no earlier line", -line, config);
            legs_of[line] |= *part > 0 ? 1u << (*part - 1) : legs_of[-*part];
        }
        const Propagator propagator = {legs_of[line], read_parameter(props, "PRMASS", line, config),
                                       read_parameter(props, "PRWIDTH", line, config)};
        APPEND(reader->arena, propagators, add_propagator(reader, propagator));
    }
    return propagators;
}

/* Of SPROP and TPRID, for s- and t-channels, one is 0. */
static IntArray read_particles(SubprocessReader *reader, const Fortran *configs, int config) {
    IntArray particles = {0};
    for (int line = 1; line <= reader->legs - 3; line++) {
        const int s = *fortran_integers(configs, 1, "SPROP(I,%d,%d)", -line, config).items;
        const int t = *fortran_integers(configs, 1, "TPRID(%d,%d)", -line, config).items;
        APPEND(reader->arena, particles, s ? s : t);
    }
    return particles;
}

static void read_channels(SubprocessReader *reader) {
    const Fortran configs = read_file(reader, "configs.inc");
    const Fortran props = read_file(reader, "props.inc");
    const Fortran map = read_file(reader, "config_subproc_map.inc");
    const Fortran coloramps = read_file(reader, "coloramps.inc");
    const int count = fortran_count(&configs, "MAPCONFIG(0)", 1, DESCRIPTION_MAX_NUMBER);
    for (int config = 1; config <= count; config++) {
        const char *diagram = arena_format(reader->arena, "CONFSUB(I,%d)", config);
        const Configuration channel = {
            .diagram = fortran_count(&map, diagram, 1, DESCRIPTION_MAX_NUMBER),
            .propagators = read_propagators(reader, &configs, &props, config),
            .flows = read_allowed_flows(reader, &coloramps, config),
            .particles = read_particles(reader, &configs, config)};
        APPEND(reader->arena, reader->description.channels, channel);
    }
}

/* --- The whole --- */

/* pages.f calls these routines, or stands in for them. */
static void check_routines(const Fortran *matrix, const Fortran *dsig) {
    static const char *const heads[] = {
        "SMATRIX1(P,RHEL,RCOL,CHANNEL,IVEC,ANS,IHEL,ICOL)",
        "DSIGPROC(PP,ICONF,IPROC,IMIRROR,SYMCONF,CONFSUB,WGT,IMODE)",
        ("DSIG_VEC(ALL_P,ALL_WGT,ALL_XBK,ALL_Q2FACT,ALL_CM_RAP,ICONF_VEC,IPROC,IMIRROR_VEC,ALL_OUT,"
         "VECSIZE_USED)")};
    for (size_t index = 0; index < COUNT_OF(heads); index++) {
        const Fortran *file = index ? dsig : matrix;
        if (!fortran_has(file, heads[index]))
            fail_layout(file->path, "it lacks the %s of MadGraph 3.6 and 3.7", heads[index]);
    }
}

MadeventSubprocess madevent_subprocess_read(Arena *arena, const char *path) {
    SubprocessReader reader = {.arena = arena, .path = path};
    const Fortran sizes = read_file(&reader, "maxamps.inc");
    if (fortran_count(&sizes, "MAXSPROC", 1, DESCRIPTION_MAX_NUMBER) != 1)
        fail_layout(path, "it holds several matrix elements, and the bridge serves one");
    const Fortran external = read_file(&reader, "nexternal.inc");
    reader.legs = fortran_count(&external, "NEXTERNAL", 3, DESCRIPTION_MAX_LEGS);
    reader.initial_legs = fortran_count(&external, "NINCOMING", 1, 2);

    const Fortran matrix = read_file(&reader, "matrix1.f");
    const Fortran dsig = read_file(&reader, "auto_dsig.f");
    check_routines(&matrix, &dsig);
    reader.description.process = read_process(&matrix);
    reader.description.bwcutoff = read_bwcutoff(&matrix);
    reader.description.tchannel_widths = read_tchannel_widths(&matrix);
    read_polarised_beams(&reader, &matrix);
    read_helicities(&reader, &matrix);

    const Fortran leshouche = read_file(&reader, "leshouche.inc");
    read_flows(&reader, &leshouche, fortran_count(&sizes, "MAXFLOW", 1, DESCRIPTION_MAX_NUMBER));
    read_channels(&reader);
    return (MadeventSubprocess){path, reader.description,
                                fortran_integers(&leshouche, reader.legs, "IDUP(I,1,1)")};
}
