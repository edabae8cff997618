// Does `rounds` lots of useless arithmetic: a known load for checking what is measured.

uniform int rounds = 0;

out vec4 color;

void main() {
    float x = fract(gl_FragCoord.x * 0.37);
    for (int i = 0; i < rounds * 40; ++i) {
        x = x * x * 0.25 + 0.5;
    }
    color = vec4(x);
}
