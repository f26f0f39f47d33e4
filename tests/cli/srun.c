/* reweight under Slurm. */
#include "cli/shell.h"

#include <string.h>

#define CARD " \"$DATA/lhe/sm_ttxh.card\" "
#define REWEIGHT "amplane reweight 1.lhe 2.lhe 3.lhe" CARD
#define TASK(rank, count) "SLURM_PROCID=" #rank " SLURM_STEP_NUM_TASKS=" #count " "

static const char *table;

static int prepare(void **state) {
    (void)state;
    write_srun();
    succeed(
        "for n in 1 2 3; do sed \"s/+3.9835600e-01/$n/\" \"$DATA/lhe/sm_ttxh.lhe\" >$n.lhe; done");
    table = succeed(REWEIGHT "-o alone").out;
    return 0;
}

static void tasks_do_each_file_once_and_give_one_table(void **state) {
    (void)state;
    const Result result = succeed("sh srun 4 " REWEIGHT "-o four && diff -r alone four");
    assert_string_equal(result.out, table);
    assert_null(strstr(result.err, "skipped"));
    refuse(1,
           "head -n 99 2.lhe >cut.lhe; sh srun 2 amplane reweight 1.lhe cut.lhe 3.lhe" CARD
           "-o bad",
           "1 of 3 files failed");
    assert_string_equal(succeed("ls -A bad").out, "1.lhe\n3.lhe\n");
}

/* The first input is a pipe that is fed only when the other files are done. */
static void tasks_work_at_the_same_time(void **state) {
    (void)state;
    assert_string_equal(succeed("mkdir a; mkfifo a/1.lhe; "
                                "timeout 60 sh -c 'until test -e both/3.lhe; do sleep 0.05; done; "
                                "cat 1.lhe >a/1.lhe' & "
                                "timeout 60 sh srun 2 amplane reweight a/1.lhe 2.lhe 3.lhe" CARD
                                "-o both")
                            .out,
                        table);
}

/* Task 0 is held at its first file until task 1 has opened the second, and has been killed. */
static void the_file_of_a_killed_task_is_done_by_another(void **state) {
    (void)state;
    write_file(
        "kill",
        "mkdir b; mkfifo b/1.lhe b/2.lhe\n" TASK(
            0,
            2) "amplane reweight b/1.lhe b/2.lhe 3.lhe" CARD "-o heir & leader=$!\n"
               "exec 3>b/1.lhe\n" TASK(
                   1,
                   2) "amplane reweight b/1.lhe b/2.lhe 3.lhe" CARD "-o heir 3>&- & victim=$!\n"
                      "exec 4>b/2.lhe; kill -9 $victim; wait $victim\n"
                      "cp 2.lhe b/new; mv b/new b/2.lhe; cat 1.lhe >&3; exec 3>&-; wait $leader\n");
    assert_string_equal(succeed("timeout 60 sh kill && diff -r alone heir").out, table);
}

static void tasks_with_files_of_their_own_do_them(void **state) {
    (void)state;
    write_file("own", "n=$((SLURM_PROCID + 1)); amplane reweight $n.lhe" CARD "-o apart/");
    assert_string_equal(
        succeed("sh srun 3 sh own | grep -c 'events in 1 file'; diff -r alone apart").out, "3\n");
}

static void a_batch_script_or_one_task_does_everything(void **state) {
    (void)state;
    assert_string_equal(
        succeed("SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=8 " REWEIGHT "-o script").out, table);
    assert_string_equal(succeed("SLURM_NTASKS=8 " TASK(0, 1) REWEIGHT "-o one").out, table);
    succeed("diff -r alone script && diff -r alone one");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_do_each_file_once_and_give_one_table),
        cmocka_unit_test(tasks_work_at_the_same_time),
        cmocka_unit_test(the_file_of_a_killed_task_is_done_by_another),
        cmocka_unit_test(tasks_with_files_of_their_own_do_them),
        cmocka_unit_test(a_batch_script_or_one_task_does_everything),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, prepare, NULL));
}
