// The parameters of the terrain. Lengths are in metres, Y is up, and heights run from 0 to vertical_scale.
//
//   block.cl          how a grid of samples is divided among work-items, and one octave of noise over such a block
//   relief.cl         the fractal: octaves, warping, gullies and terraces
//   edits.cl          an opened heightmap, or what erosion has changed; ground.cl lays it over the fractal
//   heights.cl        the one kernel that every height comes from
//   vertices.cl       a chunk's mesh
//   tiles.cl          its texture, from materials.cl, shadows.cl and daylight.cl
//   sky.cl            the sky and its clouds
//   erosion.cl        water, sediment and crumbling
//   brush.cl          raising, lowering and raining by hand
//   maps.cl           exported normals, material weights and colours
//   simplify.cl       the vertices of an exported mesh
//
// @group Land
// @param choice noise = ridged {ridged, fbm, billow, worley}   The shape of each octave.
// @param int    octaves = 13 [1, 24]           Layers of ever finer detail. Those under a centimetre are left out.
// @param float  lacunarity = 2.03 [1, 4]       How many times finer each octave is than the last.
// @param float  gain = 0.48 [0, 4] slider=[0.1, 0.8]           How tall each octave is beside the last.
// @param float  offset = 1 [0.1, 2] if=noise:ridged            The width of ridges. Less leaves plains between them.
// @param float  feedback = 1.7 [0.1, 8] log if=noise:ridged    Less keeps detail to the crests, and valleys smooth.
// @param float  horizontal_scale = 11000 [1, 100000] log unit=m slider=[100, 30000]   The width of the largest features.
// @param float  vertical_scale = 2800 [0.1, 100000] log unit=m slider=[10, 10000]    The top of the height range.
// @param float  stretch = 1 [0.2, 5] log       Draws the land out along X.
// @param float  warp = 0.3 [0, 2]              Domain warping: bends the large features with more noise.
// @param float  gullies = 0.6 [0, 1]           Cuts branching ravines down the slopes.
// @param float  lowlands = 0.3 [-1, 1]         Flattens the valleys; below 0, the tops.
// @param int    terraces = 0 [0, 64]           Cuts the height range into this many steps.
// @param float  terrace_strength = 0.8 [0, 1]  How flat the steps are.
//
// @group Materials
// @param float  water_level = 0.06 [0, 1]       The height of the sea, as a share of the range.
// @param float  sand_line = 0.059 [0, 1.5]     Sand lies below this share of the range.
// @param float  tree_line = 0.3 [0, 1.5]      Forest grows below this share, and grass a little higher.
// @param float  snow_line = 0.46 [0, 1.5]      Snow lies above this share.
// @param float  rock_slope = 42 [5, 85] unit=° Steeper ground is bare rock.
// @param float  strata = 0.15 [0, 1]           How strongly rock is banded.
// @param color  sand_color = #b3a585           The colour of sand.
// @param color  grass_color = #5f6840          The colour of grass. Forest is a darker shade.
// @param color  rock_color = #686969           The colour of rock.
// @param color  water_color = #0d3138          The colour of deep water.
// @param float  clarity = 1 [0.1, 20] log      How far down the sea's bed shows, beside a mountain lake's.
//
// @group Light
// @param float  sun_azimuth = 258 [0, 360] unit=°      Clockwise from north, which is -Z.
// @param float  sun_elevation = 21 [1, 90] unit=°      The sun's height over the horizon.
// @param bool   shadows = true                 Whether the land casts shadows.
// @param float  haze = 0.42 [0, 1]              How quickly the distance fades.
// @param float  clouds = 0.45 [0, 1]           How much of the sky is covered.
//
// @group View
// @param bool   autopilot = true               Flies on, or circles an edited region. Steering turns it off.
// @param float  flight_speed = 140 [1, 100000] log unit=m/s slider=[1, 5000]   The speed of the autopilot and the keys.
// @param float  flight_height = 500 [2, 20000] log unit=m      How far the autopilot stays over the ground ahead.
// @param float  view_distance = 30000 [500, 200000] log unit=m small=30000 medium=40000 gpu=50000   Nothing is drawn beyond this.
// @param float  detail = 4.5 [2.5, 6] small=3.5 medium=4.5 gpu=5      How many of its own widths away a chunk gives way to a coarser one.
// @param choice view = shaded {shaded, levels, normals, tangents}   What the ground's colours show.
//
// @group Region
// @param double origin_x = 0 [-1e9, 1e9] unit=m slider=[-50000, 50000]   The west edge of what is exported and eroded.
// @param double origin_z = 0 [-1e9, 1e9] unit=m slider=[-50000, 50000]   Its north edge: an export's top row.
// @param double base_height = 0 [-1e5, 1e5] unit=m slider=[-500, 5000]  What an export adds to every height: its min_height.
// @param int    export_size = 513 [2, 16385] log small=1025 gpu=2049      Samples in each row.
// @param double export_spacing = 16 [0.001, 10000] log unit=m slider=[0.1, 100] small=8 gpu=4   The distance between samples.
// @param bool   outline = false                Marks the region on the ground.
// @param bool   export_maps = false            Also writes maps of normals, material weights and colours.
// @param float  mesh_error = 2 [0, 1000] unit=m slider=[0, 20] The most that an exported mesh may miss a sample by.
//
// @group Erosion
// @param bool   erode = false                  Lets rain and gravity work on the region.
// @param int    erosion_speed = 1 [1, 32] log small=2 medium=3 gpu=6            Erosion steps in each step of time.
// @param float  rain = 0.3 [0, 1]              How much water falls on the whole region.
// @param float  evaporation = 0.3 [0, 1]       How quickly water dries.
// @param float  capacity = 0.4 [0, 1]          How much sediment running water can carry.
// @param float  dissolving = 0.4 [0, 1]        How quickly water with room to spare takes up rock.
// @param float  deposition = 0.4 [0, 1]        How quickly overloaded water drops its sediment.
// @param float  crumbling = 0.2 [0, 1]         Thermal erosion: how quickly steep ground slides.
// @param float  talus_angle = 44 [0, 85] unit=°                The steepest slope that does not slide.
// @param bool   closed_basin = false           Walls the region in, so that no water or sediment leaves it.
// @param float  brush_size = 0.05 [0.002, 0.5] log             The brush's radius, as a share of the region's width.
// @param float  brush_strength = 0.4 [0, 1]    How quickly the brush works.
