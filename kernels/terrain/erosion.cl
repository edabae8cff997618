// One step of hydraulic and thermal erosion, in a single pass that reads and writes each of seven planes once.
//
// A cell holds ground, water and the sediment in that water. Links join it to its eight neighbours (with four, rivers
// would follow the grid), and it holds the water's velocity in four of them, in cells per step. Along each link:
//   1. the slope of the water's surface speeds the water up, and friction slows it (shallow water);
//   2. water and sediment move, taken from the cell upstream;
//   3. ground that is steeper than the talus angle slides, and wet banks slump.
// Then the cell trades ground for sediment, towards what the power of the water that leaves it can carry.
// Both ends of a link compute the same flow from the same old values, so whatever leaves one arrives in the other.

#include "common/lanes.cl"

#define FASTEST 0.145f // Over all eight links, a cell can never lose more than it holds.
#define ACCELERATION 0.15f
#define WAVE_LIMIT 0.12f  // Acceleration times depth in cells. Much more, and waves would outrun the grid.
#define FRICTION 0.02f    // Water this many cells deep loses half its speed in a step.
#define FILM 0.004f       // In cells. Even no water has the friction of this much.
#define LEAST_SLOPE 0.02f // Rivers still carry something over a plain.
#define MOST_SLUMPING 0.03f
#define DEEPEST_CUT 0.1f // Of the fall to the lowest neighbour, so that water digs no pits.
#define SEA_DRAINING 0.02f

// They are per step, and lengths are in metres.
typedef struct { // @host
    float cells_per_metre;
    float rain;
    float evaporation;
    float capacity;
    float dissolving;
    float deposition;
    float slumping; // Per metre of water.
    float crumbling;
    float talus; // The most that neighbours along an axis differ by without sliding.
    float sea;
    int is_closed;
} Rates;

typedef struct {
    Floats ground;
    Floats water;
    Floats sediment;
} Cells;

// The sums over a cell's links.
typedef struct {
    Cells lost;
    Floats power; // The water that leaves, times the slope that it leaves by.
    Floats fall;  // To the lowest neighbour.
} Exchange;

// `velocity` is away from `own`, and so is the new one that is returned. `nearness` is 1 over the link's length.
// A link that leaves the region leads to dry ground of the same height, and is either shut or drains freely.
INLINE Floats exchange_along(const Rates* rates, Cells own, Cells other, Ints is_inside, Floats velocity,
                             float nearness, Exchange* sums) {
    const float cells_per_metre = rates->cells_per_metre;
    const float talus = rates->talus * (1 / nearness);
    const float fastest = FASTEST * nearness;
    const Floats fall = is_inside ? own.ground - other.ground : 0.0f;
    const Floats head = (fall + (own.water - other.water)) * (cells_per_metre * nearness * nearness);
    const Floats depth = (head > 0.0f ? own.water : other.water) * cells_per_metre + FILM;
    const Floats pushed = velocity * depth + min(ACCELERATION * depth, (Floats)WAVE_LIMIT) * head;
    velocity = is_inside ? limited(native_divide(pushed, depth + FRICTION), -fastest, fastest)
                         : (rates->is_closed ? 0 : fastest);

    const Ints leaves = velocity >= 0.0f;
    const Floats water = velocity * (leaves ? own.water : other.water);
    const Floats overhang = fall - limited(fall, -talus, talus);
    const Floats slump = fall * min(rates->slumping * (own.water + other.water), (Floats)MOST_SLUMPING);
    sums->lost.water += water;
    sums->lost.sediment += velocity * (leaves ? own.sediment : other.sediment);
    sums->lost.ground += nearness * nearness * (rates->crumbling * overhang + slump);
    sums->power += max(water, (Floats)0.0f) * (limited(fall * (cells_per_metre * nearness), 0.0f, 1.0f) + LEAST_SLOPE);
    sums->fall = max(sums->fall, fall);
    return velocity;
}

INLINE Cells cells_at(global const float* ground, global const float* water, global const float* sediment, int i) {
    return (Cells){load_lanes(ground + i), load_lanes(water + i), load_lanes(sediment + i)};
}

// Only the edges that the step leads towards are checked.
INLINE Ints stays_inside(Ints x, int z, int2 step, int2 size) {
    const bool has_row = step.y == 0 || (step.y < 0 ? z > 0 : z < size.y - 1);
    const Ints has_column = step.x < 0 ? x > 0 : x < size.x - step.x;
    return has_row ? has_column : 0;
}

// The velocities are four planes in one array: to the east, south, south-east and south-west.
kernel void erode(Rates rates, int2 size, int pitch, int first, int plane_size, global const float* restrict ground,
                  global const float* restrict water, global const float* restrict sediment,
                  global const float* restrict velocities, global float* restrict next_ground,
                  global float* restrict next_water, global float* restrict next_sediment,
                  global float* restrict next_velocities) {
    const int column = get_global_id(0) * LANES;
    const int row = get_global_id(1);
    if (column >= size.x || row >= size.y) {
        return;
    }
    const int i = first + row * pitch + column;
    const Cells own = cells_at(ground, water, sediment, i);
    const int2 steps[4] = {(int2)(1, 0), (int2)(0, 1), (int2)(1, 1), (int2)(-1, 1)};
    Exchange sums = {{0.0f, 0.0f, 0.0f}, 0.0f, 0.0f};
    Floats next[4];
#pragma unroll
    for (int link = 0; link < 4; ++link) {
        const int2 step = steps[link];
        const int ahead = i + step.y * pitch + step.x;
        const int behind = i - step.y * pitch - step.x;
        const float nearness = link < 2 ? 1 : M_SQRT1_2_F;
        next[link] = exchange_along(&rates, own, cells_at(ground, water, sediment, ahead),
                                    stays_inside(column + LANE_INDICES, row, step, size),
                                    load_lanes(velocities + (link * plane_size + i)), nearness, &sums);
        exchange_along(&rates, own, cells_at(ground, water, sediment, behind),
                       stays_inside(column + LANE_INDICES, row, -step, size),
                       -load_lanes(velocities + (link * plane_size + behind)), nearness, &sums);
    }

    const Floats load = own.sediment - sums.lost.sediment;
    const Floats room = rates.capacity * sums.power - load;
    const Floats dug = room > 0.0f ? min(rates.dissolving * room, DEEPEST_CUT * sums.fall) : rates.deposition * room;
    const Floats bed = own.ground - dug;
    const Floats drying = own.ground < rates.sea ? (Floats)SEA_DRAINING : rates.evaporation;
    store_lanes(bed - sums.lost.ground, next_ground + i);
    store_lanes((own.water - sums.lost.water) * (1.0f - drying) + rates.rain, next_water + i);
    store_lanes(load + (own.ground - bed), next_sediment + i); // What the ground really lost, after rounding.
#pragma unroll
    for (int link = 0; link < 4; ++link) {
        store_lanes(next[link], next_velocities + (link * plane_size + i));
    }
}
