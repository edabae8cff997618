// Colours in the layout of an RGBA8 texture or vertex attribute.

// Channels are from 0 to 1.
uint pack_color(float4 color) {
    const int4 bytes = convert_int4(fmin(fmax(color, 0.0f), 1.0f) * 255.0f + 0.5f);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | (uint)bytes.w << 24;
}

float4 unpack_color(uint bytes) {
    return convert_float4(as_uchar4(bytes)) * (1.0f / 255.0f);
}

uint multiply_colors(uint a, uint b) {
    const ushort4 product = convert_ushort4(as_uchar4(a)) * (convert_ushort4(as_uchar4(b)) + (ushort)1);
    return as_uint(convert_uchar4(product >> (ushort)8));
}
