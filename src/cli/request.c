#include "cli/request.h"

#include "text/decimal.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum { SWITCH, TEXT, SETTING, CHOICE, COUNT, INTEGER, POSITIVE } FlagKind;

typedef struct {
    const char *name;
    const char *value; /* for a CHOICE, the words for 0, 1, ... between bars */
    FlagKind kind;
    unsigned commands;
    size_t offset;
    const char *help;
} Flag;

enum {
    FOR_EVENTS = FOR_EVAL | FOR_REWEIGHT,
    FOR_RUNS = FOR_EVENTS | FOR_BENCH,
    FOR_VALUES = FOR_RUNS | FOR_INFO,
    FOR_MODELS = FOR_VALUES | FOR_GENERATE
};

#define AT(member) offsetof(CliRequest, member)

/* clang-format off */
static const Flag flags[] = {
    {"--output", "FILE", TEXT, FOR_GENERATE, AT(output),
     "for the events; gzip if it ends in .gz (also -o)"},
    {"--events", "N", INTEGER, FOR_GENERATE, AT(wanted_events),
     "default: the run card's; 0 for the cross section alone"},
    {"--report", "FILE", TEXT, FOR_GENERATE, AT(report),
     "an HTML page: subprocesses, convergence and distributions"},
    {"--run-card", "FILE", TEXT, FOR_GENERATE, AT(run_card),
     "MadGraph's run card, whose entries --set changes too"},
    {"--customize", "FILE", TEXT, FOR_GENERATE, AT(customisation),
     "MadGraph's 'set' commands, as they follow 'launch'"},
    {"--reweight", "CARD|off", TEXT, FOR_GENERATE, AT(reweight_card),
     "add the weights of a reweight card (default: the directory's or the grids')"},
    {"--polynomial", "NAMES|all", TEXT, FOR_GENERATE, AT(polynomial),
     "add each weight's coefficients in these inputs"},
    {"--seed", "S", INTEGER, FOR_GENERATE, AT(seed), "default: the run card's, or else a new one"},
    {"--accuracy", "SHARE", POSITIVE, FOR_GENERATE, AT(accuracy),
     "of the cross section (default 0.002 to 0.008, by --events)"},
    {"--overweight", "SHARE", POSITIVE, FOR_GENERATE, AT(overweight),
     "that lies above the common weight (default 0.001)"},
    {"--tchannel-widths", "keep|zero", CHOICE, FOR_GENERATE, AT(tchannel_widths),
     "default zero, as in MadEvent"},
    {"--save-grids", "FILE", TEXT, FOR_GENERATE, AT(save_grids),
     "save the training, for jobs that give FILE as their PROCESS"},
    {"--train-for", "N", COUNT, FOR_GENERATE, AT(train_for),
     "events of all such jobs together (default 1e6)"},
    {"--grids", "FILE", TEXT, FOR_GENERATE, AT(grids),
     "use saved grids, if they are for this process and these cards"},
    {"--random", "N", COUNT, FOR_EVAL, AT(random), "evaluate N random points"},
    {"--energy", "GEV", POSITIVE, FOR_EVAL | FOR_BENCH, AT(energy),
     "of random collisions (default 1500, or above threshold)"},
    {"--seed", "S", INTEGER, FOR_EVAL | FOR_BENCH, AT(seed), "of random points (default 0)"},
    {"--write-points", "FILE", TEXT, FOR_EVAL, AT(write_points),
     "save the random points; - prints each before its value"},
    {"--events", "N", COUNT, FOR_BENCH, AT(events), "in a batch (default: to suit the back end)"},
    {"--seconds", "S", POSITIVE, FOR_BENCH, AT(seconds), "to measure for (default 1)"},
    {"--draw", NULL, SWITCH, FOR_BENCH, AT(draw), "also draw a helicity and a colour flow"},
    {"--show", "diagrams|graph|program", CHOICE, FOR_INFO, AT(show),
     "print that stage of a process's planning"},
    {"--write-card", "FILE", TEXT, FOR_INFO, AT(write_card),
     "write the parameter card in use; - prints it"},
    {"--output", "OUTPUT", TEXT, FOR_REWEIGHT, AT(output),
     "a file (.gz: gzip; .npz: NumPy) or a folder (also -o)"},
    {"--polynomial", "NAMES|all", TEXT, FOR_REWEIGHT, AT(polynomial),
     "in place of a card: add the coefficients in these inputs"},
    {"--replace-weights", NULL, SWITCH, FOR_REWEIGHT, AT(replace_weights),
     "replace weights whose ids exist already"},
    {"--process", "PROCESS", TEXT, FOR_EVENTS, AT(process),
     "of an event file (default: its banner's, or inferred)"},
    {"--helicity", "event|sum", CHOICE, FOR_EVENTS, AT(helicity),
     "for event files (default sum; event gives MadGraph's weights)"},
    {"--frame", "partonic|lab", CHOICE, FOR_EVENTS, AT(frame),
     "for event files (default: lab; in weights the run card's)"},
    {"--bodies", "2|3|4", COUNT, FOR_WIDTHS, AT(bodies), "the most that a decay has (default 4)"},
    {"--write-card", "FILE", TEXT, FOR_WIDTHS, AT(write_card),
     "write the card with these widths and tables; - prints it"},
    {"--undo", NULL, SWITCH, FOR_MADEVENT, AT(undo), "remove what the command added"},
    {"--json", NULL, SWITCH, FOR_INFO | FOR_BENCH | FOR_REWEIGHT | FOR_GENERATE | FOR_WIDTHS,
     AT(json), "print the result as JSON"},
    {"--model", "NAME[-RESTRICTION]", TEXT, FOR_MODELS | FOR_WIDTHS, AT(model),
     "sm (default), a UFO folder, or one in AMPLANE_MODEL_PATH"},
    {"--widths", "fixed|complex-mass", CHOICE, FOR_MODELS | FOR_WIDTHS, AT(widths),
     "default: as the banner or process card says, or fixed"},
    {"--card", "FILE", TEXT, FOR_MODELS | FOR_WIDTHS, AT(card), "an SLHA parameter card"},
    {"--set", "NAME=VALUE", SETTING, FOR_MODELS | FOR_WIDTHS, AT(settings),
     "change an input, as MT=172.5, 'mass 6=172.5' or WT=Auto; may repeat"},
    {"--tchannel-widths", "keep|zero", CHOICE, FOR_VALUES, AT(tchannel_widths),
     "default keep, but for Amplane's events as they were made"},
    {"--bwcutoff", "N", POSITIVE, FOR_VALUES, AT(bwcutoff),
     "a single $ zeroes its propagator within so many widths"},
    {"--off-shell", "refuse|keep|project", CHOICE, FOR_EVENTS, AT(off_shell),
     "default refuse for points, project for event files"},
    {"--backend", "auto|scalar|sse2|avx2|avx512|neon|cuda", CHOICE, FOR_MODELS, AT(backend),
     "default auto: the widest vector unit, or the GPU for a large job"},
    {"--precision", "double|single", CHOICE, FOR_MODELS, AT(precision), "default double"},
    {"--threads", "N", COUNT, FOR_MODELS, AT(threads), "default: the cores that it may use"},
    {"--device", "N", INTEGER, FOR_MODELS, AT(device), "CUDA's number for the GPU (default 0)"},
    {"--help", NULL, SWITCH, ~0u, AT(help), "print this text (also -h)"},
};
/* clang-format on */

static const Flag *find_flag(const char *word, size_t length, unsigned command) {
    if (length == 2 && (word[1] == 'h' || word[1] == 'o')) {
        word = word[1] == 'h' ? "--help" : "--output";
        length = strlen(word);
    }
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (strncmp(flag->name, word, length) == 0 && !flag->name[length] &&
            flag->commands & command)
            return flag;
    return NULL;
}

static _Noreturn void refuse_value(const Flag *flag, const char *wanted, const char *value) {
    fail(AMPLANE_ERROR_ARGUMENT, "%s takes %s, not '%s'", flag->name, wanted, value);
}

static int read_choice(const Flag *flag, const char *value) {
    const char *word = flag->value;
    for (int choice = 0; *word; choice++) {
        size_t length = strcspn(word, "|");
        if (strncasecmp(word, value, length) == 0 && !value[length])
            return choice;
        word += length + (word[length] == '|');
    }
    refuse_value(flag, flag->value, value);
}

/* Takes 1e6 as well, and seeds of 64 bits. */
static uint64_t read_integer(const Flag *flag, const char *value) {
    uint64_t least = flag->kind == COUNT;
    if (*value && !value[strspn(value, "0123456789")]) {
        errno = 0;
        uint64_t integer = strtoumax(value, NULL, 10);
        if (!errno && integer >= least)
            return integer;
    }
    double real;
    if (!decimal_read_all(value, &real) || real < (double)least || real > 0x1p53 ||
        real != floor(real))
        refuse_value(flag, least ? "a whole number from 1" : "a whole number from 0", value);
    return (uint64_t)real;
}

static void store(Arena *arena, CliRequest *request, const Flag *flag, const char *value) {
    void *member = (char *)request + flag->offset;
    double real;
    switch (flag->kind) {
    case SWITCH: *(bool *)member = true; break;
    case CHOICE: *(int *)member = read_choice(flag, value); break;
    case COUNT:
    case INTEGER: *(uint64_t *)member = read_integer(flag, value); break;
    case TEXT:
        if (!*value)
            refuse_value(flag, flag->value, value);
        *(const char **)member = value;
        break;
    case SETTING:
        if (*value == '=' || !strchr(value, '='))
            refuse_value(flag, flag->value, value);
        APPEND(arena, *(StringArray *)member, value);
        break;
    case POSITIVE:
        if (!decimal_read_all(value, &real) || real <= 0)
            refuse_value(flag, "a positive number", value);
        *(double *)member = real;
        break;
    }
}

/* A process may start with a negative PDG code, which rules out getopt. */
static bool is_flag(const char *word) {
    return word[0] == '-' && word[1] && !(word[1] >= '0' && word[1] <= '9');
}

CliRequest request_parse(Arena *arena, char **words, const char *command_name, unsigned command) {
    CliRequest request = {.off_shell = NOT_GIVEN,
                          .helicity = NOT_GIVEN,
                          .frame = NOT_GIVEN,
                          .show = NOT_GIVEN,
                          .widths = NOT_GIVEN,
                          .device = NO_COUNT,
                          .wanted_events = NO_COUNT,
                          .tchannel_widths = NOT_GIVEN};
    for (bool flags_ended = false; *words;) {
        const char *word = *words++;
        if (flags_ended || !is_flag(word)) {
            APPEND(arena, request.operands, word);
            continue;
        }
        if ((flags_ended = strcmp(word, "--") == 0))
            continue;

        size_t length = strcspn(word, "=");
        const Flag *flag = find_flag(word, length, command);
        if (!flag)
            fail(AMPLANE_ERROR_ARGUMENT, "%s has no flag %.*s", command_name, (int)length, word);
        if (flag->kind == SWITCH && word[length])
            fail(AMPLANE_ERROR_ARGUMENT, "%s takes no value", flag->name);
        if (flag->kind != SWITCH && !word[length] && !*words)
            fail(AMPLANE_ERROR_ARGUMENT, "%s needs a value: %s", flag->name, flag->value);
        store(arena, &request, flag,
              flag->kind == SWITCH ? ""
              : word[length]       ? word + length + 1
                                   : *words++);
    }
    if (request.threads > INT32_MAX || (request.device > INT32_MAX && request.device != NO_COUNT))
        fail(AMPLANE_ERROR_ARGUMENT, "the value of %s is too large",
             request.threads > INT32_MAX ? "--threads" : "--device");
    return request;
}

void request_print_flags(unsigned command) {
    enum { HELP_COLUMN = 32 };
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (!(flag->commands & command))
            continue;
        int width = printf("  %s %s", flag->name, flag->value ? flag->value : "");
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", flag->help);
    }
}
