/* How many cores this process may keep busy. */
#ifndef AMPLANE_SUPPORT_CORES_H
#define AMPLANE_SUPPORT_CORES_H

/* Those of its affinity mask, or its cgroups' quota rounded up if that is less. */
int usable_cores(void);

/* The least quota, in cores, of the process's cgroups and their ancestors; or infinity. The
 * arguments name /proc/self/cgroup and /proc/self/mountinfo. */
double cgroup_quota(const char *groups, const char *mounts);

#endif
