#include "support.h"

#include <amplane/process.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

amplane_model *load(const char *name) {
    amplane_model *model;
    amplane_error error;
    if (amplane_model_load(name, &model, &error))
        fail_msg("%s", error.message);
    return model;
}

const Model *structure_of(const amplane_model *model) {
    return point_model(model_point(model));
}

amplane_parameter parameter(const amplane_model *model, const char *name) {
    amplane_parameter result = {.size = sizeof result};
    amplane_error error;
    if (amplane_model_find_parameter(model, name, &result, &error))
        fail_msg("%s", error.message);
    return result;
}

size_t warning_count(const amplane_model *model) {
    size_t count = 0;
    while (amplane_model_warning(model, count))
        count++;
    return count;
}

const Vertex *find_vertex(const amplane_model *model, const char *particles) {
    const Model *structure = structure_of(model);
    FOR_EACH (vertex, structure->vertices) {
        const char *names = "";
        for (int i = 0; i < vertex->leg_count; i++)
            names = format("%s %s", names, structure->particles.items[vertex->particles[i]].name);
        if (strcmp(names + 1, particles) == 0)
            return vertex;
    }
    return NULL;
}

double complex coupling_value(const amplane_model *model, const VertexTerm *term) {
    const Point *point = model_point(model);
    double complex sum = 0;
    FOR_EACH (part, structure_of(model)->couplings.items[term->coupling].parts)
        sum += part->constant * point_factor(point, part->factor) *
               (part->gs_power ? pow(4 * M_PI * point_alpha_s(point), part->gs_power / 2.0) : 1);
    return sum;
}

amplane_status try_process(const amplane_model *model, const char *text, amplane_error *error) {
    amplane_process *process = NULL;
    const amplane_status status = amplane_process_create(model, text, NULL, &process, error);
    amplane_process_free(process);
    return status;
}

void assert_close(double complex value, double complex expected) {
    if (!(cabs(value - expected) <= 1e-14 * cabs(expected)))
        fail_msg("%.17g%+.17gi is not %.17g%+.17gi", creal(value), cimag(value), creal(expected),
                 cimag(expected));
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text ? text : "(null)", part);
}

static amplane_status try_load(Additions additions, amplane_model **model, amplane_error *error) {
    const struct {
        const char *name, *base, *addition;
    } files[] = {
        {"function_library.py", "", additions.functions},
        {"parameters.py",
         "ZERO = Parameter('ZERO', 'internal', 'real', '0.0', '0')\n"
         "aS = Parameter('aS', 'external', 'real', 0.1, '', 'SMINPUTS', [3])\n"
         "x = Parameter('x', 'external', 'real', 2, '', 'IN', [1])\n"
         "y = Parameter('y', 'external', 'real', -3, '', 'IN', [2])\n"
         "M = Parameter('M', 'external', 'real', 5, '', 'MASS', [25])\n"
         "G = Parameter('G', 'internal', 'real', '2*cmath.sqrt(aS)*cmath.sqrt(cmath.pi)', '')\n",
         additions.parameters},
        {"particles.py",
         "s = Particle(25, 'S', 'S', 1, 1, Param.M, Param.ZERO, '', '', 0)\n"
         "a = Particle(22, 'a', 'a', 3, 1, Param.ZERO, Param.ZERO, '', '', 0)\n"
         "g = Particle(21, 'g', 'g', 3, 8, Param.ZERO, Param.ZERO, '', '', 0)\n"
         "q = Particle(7, 'q', 'q~', 2, 3, Param.ZERO, Param.ZERO, '', '', -1/3); Q = q.anti()\n",
         additions.particles},
        {"couplings.py", "I = Coupling('I', '1j', {'QED': 1})\n", additions.couplings},
        {"lorentz.py", "One = Lorentz('One', [1, 1, 1], '1')\n", additions.lorentz},
        {"vertices.py", "", additions.vertices},
        {"__init__.py", NULL, additions.init},
        {"configuration.py", NULL, additions.configuration},
        {"coupling_orders.py", NULL, additions.orders},
        {"running.py", NULL, additions.running},
        {"paramcard_default.dat", NULL, additions.default_card},
        {"restrict_default.dat", NULL, additions.restriction},
        {"param_default.dat", NULL, additions.defaults},
    };
    char folder[] = P_tmpdir "/amplane-model-XXXXXX", paths[COUNT_OF(files)][100];
    assert_non_null(mkdtemp(folder));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, files[i].name);
        if (!files[i].base && !files[i].addition)
            continue;
        FILE *file = fopen(paths[i], "w");
        assert_non_null(file);
        fputs(files[i].base ? files[i].base : "", file);
        fputs(files[i].addition ? files[i].addition : "", file);
        assert_int_equal(fclose(file), 0);
    }
    const amplane_status status = amplane_model_load(folder, model, error);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(paths[i]);
    rmdir(folder);
    return status;
}

amplane_model *load_with(Additions additions) {
    amplane_model *model;
    amplane_error error;
    if (try_load(additions, &model, &error))
        fail_msg("%s", error.message);
    return model;
}

void assert_refused(Additions additions, amplane_status status, const char *message_part) {
    amplane_model *model;
    amplane_error error = {.message = "no error"};
    const amplane_status result = try_load(additions, &model, &error);
    assert_contains(error.message, message_part);
    assert_int_equal(result, status);
    assert_null(model);
}

const char *format(const char *pattern, ...) {
    static char buffers[8][4096];
    static size_t next;
    char *buffer = buffers[next++ % COUNT_OF(buffers)];
    va_list arguments;
    va_start(arguments, pattern);
    const int length = vsnprintf(buffer, sizeof *buffers, pattern, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof *buffers - 1);
    return buffer;
}

char *nest(const char *opening, const char *middle, const char *closing, size_t count) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    for (size_t i = 0; i <= 2 * count; i++)
        fputs(i < count ? opening : i == count ? middle : closing, stream);
    assert_int_equal(fclose(stream), 0);
    return text;
}
