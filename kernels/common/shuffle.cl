// Reading another work-item's register, which is much quicker than passing a value through local memory.
//
//   can_shuffle(lanes)       whether each run of `lanes` work-items, in a one-dimensional group, can do so
//   from_item(value, item)   the `value` of the work-item with this local id, in the caller's run

#if DEVICE_HAS_PTX

#define can_shuffle(lanes) (32 % (lanes) == 0)

static inline uint from_item(uint value, uint item) {
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(item));
    return value;
}

#elif DEVICE_HAS_SUB_GROUPS

// The compiler chooses the size for each kernel, so only the kernel can ask.
#define can_shuffle(lanes) (get_max_sub_group_size() % (lanes) == 0)

#if __OPENCL_C_VERSION__ < 200
#define from_item(value, item) intel_sub_group_shuffle(value, (uint)(item) % get_max_sub_group_size())
#else
#define from_item(value, item) sub_group_shuffle(value, (uint)(item) % get_max_sub_group_size())
#endif

#else

#define can_shuffle(lanes) false
#define from_item(value, item) (value)

#endif
