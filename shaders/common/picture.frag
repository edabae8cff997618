// Shows a texture of screen colours, pixel for pixel.

layout(binding = 0) uniform sampler2D picture;

out vec4 color;

void main() {
    color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
