/* The formats are those of cgroups(7), proc_pid_mountinfo(5), and the kernel's cgroup-v2.rst and
 * sched-bwc.rst. */
#include "support/cores.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The file's first or second whole number. "max", -1 and a missing file all give 0 or less. */
static double number_in(const char *folder, const char *name, int which) {
    char path[PATH_MAX + 32], text[64] = "", *next = text;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    long long number = fgets(text, sizeof text, file) ? strtoll(text, &next, 10) : 0;
    fclose(file);
    return (double)(which ? strtoll(next, NULL, 10) : number);
}

static double own_quota(const char *folder, bool is_v2) {
    double time = number_in(folder, is_v2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    double period =
        time > 0 ? number_in(folder, is_v2 ? "cpu.max" : "cpu.cfs_period_us", is_v2) : 0;
    return period > 0 ? time / period : INFINITY;
}

static bool lists_cpu(char *list) {
    for (const char *word; (word = strsep(&list, ",\n"));)
        if (strcmp(word, "cpu") == 0)
            return true;
    return false;
}

/* Of `group` and those above it, as far as this line of mountinfo shows them. */
static double quota_in_mount(char *line, const char *group, bool is_v2) {
    const char *marker = is_v2 ? " - cgroup2 " : " - cgroup ";
    char *type = strstr(line, marker), *root = NULL;
    if (!type || !(is_v2 || lists_cpu(strrchr(type, ' ') + 1)))
        return INFINITY;
    for (int field = 0; field < 4; field++)
        root = strsep(&line, " ");
    const char *point = strsep(&line, " ");
    size_t shared = point && strcmp(root, "/") != 0 ? strlen(root) : 0;
    if (!point || strncmp(group, root, shared) != 0 || (group[shared] && group[shared] != '/'))
        return INFINITY;

    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s", point, group + shared);
    double least = own_quota(folder, is_v2);
    for (char *end; (end = strrchr(folder, '/')) && end >= folder + strlen(point);) {
        *end = '\0';
        least = fmin(least, own_quota(folder, is_v2));
    }
    return least;
}

static double quota_of_group(const char *mounts, const char *group, bool is_v2) {
    FILE *file = fopen(mounts, "re");
    double least = INFINITY;
    char *line = NULL;
    for (size_t size = 0; file && getline(&line, &size, file) > 0;)
        least = fmin(least, quota_in_mount(line, group, is_v2));
    free(line);
    if (file)
        fclose(file);
    return least;
}

double cgroup_quota(const char *groups, const char *mounts) {
    FILE *file = fopen(groups, "re");
    double least = INFINITY;
    for (char line[PATH_MAX]; file && fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        bool is_v2 = rest && !*controllers;
        if (rest && (is_v2 || lists_cpu(controllers)))
            least = fmin(least, quota_of_group(mounts, strsep(&rest, "\n"), is_v2));
    }
    if (file)
        fclose(file);
    return least;
}

int usable_cores(void) {
    cpu_set_t masks[8]; /* the kernel's limit is 8192 cores */
    int cores =
        sched_getaffinity(0, sizeof masks, masks) == 0 ? CPU_COUNT_S(sizeof masks, masks) : 1;
    double quota = ceil(cgroup_quota("/proc/self/cgroup", "/proc/self/mountinfo"));
    return quota < cores ? (int)quota : cores;
}
