// One point for each particle, straight from the buffers that the kernels write.

layout(location = 0) in vec4 position_and_radius;
layout(location = 1) in vec4 stored_color;

uniform mat4 view;
uniform mat4 projection;
uniform float focal_pixels;
uniform float smallest_pixels;

flat out vec3 centre; // In view space.
flat out float radius;
flat out vec4 tint;

void main() {
    centre = (view * vec4(position_and_radius.xyz, 1.0)).xyz;
    radius = position_and_radius.w;
    const float pixels = 2.0 * radius * focal_pixels / -centre.z;
    gl_PointSize = max(pixels, smallest_pixels);
    // A point that is drawn larger than it is grows fainter, so that its light stays the same.
    const float coverage = pixels / gl_PointSize;
    tint = vec4(stored_color.rgb * stored_color.rgb, stored_color.a * coverage * coverage);
    // At the depth of the sphere's front, so that a hidden one is thrown out before it is shaded.
    const vec3 front = centre * max(1.0 + radius / centre.z, 0.5);
    gl_Position = radius > 0.0 ? projection * vec4(front, 1.0) : vec4(0.0, 0.0, -1.0, 0.0);
}
