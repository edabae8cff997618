// Made input past the limits in docs/limits.md, through the whole program. It is given no OpenCL driver, since it must
// refuse these before it starts one.

#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

namespace kernelarium::test {
namespace {

constexpr size_t megabyte = 1 << 20;

std::string repeated(std::string_view piece, size_t times) {
    std::string text(piece);
    while (text.size() < piece.size() * times) {
        text += text;
    }
    return text.substr(0, piece.size() * times);
}

std::string numbered(std::string_view format, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += fmt::format(fmt::runtime(format), number);
    }
    return text;
}

/// A deflate stream, without its wrapping or its end, that unpacks to this many megabytes of one byte.
std::string bomb(char byte, size_t megabytes) {
    std::string plain(megabyte, byte);
    std::string packed(megabyte / 100, '\0');
    z_stream zip{.next_in = reinterpret_cast<Bytef*>(plain.data()),
                 .avail_in = megabyte,
                 .next_out = reinterpret_cast<Bytef*>(packed.data()),
                 .avail_out = megabyte / 100};
    deflateInit2(&zip, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE);
    deflate(&zip, Z_FULL_FLUSH); // After this, the same bytes can follow again.
    packed.resize(zip.total_out);
    deflateEnd(&zip);
    return repeated(packed, megabytes);
}

const std::string gzip_start("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10);

std::string big_endian(uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// Grey and square, with two gigabytes of pixels whatever its size.
std::string png_bomb(uint32_t side) {
    return "\x89PNG\r\n\x1a\n" +
           png_chunk("IHDR", big_endian(side) + big_endian(side) + std::string("\x08\0\0\0\0", 5)) +
           png_chunk("IDAT", "\x78\x01" + bomb(0, 2000)) + png_chunk("IEND", "");
}

std::string nrrd(const char* sizes, const char* more) {
    return fmt::format("NRRD0004\ntype: float\nendian: little\ndimension: 3\nsizes: {}\n{}\n\n", sizes, more);
}

class Limits : public testing::Test {
protected:
    /// If `size` is given, the file goes on that far with a hole, which takes no room on the disk.
    std::string file(const char* name, std::string_view start, size_t size = 0) const {
        write_file(scratch_ / name, start);
        std::filesystem::resize_file(scratch_ / name, std::max(size, start.size()));
        return scratch_ / name;
    }

    static void expect_refused_command(std::vector<std::string> words, const char* cause) {
        words.insert(words.begin(), {"env", "OCL_ICD_VENDORS=/nowhere", "OCL_ICD_FILENAMES=", app_path()});
        const CommandResult result = run_command(words);
        EXPECT_EQ(result.status, 2) << words.back();
        EXPECT_THAT(result.errors, testing::HasSubstr(cause));
    }

    static void expect_refusal(const std::string& path, const char* cause) {
        expect_refused_command({"--headless", path}, cause);
    }

private:
    TemporaryFolder scratch_;
};

TEST_F(Limits, OfPatterns) {
    expect_refusal(file("long.rle", "x = 1, y = 1\n", 4097 * megabyte), "limit of 4.29 GB");
    expect_refusal(file("bomb.rle.gz", gzip_start + bomb('b', 5000)), "unpack it first");
    expect_refusal(file("wide.rle", "x = 1, y = 1\n60000000000o!"), "4.29 GB of cells");
    expect_refusal(file("tall.rle", "x = 1, y = 1\n" + repeated("o128$", 2'100'000) + "!"), "4.29 GB of cells");
    expect_refusal(file("dying.lif", "#Life 1.06\n" + numbered("{0}00 {0}00\n", 400'000) + "#R /2/256\n"),
                   "4.29 GB of cells");
    expect_refusal(file("far.rle", "x = 1, y = 1\n200000000o68719476000bo!"), "cells a side");
    expect_refusal(file("grid.rle", "x = 1, y = 1, rule = B3/S23:T1048577,8\no!"), "1048576 cells a side");
    expect_refusal(file("states.rle", "x = 1, y = 1, rule = /2/257\no!"), "from 2 to 256");
}

TEST_F(Limits, OfMacrocells) {
    const auto tree = [](int full_levels, int levels) {
        std::string text = "[M2]\n*$\n";
        for (int level = 4; level <= levels; ++level) {
            text += fmt::format("{0} {2} {2} {2} {1}\n", level, level - 3, level <= full_levels ? level - 3 : 0);
        }
        return text;
    };
    expect_refusal(file("full.mc", tree(18, 18)), "4.29 GB of cells");
    expect_refusal(file("far.mc", tree(17, 40)), "cells from its origin");
    expect_refusal(file("long.mc", "[M2]\n" + repeated("$\n", 30'000'000)), "30000000 lines");
}

TEST_F(Limits, OfVolumes) {
    expect_refusal(file("wide.nrrd", nrrd("16385 2 2", "encoding: raw"), megabyte), "from 2 to 16384");
    expect_refusal(file("large.nrrd", nrrd("2048 2048 1025", "encoding: gzip") + gzip_start + bomb(0, 17000)),
                   "limit is 17.2 GB");
    expect_refusal(file("large_4096x4096x1025_uint8.raw", "", 16400 * megabyte), "limit is 17.2 GB");
    expect_refusal(file("bomb.nrrd", nrrd("2 2 2", "encoding: gzip") + gzip_start + bomb(0, 5000)),
                   "besides the samples");
    expect_refusal(file("endless.mha", "NDims = 3\n", 5000 * megabyte), "limit of 1.05 MB");
}

TEST_F(Limits, OfPictures) {
    const std::string large = file("large.png", png_bomb(16386), 900 * megabyte);
    const std::string small = file("small.png", png_bomb(16));
    expect_refusal(large, "16385 samples a side");
    expect_refusal(small, "far more data");
    expect_refusal(file("large.r16", "", size_t{2} * 16386 * 16386), "16385 samples a side");
    expect_refused_command({"--headless", "particles", "--open", large}, "16384 a side");
    expect_refused_command({"--headless", "particles", "--open", small}, "far more data");
    expect_refused_command({"--headless", "sketch", "--open", large}, "16384 a side");
    const std::string jpeg("\xff\xd8\xff\xc0\0\x0b\x08\x40\x01\x40\x01\x01\x01\x11\0", 15);
    expect_refused_command({"--headless", "particles", "--open", file("large.jpg", jpeg, 900 * megabyte)},
                           "16384 a side");
}

TEST_F(Limits, OfSketchesAndPresets) {
    expect_refusal(file("long.cl", "", 5 * megabyte), "4.19 MB");
    expect_refusal(file("many.cl", numbered("// @param bool b{} = on\n", 100'000)), "many.cl:1001: the limit");
    expect_refusal(file("wide.cl", "// @param int n = 1 [0, 9]" + repeated(" log", 1'000'000)), "wide.cl:1: the limit");
    expect_refusal(file("long.toml", "", 5 * megabyte), "4.19 MB");
}

TEST_F(Limits, OfParameters) {
    const auto expect_refused = [](const char* simulation, const char* kind, const char* size, const char* cause) {
        expect_refused_command({"--headless", simulation, "--set", kind, "--set", size}, cause);
    };
    expect_refused("particles", "behaviour=emitter", "count=500000001", "to 500000000");
    expect_refused("particles", "behaviour=gravity", "count=1048577", "gravity allows");
    expect_refused("particles", "behaviour=liquid", "count=20000001", "limited to 20000000");
    expect_refused("particles", "behaviour=collisions", "count=20000001", "limited to 20000000");
    expect_refused("particles", "renderer=sprites", "count=20000001", "count of 20000000");
    expect_refused("metaballs", "source=balls", "balls=100001", "to 100000");
    expect_refused("metaballs", "source=balls", "resolution=2049", "to 2048");
    expect_refused("life", "edges=torus", "width=1048577", "to 1048576");
    expect_refused("life", "edges=torus", "rule=/2/257", "from 2 to 256");
    expect_refused("terrain", "erode=false", "export_size=16386", "to 16385");
}

TEST_F(Limits, OfTimings) {
    const auto expect_refused_timings = [](const std::string& path, const char* cause) {
        expect_refused_command({"compare", path, path}, cause);
    };
    const std::string header = "simulation,frame_ms\n";
    expect_refused_timings(file("large.csv", header, 1025 * megabyte), "1.07 GB");
    expect_refused_timings(file("long.csv", header + repeated("\n", 30'000'000)), "limit is 30000000");
    expect_refused_timings(file("wide.csv", header + repeated(",", 20 * megabyte)), "limit of 65.5 kB");
    expect_refused_timings(file("many.csv", header + numbered("s{},1\n", 2000)), "1000 different");
}

} // namespace
} // namespace kernelarium::test
