// Marks the pixels that rasterised.frag is to shade. A software renderer skips the others only for their depth.

layout(binding = 1) uniform sampler2D normals;

void main() {
    gl_FragDepth = texelFetch(normals, ivec2(gl_FragCoord.xy), 0).a;
}
