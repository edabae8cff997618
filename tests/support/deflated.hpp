#pragma once

#include <zlib.h>

#include <string>

namespace kernelarium::test {

/// In zlib's wrapping, or else in gzip's.
inline std::string deflated(std::string bytes, bool as_gzip) {
    std::string packed(bytes.size() + 100, '\0');
    z_stream zip{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                 .avail_in = static_cast<uInt>(bytes.size()),
                 .next_out = reinterpret_cast<Bytef*>(packed.data()),
                 .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&zip, 6, Z_DEFLATED, MAX_WBITS + (as_gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    deflate(&zip, Z_FINISH);
    deflateEnd(&zip);
    return packed.substr(0, zip.total_out);
}

} // namespace kernelarium::test
