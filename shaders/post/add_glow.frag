// Bloom's last step on a software renderer. The glow is screened on, so that it nears white gently.

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D spread;
uniform float bloom;

in vec2 uv;
out vec4 color;

const float GAIN = 7.0;        // Bright light has been clipped to white, so less of it is left to spread.
const float OFF_CENTRE = 0.33; // In pixels. The filter then softens lines that are one pixel wide.

void main() {
    const vec3 sharp = texture(scene, uv + OFF_CENTRE / textureSize(scene, 0)).rgb;
    const vec3 glow = min(texture(spread, uv).rgb * (bloom * GAIN), 1.0);
    color = vec4(sharp + glow * (1.0 - sharp), 1.0);
}
