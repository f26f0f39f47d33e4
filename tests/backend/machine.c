/* What the back ends make of the machine: its GPUs' generations, and its share of the cores. */
#include "lanes/runtime.h"
#include "support/cores.h"

#include <ftw.h>
#include <math.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static void a_gpu_needs_code_that_runs_on_it(void **state) {
    (void)state;
    static const struct {
        const char *architectures;
        int runs[4], fails[4];
    } cases[] = {{"75-real,80-real,90-real,120", {75, 86, 89, 130}, {61, 70, 100, 110}},
                 {"90", {90, 100, 120, 121}, {52, 75, 80, 89}},
                 {"86-real,90a", {86, 87, 89, 90}, {75, 80, 100, 120}},
                 {"100f,120-virtual", {100, 103, 120, 130}, {80, 89, 90, 110}},
                 {"60", {75, 80, 90, 120}, {52, 60, 70, 72}}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        for (int j = 0; j < 4; j++) {
            assert_true(lanes_has_code_for(cases[k].runs[j], cases[k].architectures));
            assert_false(lanes_has_code_for(cases[k].fails[j], cases[k].architectures));
        }
}

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static double quota_of(const char *groups, const char *mounts) {
    put("cgroup", groups);
    put("mountinfo", mounts);
    return cgroup_quota("cgroup", "mountinfo");
}

#define V2 "30 24 0:26 / v2 rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

static void the_tightest_cgroup_counts(void **state) {
    (void)state;
    assert_int_equal(mkdir("v2", 0700) + mkdir("v2/job", 0700) + mkdir("v2/job/step 1", 0700), 0);
    put("v2/job/step 1/cpu.max", "max 100000\n");
    assert_true(isinf(quota_of("0::/job/step 1\n", V2)));
    put("v2/job/cpu.max", "250000 100000\n");
    assert_true(quota_of("0::/job/step 1\n", V2) == 2.5);
    put("v2/job/step 1/cpu.max", "25000 50000\n");
    assert_true(quota_of("0::/job/step 1\n", V2) == 0.5);
    assert_true(isinf(quota_of("0::/\n", V2)));

    /* In a container's own namespace. */
    put("v2/cpu.max", "400000 100000\n");
    assert_true(quota_of("0::/\n", V2) == 4);
    assert_true(isinf(cgroup_quota("absent", "mountinfo")));
}

static void version_1_is_read_too(void **state) {
    (void)state;
    assert_int_equal(mkdir("v1", 0700) + mkdir("v1/task", 0700), 0);
    put("v1/cpu.cfs_quota_us", "-1\n");
    put("v1/cpu.cfs_period_us", "100000\n");
    put("v1/task/cpu.cfs_quota_us", "30000\n");
    put("v1/task/cpu.cfs_period_us", "10000\n");

    /* Docker mounts the container's group as the root. */
    const char *mounts = "35 30 0:31 / v1/task rw - cgroup cgroup rw,cpuset\n"
                         "36 30 0:32 /docker/ab v1 ro master:9 - cgroup cgroup rw,cpu,cpuacct\n";
    assert_true(quota_of("5:cpuset:/\n4:cpuacct,cpu:/docker/ab/task\n0::/\n", mounts) == 3);
    assert_true(isinf(quota_of("5:cpuset:/docker/ab/task\n4:cpu,cpuacct:/docker/ab\n", mounts)));
}

static void the_affinity_mask_counts(void **state) {
    (void)state;
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    assert_in_range(usable_cores(), 1, CPU_COUNT(&all));
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(usable_cores(), 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_gpu_needs_code_that_runs_on_it),
                                       cmocka_unit_test(the_tightest_cgroup_counts),
                                       cmocka_unit_test(version_1_is_read_too),
                                       cmocka_unit_test(the_affinity_mask_counts)};
    char folder[] = P_tmpdir "/amplane_machine_XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0 || failures != 0;
}
