// Which patch a work-group takes through which pass. A patch can start a pass as soon as its neighbours have finished
// the one before, so one launch can make many passes:
//
//   RESIDENT   Every patch has a compute unit to itself, and its group stays there for all the passes.
//   QUEUED     There is a group for each pass of each patch, and they take these tasks in order. Compute units drift
//              out of step, so that some compute while others load, and none stands idle at the end of a pass.
//
// With neither, a launch is one pass. Waiting needs an order of memory between groups, which only PTX promises.
// `progress` starts as zeros. It counts the passes that each patch has finished, and then the tasks that were taken.
// Resident patches all use the first count, which is quicker to watch than their neighbours' many.

typedef struct {     // @host
    int generations; // In all.
    int depth;       // Generations in a pass.
    int passes;
    uint patches;
    uint reach; // A patch's neighbours are within this many of its number, around a ring.
} Schedule;

typedef struct {
    int pass;
    uint patch;
} Task;

// Groups may start in any order, so a queued one draws a ticket: it then waits only for groups that have started.
// Each pass begins further round the ring, where the neighbours have been finished longest.
INLINE Task first_task(Schedule schedule, global uint* progress, local uint* ticket) {
    if (!QUEUED || schedule.passes == 1) {
        return (Task){0, get_group_id(0)};
    }
    if (get_local_id(0) == 0) {
        *ticket = atomic_inc(&progress[schedule.patches]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint pass = *ticket / schedule.patches;
    return (Task){pass, (*ticket + pass * schedule.reach) % schedule.patches};
}

#if RESIDENT || QUEUED

#define ALONE // Each buffer is both read and written.

// After this the neighbours' rows can be read, and they have finished with the rows that this pass overwrites.
INLINE void wait_for_neighbours(Schedule schedule, Task task, global uint* progress) {
    const uint counts = RESIDENT ? 1 : min(2 * schedule.reach + 1, schedule.patches);
    const uint needed = task.pass * (RESIDENT ? schedule.patches : 1);
    for (uint i = get_local_id(0); i < counts && task.pass > 0; i += GROUP) {
        const uint neighbour = RESIDENT ? 0 : (task.patch + schedule.patches - schedule.reach + i) % schedule.patches;
        uint seen;
        do {
            __asm__ volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(progress + neighbour) : "memory");
        } while (seen < needed);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}

INLINE void announce(Task task, global uint* progress) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        global uint* count = progress + (RESIDENT ? 0 : task.patch);
        __asm__ volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(count) : "memory");
    }
}

#else

#define ALONE restrict

INLINE void wait_for_neighbours(Schedule schedule, Task task, global uint* progress) {}
INLINE void announce(Task task, global uint* progress) {}

#endif
