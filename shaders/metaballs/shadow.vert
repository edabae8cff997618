// The rectangle of floor that the shadow texture covers, as a strip of two triangles.

uniform mat4 texture_to_clip;

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID >> 1, gl_VertexID & 1);
    gl_Position = texture_to_clip * vec4(uv.x, 0.0, uv.y, 1.0);
}
