// Turns a chunk's heights into vertices in a shared buffer. The heights reach APRON samples past the chunk, so that
// neighbours compute the normals of a shared edge from the same numbers.
//
// With distance, each vertex slides onto the nearest one before it that the coarser level has too. So it also carries
// that vertex's height, normal and tangent, exactly as the coarser chunk computes them.

#define SIDE (QUADS + 1)

// The missing component of each unit vector is positive or 0.
typedef struct { // @host
    float height;
    float coarse_height;
    short2 normal; // x and z
    short2 coarse_normal;
    short2 tangent; // x and y, of the direction along X
    short2 coarse_tangent;
} Vertex;

// The sea is drawn as flat ground.
float surface(const Params* params, global const float* height) {
    return max(*height, params->water_level * params->vertical_scale);
}

short2 pack_pair(float2 pair) {
    return convert_short2(pair * 32767.0f);
}

// Normal, then tangent, from the samples `reach` away. Those are `metres` apart.
short4 directions(const Params* params, global const float* at, int pitch, int reach, float metres) {
    const float2 slope = (float2)(surface(params, at + reach) - surface(params, at - reach),
                                  surface(params, at + reach * pitch) - surface(params, at - reach * pitch)) /
                         metres;
    return (short4)(pack_pair(-slope / sqrt(1 + slope.x * slope.x + slope.y * slope.y)),
                    pack_pair((float2)(1, slope.x) / sqrt(1 + slope.x * slope.x)));
}

typedef struct { // @host
    int slot;
    float width;
} Destination;

kernel void write_vertices(Params params, global const float* heights, int4 shape,
                           global const Destination* destinations, global Vertex* vertices) {
    const int chunk = get_global_id(0) / (SIDE * SIDE);
    const int index = get_global_id(0) % (SIDE * SIDE);
    if (chunk >= shape.z) {
        return;
    }
    const int x = index % SIDE;
    const int z = index / SIDE;
    global const float* own = heights + (chunk * shape.y + z + APRON) * shape.x + x + APRON;
    global const float* coarse = own - z % 2 * shape.x - x % 2;
    const float quad = destinations[chunk].width / QUADS;
    const short4 fine = directions(&params, own, shape.x, 1, 2 * quad);
    const short4 wide = directions(&params, coarse, shape.x, 2, 4 * quad);
    vertices[destinations[chunk].slot * (SIDE * SIDE) + index] =
        (Vertex){surface(&params, own), surface(&params, coarse), fine.lo, wide.lo, fine.hi, wide.hi};
}

// The lowest and highest vertex in each quarter of each chunk, for culling.
kernel void bound_quarters(Params params, global const float* heights, int4 shape, global float2* bounds) {
    const int chunk = get_global_id(0) / 4;
    const int quarter = get_global_id(0) % 4;
    if (chunk >= shape.z) {
        return;
    }
    global const float* corner =
        heights + (chunk * shape.y + quarter / 2 * (QUADS / 2) + APRON) * shape.x + quarter % 2 * (QUADS / 2) + APRON;
    float2 range = surface(&params, corner);
    for (int z = 0; z <= QUADS / 2; ++z) {
        for (int x = 0; x <= QUADS / 2; ++x) {
            const float height = surface(&params, corner + z * shape.x + x);
            range = (float2)(min(range.x, height), max(range.y, height));
        }
    }
    bounds[get_global_id(0)] = range;
}
