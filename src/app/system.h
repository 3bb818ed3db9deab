/* What the program asks of the operating system. */
#pragma once

/* The CPUs that this process may really use: its affinity mask, cut down to its cgroup's quota. */
int usable_cpus(void);

/* The tightest CPU quota, rounded up, of the cgroups that the file `memberships` lists and of their
 * parents, in hierarchies mounted at `mounts`. It is INT_MAX if there is none. */
int cgroup_cpus(const char *memberships, const char *mounts);

/* The most memory that has been resident at once, in units of 2²⁰ bytes. */
double peak_megabytes(void);

/* A clock that never goes back. */
double seconds_now(void);

/* From now on Ctrl-C, SIGTERM and SIGHUP only ask the program to stop, so that it can finish or
 * remove what it is writing. Main then ends it by the same signal. If it is still running a
 * second later, another such signal ends it at once. */
void catch_stop_signals(void);

/* The signal that asked, or 0. */
int stop_signal(void);

/* Names a function, safe in a signal handler, to call before a signal or a crash ends the program.
 */
void set_last_words(void (*function)(void));
