// One sample of the field, larger the more opaque its value is.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 root_color;

uniform mat4 view_projection;
uniform float widest_pixels; // At a distance of one metre.

flat out vec3 tint;

void main() {
    tint = root_color.rgb * root_color.rgb;
    gl_Position = root_color.a > 0.0 ? view_projection * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = max(widest_pixels * mix(0.12, 1.0, sqrt(root_color.a)) / gl_Position.w, 1.0);
}
