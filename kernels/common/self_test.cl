// Shows that a driver can build and run a kernel whose work-items cooperate.

#include "common/group_scan.cl"

kernel void sum_earlier_numbers(global uint* sums) {
    local uint scratch[GROUP];
    uint total;
    sums[get_global_id(0)] = group_exclusive_sum(get_local_id(0), &total, scratch, GROUP);
}
