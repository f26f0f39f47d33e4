/* amplane eval */
#include "cli/events.h"
#include "cli/points.h"
#include "cli/reweight/sample.h"
#include "reweight/offload.h"
#include "text/decimal.h"
#include "text/text.h"

#include <string.h>
#include <unistd.h>

enum { DIGITS = 17, CPU_BATCH = 1 << 13, GPU_BATCH = 1 << 17 };

typedef struct {
    CliJob *job;
    EventArrays events;
    int32_t *statuses;
    PointsReader reader;
    size_t *line_numbers;
} PointsEvaluation;

static void add_number(Arena *arena, Text *text, double value, char after) {
    char *end = decimal_write(text_reserve(arena, text, DECIMAL_CAPACITY + 1), value, DIGITS);
    *end++ = after;
    text->count = (size_t)(end - text->items);
}

static void add_point(Arena *arena, Text *text, const EventArrays *events, size_t event,
                      char after) {
    size_t first = event * (size_t)events->legs;
    int legs = events->legs;
    if (events->is_mixed)
        for (legs = 0; legs < events->legs && events->pdg[first + (size_t)legs]; legs++)
            text_format(arena, text, "%d ", events->pdg[first + (size_t)legs]);
    for (int column = 0; column < 4 * legs; column++)
        add_number(arena, text, events->momenta[4 * first + (size_t)column],
                   (char)(column + 1 < 4 * legs ? ' ' : after));
}

static void print_value(double value) {
    char text[DECIMAL_CAPACITY + 1];
    char *end = decimal_write(text, value, DIGITS);
    *end++ = '\n';
    fwrite(text, 1, (size_t)(end - text), stdout);
}

static PointsEvaluation *prepare(CliJob *job, size_t capacity) {
    PointsEvaluation *evaluation = NEW(&job->arena, PointsEvaluation, 1);
    evaluation->job = job;
    evaluation->events =
        events_create(job, job_subprocesses(job), capacity, job->request.random > 0);
    evaluation->statuses = NEW(&job->arena, int32_t, capacity);
    evaluation->line_numbers = NEW(&job->arena, size_t, capacity);
    return evaluation;
}

/* Settles the back end for a job of so many events, and returns the batch size that suits it. */
static size_t choose_backend(CliJob *job, double event_count) {
    if (job->request.backend == AMPLANE_BACKEND_AUTO)
        offload_if_worthwhile(&job->process, job->model, job->request.operands.items[0],
                              event_count);
    amplane_options options = {.size = sizeof options};
    job_check(job, amplane_process_options(job->process, &options, &job->error));
    return options.backend == AMPLANE_BACKEND_CUDA ? GPU_BATCH : CPU_BATCH;
}

/* Returns the number of events before the first that was refused; job->error then says why. */
static size_t evaluate(PointsEvaluation *evaluation) {
    CliJob *job = evaluation->job;
    amplane_batch batch = events_batch(&evaluation->events);
    batch.event_status = evaluation->statuses;
    amplane_status status = amplane_evaluate(job->process, &batch, &job->error);
    if (status != AMPLANE_ERROR_EVENT)
        job_check(job, status);
    size_t good = 0;
    while (good < batch.count && evaluation->statuses[good] == AMPLANE_EVENT_OK)
        good++;
    return good;
}

static void eval_random(CliJob *job) {
    const CliRequest *request = &job->request;
    PointsEvaluation *evaluation = prepare(job, choose_backend(job, (double)request->random));
    EventArrays *events = &evaluation->events;
    RandomEvents generator = random_events_create(job, job_subprocesses(job));
    const char *path = request->write_points;
    Output *file = path && !is_standard_output(path) ? job_create_output(job, path) : NULL;
    Text row = {0};

    for (uint64_t done = 0; done < request->random; done += events->count) {
        uint64_t left = request->random - done;
        random_events_fill(&generator, events, left < events->capacity ? left : events->capacity);
        size_t good = evaluate(evaluation);
        for (size_t event = 0; event < good; event++) {
            if (path) {
                row.count = 0;
                add_point(&job->arena, &row, events, event, file ? '\n' : ' ');
                if (file)
                    output_write(file, row.items, row.count);
                else
                    fwrite(row.items, 1, row.count, stdout);
            }
            print_value(events->values[event]);
        }
        check_printed();
        if (good < events->count)
            fail(AMPLANE_ERROR_INPUT, "random point %zu: %s", (size_t)done + good + 1,
                 job->error.message + job->error.cause_start);
    }
    if (file)
        output_commit(file);
}

static void read_batch(void *context) {
    PointsEvaluation *evaluation = context;
    EventArrays *events = &evaluation->events;
    for (events->count = 0; events->count < events->capacity; events->count++) {
        size_t first = events->count * (size_t)events->legs;
        if (!points_read(&evaluation->reader, events->momenta + 4 * first, events->pdg + first))
            return;
        events->is_mixed = evaluation->reader.has_codes;
        evaluation->line_numbers[events->count] = evaluation->reader.input.line_number;
    }
}

static void close_input(void *input) {
    input_close(input);
}

static void eval_points(CliJob *job, const char *path) {
    PointsEvaluation *evaluation = prepare(job, GPU_BATCH);
    EventArrays *events = &evaluation->events;
    Input *input = &evaluation->reader.input;
    evaluation->reader.legs = events->legs;
    evaluation->reader.has_codes = events->is_mixed;
    job_defer(job, close_input, input);
    check_not_overwritten(path, "/dev/stdout");
    input_open(input, &job->arena, path);

    events->capacity = CPU_BATCH;
    for (bool is_first = true, is_last = false; !is_last; is_first = false) {
        /* The values of all events before a bad row are printed. */
        amplane_error bad_row;
        amplane_status status = attempt(read_batch, evaluation, &bad_row);
        is_last = events->count < events->capacity;
        if (is_first) {
            double share = input_share_read(input);
            events->capacity = choose_backend(job, (double)events->count / (share > 0 ? share : 1));
        }

        size_t good = evaluate(evaluation);
        for (size_t event = 0; event < good; event++)
            print_value(events->values[event]);
        check_printed();
        if (good < events->count)
            rethrow_with((Fault){.place = {input->name, evaluation->line_numbers[good]}},
                         &job->error);
        if (status != AMPLANE_OK)
            rethrow(&bad_row);
    }
}

static int print_values(void *context, const double *values, size_t count) {
    (void)context;
    for (size_t event = 0; event < count; event++)
        print_value(values[event]);
    return fflush(stdout) != 0 || ferror(stdout);
}

static void eval_sample(CliJob *job, const char *path) {
    check_not_overwritten(path, "/dev/stdout");
    SampleRun *run = sample_run_create(job, !isatty(STDOUT_FILENO));
    run->options.on_values = print_values;
    amplane_status status = amplane_sample_evaluate(path, &run->options, &job->error);
    sample_run_clear_bar(run);
    check_printed();
    job_check(job, status);
}

void run_eval(CliJob *job) {
    CliRequest *request = &job->request;
    const char *const *operands = request->operands.items;
    size_t count = request->operands.count;
    if (!request->random && (request->energy > 0 || request->seed || request->write_points))
        fail(AMPLANE_ERROR_ARGUMENT, "--energy, --seed and --write-points go with --random");

    if (!request->random && count == 1 && !strchr(operands[0], '>')) {
        eval_sample(job, operands[0]);
        return;
    }
    if (count != (request->random ? 1 : 2) || is_event_file(operands[0]))
        fail(AMPLANE_ERROR_ARGUMENT, "eval takes one event file, or a process in quotes and then "
                                     "a points file or --random N");
    if (!request->random && is_event_file(operands[1]) && !request->process) {
        request->process = operands[0];
        eval_sample(job, operands[1]);
        return;
    }
    if (request->process || request->helicity != NOT_GIVEN || request->frame != NOT_GIVEN)
        fail(AMPLANE_ERROR_ARGUMENT, "--process, --helicity and --frame go with an event file");

    const char *process = job_read_process(job, operands[0]);
    job_load_model(job);
    job_create_process(job, process);
    if (request->random)
        eval_random(job);
    else
        eval_points(job, operands[1]);
}
