/* generate under Slurm, where ranks outlive each other. */
#include "cli/shell.h"
#include "generator/toy_pdf.h"

#define JOB "amplane generate 'p p > w+ j' --threads 1 --events 40000 "

static int prepare(void **state) {
    (void)state;
    write_srun();

    /* Rank 0 writes to a pipe, which holds it up among the events while rank $1 is killed. */
    write_file("kill", "rm -f pipe; mkfifo pipe; export SLURM_STEP_NUM_TASKS=3\n"
                       "for rank in 0 1 2; do\n"
                       "    SLURM_PROCID=$rank " JOB "--seed 5 -o pipe & eval task$rank=$!\n"
                       "done\n"
                       "exec 3<pipe; dd bs=1k count=50 iflag=fullblock status=none <&3 >piped.lhe\n"
                       "eval kill -9 \\$task$1; cat <&3 >>piped.lhe\n"
                       "for task in $task0 $task1 $task2; do wait $task; echo status $?; done\n");
    succeed(JOB "--seed 5 -o alone.lhe");
    return 0;
}

static void ranks_agree_on_a_seed_and_print_one_result(void **state) {
    (void)state;
    const Result result = succeed("mkdir both; sh srun 3 " JOB "--json -o both/three.lhe");
    assert_string_equal(result.err, "");
    assert_true(json_number(result.out, "ranks") == 3);
    succeed(text_of(JOB "--seed %.0f -o one.lhe && cmp one.lhe both/three.lhe",
                    json_number(result.out, "seed")));
    assert_string_equal(succeed("ls -A both").out, "three.lhe\n");
}

static void the_work_of_a_killed_rank_is_done_by_the_others(void **state) {
    (void)state;
    const Result result = succeed("timeout 100 sh kill 2 | grep status; cmp alone.lhe piped.lhe");
    assert_string_equal(result.out, "status 0\nstatus 0\nstatus 137\n");
    assert_holds(result.err, "is lost, and the others do its work");
    succeed("! ls -A | grep amplane-ranks");
}

static void the_death_of_rank_0_ends_the_others(void **state) {
    (void)state;
    const Result result =
        succeed("timeout 100 sh kill 0 | grep status; ! grep /LesHouches piped.lhe");
    assert_string_equal(result.out, "status 137\nstatus 1\nstatus 1\n");
    assert_holds(result.err, "has lost touch with rank 0");
}

static void a_fault_on_one_rank_is_named(void **state) {
    (void)state;
    write_file("blind", "test $SLURM_PROCID = 0 || export LHAPDF_DATA_PATH=.::; " JOB "-o no.lhe");
    refuse(1, "sh srun 2 sh blind", "rank 1: ");
    refuse(1, "sh srun 2 " JOB "--save-grids absent/no.grids -o no.lhe", "rank 0: cannot write");
    succeed("test ! -e no.lhe");
}

static void ranks_with_jobs_of_their_own_do_them(void **state) {
    (void)state;
    write_file("own", "amplane generate 'p p > w+' --events 9 -o own$SLURM_PROCID.lhe");
    assert_string_equal(succeed("sh srun 2 sh own | grep -c '9 in own'").out, "2\n");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_agree_on_a_seed_and_print_one_result),
        cmocka_unit_test(the_work_of_a_killed_rank_is_done_by_the_others),
        cmocka_unit_test(the_death_of_rank_0_ends_the_others),
        cmocka_unit_test(a_fault_on_one_rank_is_named),
        cmocka_unit_test(ranks_with_jobs_of_their_own_do_them),
    };
    toy_pdf_install();
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, prepare, NULL));
}
