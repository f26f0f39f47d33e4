/* reweight and generate under Open MPI's mpirun or, with a second argument, under MPICH's. */
#include "cli/shell.h"

#include <stdlib.h>

#define MPIRUN "$MPIRUN "
#define REWEIGHT "amplane reweight 1.lhe.gz 2.lhe.gz 3.lhe.gz \"$DATA/lhe/sm_ttxh.card\" "

static void ranks_change_no_byte(void **state) {
    (void)state;
    succeed("for n in 1 2 3; do sed \"s/+3.9835600e-01/$n/\" \"$DATA/lhe/sm_ttxh.lhe\" | "
            "gzip >$n.lhe.gz; done");
    const char *table = succeed(REWEIGHT "-o alone").out;
    assert_string_equal(succeed(MPIRUN "-n 2 " REWEIGHT "-o two").out, table);
    succeed("diff -r alone two && rm two/2.lhe.gz");
    assert_string_equal(refuse(0, MPIRUN "-n 4 " REWEIGHT "-o two", "skipped two/3.lhe.gz").out,
                        table);
    succeed("diff -r alone two");
}

static void a_failure_on_one_rank_is_the_runs(void **state) {
    (void)state;
    refuse(1, "truncate -s 2000 2.lhe.gz; " MPIRUN "-n 2 " REWEIGHT "-o bad",
           "1 of 3 files failed");
    assert_string_equal(succeed("ls -A bad").out, "1.lhe.gz\n3.lhe.gz\n");
}

static void four_ranks_generate_the_file_of_one(void **state) {
    (void)state;
    const char *job = "amplane generate 'e+ e- > mu+ mu- a' --seed 3 --events 30000 --json";
    succeed(text_of("mkdir made; %s -o one.lhe.gz", job));
    assert_true(
        json_number(succeed(text_of(MPIRUN "-n 4 %s -o made/four.lhe.gz", job)).out, "ranks") == 4);
    assert_string_equal(succeed("cmp one.lhe.gz made/four.lhe.gz && ls -A made").out,
                        "four.lhe.gz\n");
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_change_no_byte),
        cmocka_unit_test(a_failure_on_one_rank_is_the_runs),
        cmocka_unit_test(four_ranks_generate_the_file_of_one),
    };
    shell_begin(arguments);
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1); /* Open MPI leaks */
    setenv("MPIRUN",
           count > 2 ? "mpiexec.hydra"
                     : "mpirun --oversubscribe --allow-run-as-root --mca btl self,vader",
           1);
    if (shell("$MPIRUN --version | grep -E 'Open MPI|HYDRA'").status != 0)
        return shell_end(77);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}
