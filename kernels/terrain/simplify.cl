// Chooses the vertices of a simplified mesh with a restricted quadtree of right triangles.
//
// A square of the tree starts as two triangles. Keeping its centre makes them four, and keeping the middle of a side
// splits the triangle there, in this square and in its neighbour alike. So the mesh never has a T-junction, provided
// that a vertex is kept only together with those that made its triangles.
//
// `kept` has a byte for each point of a square of `side` + 1 points, where `side` is a power of two.
// The samples cover its top left corner, up to and including the point `last`.

// Each sample goes up through the triangles that hold it, and has the first one split that misses it by too much.
// Its larger triangles are then split anyway, and all the smaller ones have been checked, so the bound is exact.
kernel void mark_misses(global const float* heights, int pitch, int2 last, float tolerance, int side,
                        global uchar* kept) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at > last)) {
        return;
    }
    const float height = heights[at.y * pitch + at.x];
    for (int width = 2; width <= side; width *= 2) {
        const int reach = width / 2;
        const int2 corner = min(at, last - 1) & -width;
        if (any(corner + width > last)) {
            return;
        }
        const int2 centre = corner + reach;
        const int2 offset = at - centre;
        const int2 sign = select((int2)1, (int2)-1, offset < 0);
        const int2 size = offset * sign;

        // The quarter that holds the sample runs from the centre to one side, whose ends are `near` and `far`.
        const int2 outwards = size.x > size.y ? (int2)(sign.x, 0) : (int2)(0, sign.y);
        const int2 middle = centre + outwards * reach;
        const int2 near = centre + sign * reach;
        const int2 far = 2 * middle - near;
        const float near_share = (float)(size.x + size.y) / width;
        const float far_share = (float)abs(size.x - size.y) / width;
        const float centre_share = 1 - near_share - far_share;
        const float miss_at_ends = near_share * (heights[near.y * pitch + near.x] - height) +
                                   far_share * (heights[far.y * pitch + far.x] - height);
        if (fabs(miss_at_ends + centre_share * (heights[centre.y * pitch + centre.x] - height)) > tolerance) {
            kept[middle.y * (side + 1) + middle.x] = 1;
            return;
        }

        // Without its centre, the square is cut along the diagonal that leads to its parent's centre.
        const int2 diagonal = (int2)(reach, (corner.x ^ corner.y) & width ? -reach : reach);
        const int2 start = centre - diagonal;
        const int2 end = centre + diagonal;
        const float on_diagonal =
            0.5f * ((heights[start.y * pitch + start.x] - height) + (heights[end.y * pitch + end.x] - height));
        if (fabs(miss_at_ends + centre_share * on_diagonal) > tolerance) {
            kept[centre.y * (side + 1) + centre.x] = 1;
            return;
        }
    }
}

// Keeps each vertex that a kept one depends on. It runs for the sides' middles and then for the centres of the
// squares that are 2 * `reach` wide, from the smallest up. It also splits the squares that the samples' edge cuts.
kernel void keep_parents(int reach, int for_centres, int2 last, int side, global uchar* kept) {
    const int2 steps = (int2)(get_global_id(0), get_global_id(1));
    const int2 at = steps * reach;
    if (any(at > side) || steps.x % 2 + steps.y % 2 != (for_centres ? 2 : 1)) {
        return;
    }
    bool keep = any((last % (2 * reach) != 0) & (at > last - 2 * reach) & (at < last + 2 * reach));
    int2 to_child = for_centres ? (int2)(reach, 0) : (int2)(reach / 2);
    for (int turn = 0; turn < 4 && to_child.x + 2 * to_child.y != 0; ++turn) {
        const int2 child = at + to_child;
        keep |= all((child >= 0) & (child <= side)) && kept[child.y * (side + 1) + child.x];
        to_child = (int2)(-to_child.y, to_child.x);
    }
    if (keep) {
        kept[at.y * (side + 1) + at.x] = 1;
    }
}
