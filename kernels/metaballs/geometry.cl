// What the kernels that make, colour and light a surface have in common.

#include "common/hints.cl"

#define WORD 32 // @host Samples along x whose inside bits share a uint. Every row is padded to whole words.

// A vertex is a float4: its position, then the bits of its packed normal.
typedef float4 Vertex;

// Matrices are column by column, as glm keeps them.
float3 transform_direction(float16 matrix, float3 direction) {
    return matrix.s012 * direction.x + matrix.s456 * direction.y + matrix.s89a * direction.z;
}

float3 transform_point(float16 matrix, float3 point) {
    return transform_direction(matrix, point) + matrix.scde;
}

float least(float3 v) {
    const float lesser = v.x < v.y ? v.x : v.y;
    return lesser < v.z ? lesser : v.z;
}

float taxicab_length(float3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

// False for zero, for NaN, and for lengths whose reciprocal a float cannot hold.
bool has_direction(float3 v) {
    const float size = taxicab_length(v);
    return size > 1e-36f && size < 1e36f;
}

// Reflects the lower half of an octahedron onto the corners of a square, or back.
float2 fold_octahedron(float2 spot) {
    return (float2)(copysign(1 - fabs(spot.y), spot.x), copysign(1 - fabs(spot.x), spot.y));
}

// A direction of any length as two 16-bit coordinates on an unfolded octahedron, good to 0.01°.
float pack_normal(float3 direction) {
    const float2 spot = direction.xy * (1 / taxicab_length(direction));
    const float2 unfolded = (direction.zz < 0 ? fold_octahedron(spot) : spot) * 32767;
    return as_float(((int)unfolded.x & 0xffff) | (uint)(int)unfolded.y << 16);
}

float3 unpack_normal(float bits) {
    const float2 spot = convert_float2(as_short2(bits)) * (1.0f / 32767);
    const float z = 1 - fabs(spot.x) - fabs(spot.y);
    const float3 direction = (float3)(z < 0 ? fold_octahedron(spot) : spot, z);
    return direction * rsqrt(dot(direction, direction));
}

// The values at the eight points around `at`, blended. `at` must lie inside the array.
#define DEFINE_TRILINEAR(name, Element)                                                                                \
    float name(global const Element* values, long row, long slice, float3 at) {                                        \
        const int3 low = convert_int3(at);                                                                             \
        const float3 part = at - convert_float3(low);                                                                  \
        global const Element* near = values + low.x + low.y * row + low.z * slice;                                     \
        global const Element* far = near + slice;                                                                      \
        const float4 front = (float4)(near[0], near[1], near[row], near[row + 1]);                                     \
        const float4 face = front + ((float4)(far[0], far[1], far[row], far[row + 1]) - front) * part.z;               \
        const float2 edge = face.lo + (face.hi - face.lo) * part.y;                                                    \
        return edge.x + (edge.y - edge.x) * part.x;                                                                    \
    }
