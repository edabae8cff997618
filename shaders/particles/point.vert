// One point for each particle, straight from the buffers that the kernels write.

layout(location = 0) in vec4 position_and_radius;
layout(location = 1) in vec4 stored_color;
layout(location = 2) in vec4 stored_light; // From light_balls in kernels/metaballs/lighting.cl.

uniform mat4 view;
uniform mat4 projection;
uniform float focal_pixels;
uniform float smallest_pixels;
uniform float largest_pixels;
uniform int is_in_pile;

flat out vec3 centre; // In view space.
flat out float radius;
flat out vec4 tint;
flat out vec4 light; // The way out of the pile, in view space, and lamplight.

void main() {
    centre = (view * vec4(position_and_radius.xyz, 1.0)).xyz;
    radius = position_and_radius.w;
    const float pixels = 2.0 * radius * focal_pixels / -centre.z;
    gl_PointSize = clamp(pixels, smallest_pixels, largest_pixels);
    // A point that is drawn larger than it is grows fainter, so that its light stays the same.
    const float coverage = min(pixels / gl_PointSize, 1.0);
    tint = vec4(stored_color.rgb * stored_color.rgb, stored_color.a * coverage * coverage);
    light =
        is_in_pile != 0 ? vec4(mat3(view) * (stored_light.xyz * 2.0 - 1.0), stored_light.w) : vec4(0.0, 0.0, 0.0, 1.0);
    // At the depth of the sphere's front, so that a hidden one is thrown out before it is shaded.
    const vec3 front = centre * max(1.0 + radius / centre.z, 0.5);
    gl_Position = radius > 0.0 ? projection * vec4(front, 1.0) : vec4(0.0, 0.0, -1.0, 0.0);
}
