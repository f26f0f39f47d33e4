/* Usage: evaluate PROCESS CARD <POINTS, for five legs. */
#include <amplane/amplane.h>

#include <stdio.h>

/* The library has a function of this name too, which must stay its own. */
int attempt = 0;

int main(int argc, char **argv) {
    amplane_error error = {.message = "two arguments are needed"};
    amplane_model *model = NULL;
    amplane_process *process = NULL;
    int has_failed = argc != 3 || amplane_model_load("sm", &model, &error) ||
                     amplane_model_read_card(model, argv[2], &error) ||
                     amplane_process_create(model, argv[1], NULL, &process, &error);
    double momenta[20], value = 0;
    amplane_batch batch = {.size = sizeof batch, .count = 1, .momenta = momenta, .values = &value};
    for (int k = 0; !has_failed && scanf("%lf", &momenta[k]) == 1; k = (k + 1) % 20)
        if (k == 19) {
            has_failed = amplane_evaluate(process, &batch, &error) != AMPLANE_OK;
            printf("%.17g\n", value);
        }
    if (has_failed)
        fprintf(stderr, "%s\n", error.message);
    amplane_process_free(process);
    amplane_model_free(model);
    return has_failed;
}
