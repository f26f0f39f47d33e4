/* The command `amplane`: finds the subcommand, runs it, and turns its failure into a status. */
#include "cli/job.h"

#include <signal.h>
#include <string.h>

typedef struct {
    const char *name;
    void (*run)(CliJob *job);
    unsigned flags;
    const char *forms; /* its operands, one form a line */
    const char *purpose;
} Command;

static const Command commands[] = {
    {"generate", run_generate, FOR_GENERATE,
     "PROCESS -o EVENTS.lhe[.gz]\nPROCESS_CARD|MADGRAPH_DIR|CARDS -o EVENTS.lhe[.gz]\nPROCESS "
     "--events "
     "0\n"
     "PROCESS --save-grids GRIDS\nGRIDS --seed S --events N -o EVENTS.lhe[.gz]",
     "Generate unweighted events at leading order, or only compute the cross section.\n"
     "Under mpirun or srun the ranks share the work."},
    {"eval", run_eval, FOR_EVAL, "PROCESS POINTS\nPROCESS --random N\nEVENTS.lhe[.gz]",
     "Print |M|^2, one event a line. A row of POINTS (a file, or -) has E px py pz of each leg,\n"
     "after the legs' PDG codes if PROCESS has several subprocesses."},
    {"info", run_info, FOR_INFO, "[PROCESS]\n--model NAME",
     "List the back ends and the models that can be found; or describe a process, with the\n"
     "inputs that it depends on; or a model."},
    {"widths", run_widths, FOR_WIDTHS, "PARTICLE...\nall",
     "Print widths and branching ratios at tree level, or write the card with its decay tables."},
    {"bench", run_bench, FOR_BENCH, "PROCESS", "Measure events per second on random points."},
    {"reweight", run_reweight, FOR_REWEIGHT, "EVENTS... REWEIGHT_CARD -o OUTPUT",
     "Add the weights of a MadGraph reweight card to Les Houches files, and print their\n"
     "cross sections. Under mpirun or srun the ranks share out the files."},
    {"madevent", run_madevent, FOR_MADEVENT, "PROCESS_DIR",
     "Let a directory that MadGraph wrote for CUDACPP run on Amplane."},
};

typedef struct {
    CliJob job;
    char **words;
    const Command *command;
} Invocation;

static void print_lines(const char *indent, const char *lead, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        printf("%s%s%.*s\n", indent, lead, (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static void print_usage(Arena *arena, const Command *command) {
    print_lines("  ", arena_format(arena, "amplane %s ", command->name), command->forms);
    print_lines("      ", "", command->purpose);
}

static void print_overview(Arena *arena) {
    puts("Amplane generates events and computes tree-level |M|^2, for any process and "
         "model.\n\nUsage:");
    for (size_t index = 0; index < COUNT_OF(commands); index++)
        print_usage(arena, &commands[index]);
    puts("  amplane --version\n\n"
         "PROCESS is in MadGraph's syntax, in quotes:  amplane eval \"g g > t t~ g\" --random 3\n"
         "'amplane COMMAND --help' lists a command's flags.\n"
         "Exit status: 0, 1 for bad input, 2 for bad usage.");
}

static const Command *find_command(const char *name) {
    for (size_t index = 0; index < COUNT_OF(commands); index++)
        if (strcmp(commands[index].name, name) == 0)
            return &commands[index];
    fail(AMPLANE_ERROR_ARGUMENT, "unknown command '%s'", name);
}

static void run_command(CliJob *job, const Command *command, char **words) {
    job->request = request_parse(&job->arena, words, command->name, command->flags);
    if (!job->request.help) {
        command->run(job);
        return;
    }
    puts("Usage:");
    print_usage(&job->arena, command);
    puts("\nFlags:");
    request_print_flags(command->flags);
}

static void dispatch(void *context) {
    Invocation *invocation = context;
    const char *first = invocation->words[0];
    if (!first)
        fail(AMPLANE_ERROR_ARGUMENT, "no command was given");
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_overview(&invocation->job.arena);
    } else if (strcmp(first, "--version") == 0) {
        printf("amplane %s\n", amplane_version());
    } else {
        invocation->command = find_command(first);
        run_command(&invocation->job, invocation->command, invocation->words + 1);
    }
    check_printed();
}

int main(int count, char **words) {
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then a write error like any other */

    Invocation invocation = {.words = words + (count > 0)};
    amplane_error error;
    amplane_status status = attempt(dispatch, &invocation, &error);
    fflush(stdout);
    if (status != AMPLANE_OK)
        print_error(&error);
    if (status == AMPLANE_ERROR_ARGUMENT)
        fprintf(stderr, "Try 'amplane %s%s--help'.\n",
                invocation.command ? invocation.command->name : "", invocation.command ? " " : "");
    job_finish(&invocation.job);
    return status == AMPLANE_OK ? 0 : status == AMPLANE_ERROR_ARGUMENT ? 2 : 1;
}
