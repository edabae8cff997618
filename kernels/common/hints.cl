// Hints to the compiler, for hot loops.

// PoCL would otherwise leave calls, and a call passes every vector through memory.
#define INLINE static inline __attribute__((always_inline))

// Put before a loop over a private array, it keeps that array in registers.
#define UNROLLED _Pragma("unroll")
