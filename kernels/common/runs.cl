// A GPU wants one item of work for each work-item, and a CPU a long run of them. This loop serves both:
//
//     FOR_EACH_OF_MINE(particle, count) { ... }
//
// Launch such a kernel over work_items_for(device, count), from engine/gpu/compute/kernel.hpp.

#define FOR_EACH_OF_MINE(item, count)                                                                                  \
    for (uint item = get_global_id(0) * RUN_LENGTH, end_of_run = min(item + RUN_LENGTH, (uint)(count));                \
         item < end_of_run; ++item)
