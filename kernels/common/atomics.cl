// A 64-bit sum that many work-items add to, on devices with and without 64-bit atomics.

#if DEVICE_HAS_64_BIT_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

// Returns what was there before. Without the extension, the halves are added in turn, with the carry: the total is
// still exact, and each half of the result is what that half held before this addition reached it.
static inline ulong add_to_sum(global ulong* sum, ulong value) {
#if DEVICE_HAS_64_BIT_ATOMICS
    return atom_add(sum, value);
#else
    const uint low = atomic_add((global uint*)sum, (uint)value);
    const uint carry = (uint)value > ~low;
    return upsample(atomic_add((global uint*)sum + 1, (uint)(value >> 32) + carry), low);
#endif
}
