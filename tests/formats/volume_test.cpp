#include "engine/formats/volume/volume.hpp"

#include "engine/platform/temporary_folder.hpp"
#include "tests/support/deflated.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

using testing::ElementsAre;

const std::string twelve_bytes = "abcdefghijkl";
const std::string nrrd_of_bytes = "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 2 3 2\n";
const std::string metaimage_of_bytes = "ObjectType = Image\nNDims = 3\nDimSize = 2 3 2\nElementType = MET_UCHAR\n";

class VolumeFiles : public testing::Test {
protected:
    Volume read(const std::string& name, const std::string& contents) const {
        write_file(scratch / name, contents);
        return name.ends_with("rd") || name.ends_with("hdr") ? read_nrrd(scratch / name)
                                                             : read_metaimage(scratch / name);
    }

    std::string samples(const std::string& name, const std::string& contents) const {
        const Volume volume = read(name, contents);
        EXPECT_EQ(volume.size, glm::ivec3(2, 3, 2));
        return {reinterpret_cast<const char*>(volume.samples.data()), volume.samples.size()};
    }

    void expect_refusal(const std::string& name, const std::string& contents, const std::string& cause) const {
        EXPECT_THAT([&] { read(name, contents); }, is_refused_with(cause));
    }

    TemporaryFolder scratch;
};

double last_sample(const Volume& volume) {
    return volume.visit([](auto samples) { return static_cast<double>(samples.back()); });
}

TEST_F(VolumeFiles, NrrdIsAttachedOrDetachedRawOrGzip) {
    write_file(scratch / "my data.raw", "title\n??" + twelve_bytes);
    write_file(scratch / "a.gz", deflated("??abcde", true) + deflated("fghijkl", true));
    EXPECT_EQ(samples("a.nrrd", nrrd_of_bytes + "encoding: raw\n\n" + twelve_bytes), twelve_bytes);
    EXPECT_EQ(samples("a.nrrd", nrrd_of_bytes + "encoding: gzip\n\n" + deflated(twelve_bytes, true)), twelve_bytes);
    for (const std::string rest :
         {"encoding: raw\nline skip: 1\nbyte skip: 2\ndata file: my data.raw\n",
          "encoding: raw\nbyte skip: -1\ndatafile: .\\my data.raw", "encoding: gz\nbyte skip: 2\ndata file: a.gz\n"}) {
        EXPECT_EQ(samples("a.nhdr", nrrd_of_bytes + rest), twelve_bytes) << rest;
    }
}

TEST_F(VolumeFiles, MetaImageIsLocalOrDetachedAndMayBeCompressed) {
    write_file(scratch / "a.raw", "???" + twelve_bytes);
    write_file(scratch / "a.zraw", deflated(twelve_bytes, false));
    for (const std::string& rest : std::vector<std::string>{
             "ElementDataFile = LOCAL\n" + twelve_bytes,
             "CompressedData = True\nElementDataFile = LOCAL\n" + deflated(twelve_bytes, false),
             "HeaderSize = 3\nElementDataFile = a.raw\n", "HeaderSize = -1\nElementDataFile = a.raw",
             "CompressedData = True\nElementDataFile = a.zraw\n"}) {
        EXPECT_EQ(samples("a.mhd", metaimage_of_bytes + rest), twelve_bytes) << rest;
    }
}

TEST_F(VolumeFiles, HeadersMayBeSavedByAWindowsEditor) {
    write_file(scratch / "a.raw", twelve_bytes);
    EXPECT_EQ(samples("a.nhdr",
                      "\xEF\xBB\xBFNRRD0005 \r\n# note\r\nType: UCHAR \r\n\r\ndimension: 4\r\nsizes: 1 2  3 2\r\n"
                      "who:=me: myself\r\ncontent:\r\nencoding: RAW\r\nData File: a.raw \r\n\r\n"),
              twelve_bytes);
    EXPECT_EQ(samples("a.nrrd",
                      "NRRD0004\r\ntype: uint8\r\ndimension: 3\rsizes: 2 3 2\r\nencoding: raw\r\n\r\n" + twelve_bytes),
              twelve_bytes);
    EXPECT_EQ(samples("a.mhd", "\xEF\xBB\xBFndims=3\r\n\r\n DimSize =\t2  3\t2 \r\nElementType = met_uchar\r\n"
                               "ElementDataFile = a.raw\r\n"),
              twelve_bytes);
}

TEST_F(VolumeFiles, SamplesOfEveryTypeComeInEitherByteOrder) {
    struct Case {
        std::string nrrd_type;
        std::string metaimage_type;
        std::string big_endian;
        double value;
    };
    using namespace std::string_literals;
    for (const Case& one : std::vector<Case>{{"int8", "CHAR", "\xFE", -2},
                                             {"ushort", "USHORT", "\xFF\x01", 65281},
                                             {"short", "SHORT", "\xFF\x01", -255},
                                             {"uint32", "UINT", "\xFF\0\0\1"s, 4278190081},
                                             {"int", "INT", "\xFF\xFF\xFF\x01", -255},
                                             {"float", "FLOAT", "\xC0\x20\0\0"s, -2.5},
                                             {"double", "DOUBLE", "\xC0\x04\0\0\0\0\0\0"s, -2.5}}) {
        for (const bool big : {false, true}) {
            const std::string data =
                std::string(7 * one.big_endian.size(), '\0') +
                (big ? one.big_endian : std::string(one.big_endian.rbegin(), one.big_endian.rend()));
            const auto nrrd =
                fmt::format("NRRD0004\ntype: {}\ndimension: 3\nsizes: 2 2 2\nendian: {}\nencoding: raw\n\n{}",
                            one.nrrd_type, big ? "big" : "little", data);
            const auto metaimage = fmt::format("DimSize = 2 2 2\nElementType = MET_{}\nElementByteOrderMSB = {}\n"
                                               "ElementDataFile = LOCAL\n{}",
                                               one.metaimage_type, big, data);
            EXPECT_THAT((std::array{last_sample(read("a.nrrd", nrrd)), last_sample(read("a.mha", metaimage))}),
                        ElementsAre(one.value, one.value));
        }
    }
}

TEST_F(VolumeFiles, SpacingOriginAndDirectionsPlaceTheSamples) {
    const auto in_nrrd = [&](const std::string& fields) {
        return read("a.nrrd", nrrd_of_bytes + fields + "encoding: raw\n\n" + twelve_bytes).to_world;
    };
    const glm::dmat4 turned{{0, 2, 0, 0}, {-3, 0, 0, 0}, {0, 0, 4, 0}, {5, 6, 7, 1}};
    EXPECT_EQ(in_nrrd("space: RAS\nspace directions: (0,2,0) (-3,0,0) (0,0,4)\nspace origin: (5,6,7)\n"), turned);
    EXPECT_EQ(read("a.mha", metaimage_of_bytes +
                                "TransformMatrix = 0 1 0 -1 0 0 0 0 1\nOffset = 5 6 7\n"
                                "ElementSpacing = 2 3 4\nElementDataFile = LOCAL\n" +
                                twelve_bytes)
                  .to_world,
              turned);
    const glm::dvec4 second(1, 1, 1, 1);
    EXPECT_EQ(in_nrrd("spacings: 2 -3 nan\n") * second, glm::dvec4(2, -3, 1, 1));
    EXPECT_EQ(in_nrrd("axis mins: 1 1 1\naxis maxs: 5 5 5\ncenters: node node cell\n") * second,
              glm::dvec4(5, 3, 4, 1));
}

TEST_F(VolumeFiles, ShortMissingOrDamagedDataIsRefused) {
    std::string damaged = deflated(twelve_bytes, true);
    damaged[damaged.size() - 6] ^= 1;
    expect_refusal("a.nrrd", nrrd_of_bytes + "encoding: raw\n\nabc",
                   "holds 3 bytes of samples, and its sizes and type need 12");
    expect_refusal("a.nrrd", nrrd_of_bytes + "encoding: raw\n", "too short");
    expect_refusal("a.nrrd", nrrd_of_bytes + "encoding: gzip\n\n" + deflated("abc", true), "too short");
    expect_refusal("a.nrrd", nrrd_of_bytes + "encoding: gzip\n\n" + damaged.substr(0, 15), "too short");
    expect_refusal("a.nrrd", nrrd_of_bytes + "encoding: gzip\n\n" + damaged, "damaged");
    expect_refusal("a.nhdr", nrrd_of_bytes + "encoding: raw\ndata file: gone.raw\n", "gone.raw, which is missing");
    expect_refusal("a.mhd", metaimage_of_bytes + "ElementDataFile = gone.raw\n", "gone.raw, which is missing");
    expect_refusal("a.mha", metaimage_of_bytes + "ElementDataFile = LOCAL\nabc", "too short");
    write_file(scratch / "a.raw", twelve_bytes);
    EXPECT_THAT([&] { read_raw_volume(scratch / "a.raw", {.size = {2, 2, 2}}); }, is_refused_with("too long"));
}

TEST_F(VolumeFiles, ImpossibleHeadersAreRefusedBeforeAnythingIsAllocated) {
    const auto nrrd = [](const std::string& sizes, const std::string& encoding = "raw") {
        return fmt::format("NRRD0004\ntype: float\nendian: little\ndimension: 3\nsizes: {}\nencoding: {}\n\nabc", sizes,
                           encoding);
    };
    expect_refusal("a.nrrd", nrrd("1000 1000 1000"), "too short");
    expect_refusal("a.nrrd", nrrd("1000 1000 1000", "gzip"), "cannot hold");
    expect_refusal("a.nrrd", nrrd("16000 16000 16000"), "the limit is");
    expect_refusal("a.nrrd", nrrd("99999 2 2"), "from 2 to 16384");
    expect_refusal("a.nrrd", nrrd("5 5 1"), "from 2 to 16384");
    for (const std::string sizes : {"0 2 2", "-4 2 2", "2 2", "4294967296 4294967296 4294967296"}) {
        expect_refusal("a.nrrd", nrrd(sizes), "size");
    }
    expect_refusal("a.nrrd", nrrd("2 2 2", "ascii"), "raw or gzip");
    for (const auto& [field, cause] :
         std::map<std::string, std::string>{{"spacing: 1 1 2", "unknown or repeated: 'spacing: 1 1 2'"},
                                            {"sizes: 2 2 3", "unknown or repeated"},
                                            {"spacings: 1 2", "spacings must be 3 numbers"},
                                            {"space directions: (1,0) (0,1) (1,1)", "space directions must be 3 of"},
                                            {"space origin: (0,5,1,5,2,5)", "space origin must be 1 of"},
                                            {"centers: cell cell sell", "cell, node or none"},
                                            {"byte skip: -2", "byte skip must be"}}) {
        expect_refusal("a.nrrd", fmt::format("{}{}\nencoding: raw\n\n{}", nrrd_of_bytes, field, twelve_bytes), cause);
    }
    expect_refusal("a.nrrd", "NRRD0004\ntype: short\ndimension: 3\nsizes: 2 2 2\nencoding: raw\n\n", "no endian");
    expect_refusal("a.nrrd", "", "not a NRRD file");
    expect_refusal("a.nrrd", nrrd_of_bytes + "kinds: domain RGB-color domain\nencoding: raw\n\n",
                   "3 numbers in each sample");
    expect_refusal("a.nhdr", nrrd_of_bytes + "encoding: raw\ndata file: a%d.raw 0 1 1\n", "several files");

    const std::string local = "ElementDataFile = LOCAL\n" + twelve_bytes;
    expect_refusal("a.mha", metaimage_of_bytes + "DimSize = 2 -3 2\n" + local, "2x-3x2");
    expect_refusal("a.mha", metaimage_of_bytes + "ElementSpacing = 0,5 1 1\n" + local,
                   "ElementSpacing must be 3 numbers");
    expect_refusal("a.mha", metaimage_of_bytes + "ElementSpacing = 1 0 1\n" + local, "0 apart along axis 2");
    expect_refusal("a.mha", metaimage_of_bytes + "Orientation = 1 0 0 1 0 0 0 0 1\n" + local, "one plane");
    expect_refusal("a.mha", metaimage_of_bytes + "NDims = 2\n" + local, "2 dimensions");
    expect_refusal("a.mha", "hello", "it has no DimSize");
}

} // namespace

} // namespace kernelarium::test
