// Stretches a texture of screen colours over the target.

layout(binding = 0) uniform sampler2D picture;

in vec2 uv;
out vec4 color;

void main() {
    color = textureLod(picture, uv, 0.0);
}
