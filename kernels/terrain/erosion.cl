// One step of hydraulic and thermal erosion, in a single pass that reads and writes each of five planes once.
//
// Cells hold ground, water and the sediment in it. Each also holds the water's velocity through its east and south
// faces, in cells per step. A step:
//   1. speeds the water at each face up by the slope of its surface, and slows it by friction (shallow water);
//   2. carries water and sediment through the faces, taking each from the cell upstream;
//   3. trades ground for sediment, towards what the stream's power can carry;
//   4. lets ground that is steeper than the talus angle slide to its eight neighbours.
// Both cells at a face compute the same flow from the same old values, so whatever leaves one arrives in the other.

#include "common/lanes.cl"

#define FASTEST 0.24f // With four faces, a cell can never lose more than it holds.
#define ACCELERATION 0.25f
#define WAVE_LIMIT 0.2f   // Acceleration times depth in cells. Above 0.5, waves would outrun the grid.
#define FRICTION 0.02f    // Water this many cells deep loses half its speed in a step.
#define FILM 0.004f       // In cells. Even no water has the friction of this much.
#define LEAST_SLOPE 0.02f // Rivers still carry something over a plain.
#define SEA_DRAINING 0.1f

// Matches Rates in engine/sims/terrain/editor.cpp. They are per step, and lengths are in metres.
typedef struct {
    float spacing;
    float rain;
    float evaporation;
    float capacity;
    float dissolving;
    float deposition;
    float crumbling;
    float talus; // The most that neighbours differ by without sliding.
    float sea;
    int is_closed;
} Rates;

typedef struct {
    Floats ground;
    Floats water;
    Floats sediment;
} Cells;

// What passes a face in a step, towards the east or the south.
typedef struct {
    Floats velocity;
    Floats water;
    Floats sediment;
} Flow;

// Past the region's edge lies dry ground as high as the cell itself.
INLINE Cells neighbour(global const float* ground, global const float* water, global const float* sediment, int index,
                       Ints is_inside, Floats own_ground) {
    return (Cells){is_inside ? load_lanes(ground + index) : own_ground, is_inside ? load_lanes(water + index) : 0.0f,
                   is_inside ? load_lanes(sediment + index) : 0.0f};
}

// A face that is not inside the region has the velocity `at_edge`.
INLINE Flow flow_between(const Rates* rates, Cells from, Cells to, Floats velocity, Ints is_inside, float at_edge) {
    const float cells_per_metre = 1 / rates->spacing;
    const Floats slope = ((from.ground - to.ground) + (from.water - to.water)) * cells_per_metre;
    const Floats depth = (slope > 0.0f ? from.water : to.water) * cells_per_metre + FILM;
    const Floats pushed = velocity * depth + min(ACCELERATION * depth, (Floats)WAVE_LIMIT) * slope;
    velocity = is_inside ? limited(pushed / (depth + FRICTION), -FASTEST, FASTEST) : at_edge;
    return (Flow){velocity, velocity * (velocity > 0.0f ? from.water : to.water),
                  velocity * (velocity > 0.0f ? from.sediment : to.sediment)};
}

// By how much a neighbour is too high (or, if negative, too low) to stay.
INLINE Floats overhang(Floats own, Floats other, float talus) {
    return (other - own) - limited(other - own, -talus, talus);
}

kernel void erode(Rates rates, int2 size, int pitch, int first, global const float* restrict ground,
                  global const float* restrict water, global const float* restrict sediment,
                  global const float* restrict eastward, global const float* restrict southward,
                  global float* restrict next_ground, global float* restrict next_water,
                  global float* restrict next_sediment, global float* restrict next_eastward,
                  global float* restrict next_southward) {
    const int column = get_global_id(0) * LANES;
    const int row = get_global_id(1);
    if (column >= size.x || row >= size.y) {
        return;
    }
    const int i = first + row * pitch + column;
    const Ints x = column + LANE_INDICES;
    const Ints z = row;
    const Ints has_west = x > 0, has_east = x<size.x - 1, has_north = z> 0, has_south = z < size.y - 1;
    const Cells own = {load_lanes(ground + i), load_lanes(water + i), load_lanes(sediment + i)};
    const Cells west = neighbour(ground, water, sediment, i - 1, has_west, own.ground);
    const Cells east = neighbour(ground, water, sediment, i + 1, has_east, own.ground);
    const Cells north = neighbour(ground, water, sediment, i - pitch, has_north, own.ground);
    const Cells south = neighbour(ground, water, sediment, i + pitch, has_south, own.ground);

    const float outwards = rates.is_closed ? 0 : FASTEST;
    const Flow from_west = flow_between(&rates, west, own, load_lanes(eastward + i - 1), has_west, -outwards);
    const Flow to_east = flow_between(&rates, own, east, load_lanes(eastward + i), has_east, outwards);
    const Flow from_north = flow_between(&rates, north, own, load_lanes(southward + i - pitch), has_north, -outwards);
    const Flow to_south = flow_between(&rates, own, south, load_lanes(southward + i), has_south, outwards);
    const Floats depth = own.water + (from_west.water - to_east.water) + (from_north.water - to_south.water);
    const Floats load =
        own.sediment + (from_west.sediment - to_east.sediment) + (from_north.sediment - to_south.sediment);

    // The stream's power is the water that leaves times the fall of its bed. It digs no deeper than its way out.
    const Floats fall_x = max(own.ground - min(west.ground, east.ground), (Floats)0.0f);
    const Floats fall_z = max(own.ground - min(north.ground, south.ground), (Floats)0.0f);
    const Floats slope = sqrt(fall_x * fall_x + fall_z * fall_z) * (1 / rates.spacing);
    const Floats flow_x = from_west.water + to_east.water;
    const Floats flow_z = from_north.water + to_south.water;
    const Floats discharge = 0.5f * sqrt(flow_x * flow_x + flow_z * flow_z);
    const Floats room = rates.capacity * discharge * (min(slope, (Floats)1.0f) + LEAST_SLOPE) - load;
    const Floats dug = room > 0.0f ? min(rates.dissolving * room, 0.1f * max(fall_x, fall_z)) : rates.deposition * room;
    const Floats bed = own.ground - dug;

    Floats slid = overhang(own.ground, west.ground, rates.talus) + overhang(own.ground, east.ground, rates.talus) +
                  overhang(own.ground, north.ground, rates.talus) + overhang(own.ground, south.ground, rates.talus);
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
        const Ints is_inside = (corner % 2 ? has_east : has_west) & (corner / 2 ? has_south : has_north);
        const Floats other = load_lanes(ground + i + (corner % 2 ? 1 : -1) + (corner / 2 ? pitch : -pitch));
        slid += 0.5f * overhang(own.ground, is_inside ? other : own.ground, M_SQRT2_F * rates.talus);
    }

    const Floats drying = own.ground < rates.sea ? (Floats)SEA_DRAINING : rates.evaporation;
    store_lanes(bed + rates.crumbling * slid, next_ground + i);
    store_lanes(depth * (1.0f - drying) + rates.rain, next_water + i);
    store_lanes(load + (own.ground - bed), next_sediment + i); // What the ground really lost, after rounding.
    store_lanes(to_east.velocity, next_eastward + i);
    store_lanes(to_south.velocity, next_southward + i);
}
