// From a volume's file to the mesh that is exported.

#include "engine/platform/temporary_folder.hpp"
#include "engine/sims/metaballs/open_volume.hpp"
#include "tests/isosurface/meshes.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

double starting_iso(glm::ivec3 size, SampleType type, const std::function<double(glm::ivec3)>& value) {
    return metaballs::OpenVolume{.volume = make_volume(size, type, value)}.suggested_iso;
}

/// A cube of two samples a side, in the middle of four.
class ExportedVolumes : public testing::Test {
protected:
    std::string exported(const std::string& name, const std::string& header, const std::string& mesh,
                         const std::vector<std::string>& assignments = {}) const {
        const Volume cube =
            make_volume({4, 4, 4}, SampleType::uint8, [](glm::ivec3 at) { return at == glm::clamp(at, 1, 2); });
        const bool is_nrrd = name.ends_with(".nrrd");
        write_file(scratch / name,
                   (is_nrrd ? "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 4 4 4\nencoding: raw\n" + header + "\n"
                            : "DimSize: 4 4 4\nElementType: MET_UCHAR\n" + header + "ElementDataFile: LOCAL\n") +
                       std::string(reinterpret_cast<const char*>(cube.samples.data()), 64));
        TestScene({.file = scratch / name, .settings = settings(assignments)}).scene.export_to(scratch / mesh);
        return read_file(scratch / mesh, 1 << 20);
    }

    static std::vector<double> distinct_in(const std::string& obj, int axis) {
        std::set<double> values;
        std::istringstream words(obj);
        glm::dvec3 position;
        for (std::string word; words >> word;) {
            if (word == "v" && words >> position.x >> position.y >> position.z) {
                values.insert(position[axis]);
            }
        }
        return {values.begin(), values.end()};
    }

    static nlohmann::json description_of(const std::string& glb) {
        return nlohmann::json::parse(glb.substr(20, glb.find("BIN") - 24));
    }

    TemporaryFolder scratch;
    const std::string axes = "space directions: (2,0,0) (0,2,0) (0,0,2)\n";
};

TEST(StartingIso, LiesBetweenTheTwoGroups) {
    const auto between = [](SampleType type, double low, double high) {
        return starting_iso({4, 9, 4}, type, [&](glm::ivec3 at) {
            return at.x == 0 && type == SampleType::float32 ? NAN : at.y < 2 ? high : low;
        });
    };
    EXPECT_EQ(between(SampleType::uint8, 0, 1), 0.5);
    EXPECT_EQ(between(SampleType::uint8, 0, 255), 127.5);
    EXPECT_NEAR(between(SampleType::float32, 2e-9, 4e-9), 3e-9, 1e-11);
    EXPECT_NEAR(between(SampleType::float32, 0, 3e38), 1.5e38, 1e36);
    EXPECT_TRUE(std::isfinite(between(SampleType::float32, NAN, INFINITY)));
}

TEST(StartingIso, LeavesOutAScannersPadding) {
    for (const double padding : {-3024, -2048, -2000}) {
        const double iso = starting_iso({20, 20, 4}, SampleType::int16, [&](glm::ivec3 at) {
            const float radius = glm::length(glm::vec2(at) - 9.5f);
            return radius > 10 ? padding : (radius < 3 ? 40 : -1000) + at.z;
        });
        EXPECT_NEAR(iso, -480, 30) << padding;
    }
}

TEST(StartingIso, ShowsEveryLabelButNotTheFringeOfASmoothField) {
    const auto labels = [](glm::ivec3 at) { return at.x % 5 < 3 ? std::array{1, 2, 17, 60}[at.x / 5] : 0; };
    EXPECT_EQ(starting_iso({20, 3, 3}, SampleType::uint8, labels), 0.5);
    EXPECT_EQ(starting_iso({20, 3, 3}, SampleType::float32, labels), 0.5);
    const auto ball = [](glm::ivec3 at) {
        return std::clamp(100 * (9 - glm::length(glm::vec3(at) - 11.7f)), 0.0f, 255.0f);
    };
    EXPECT_NEAR(starting_iso({24, 24, 24}, SampleType::uint8, ball), 120, 30);
}

TEST(ExtremeVolumes, GiveTheMeshOfAnOrdinaryOne) {
    const auto mesh_of = [](SampleType type, double offset, double scale) {
        const auto value = [=](glm::ivec3 at) {
            return offset + scale * (7 - 2 * glm::dot(glm::dvec3(at - 2), glm::dvec3(at - 2)));
        };
        return extract(device(Layout::cpu), make_volume({5, 5, 5}, type, value), offset + 0.25 * scale, false);
    };
    const Mesh ordinary = mesh_of(SampleType::float32, 0, 1);
    for (const Mesh& mesh : {mesh_of(SampleType::float32, 0, 1.9e37), mesh_of(SampleType::float32, 0, 1e-38),
                             mesh_of(SampleType::int32, -2e9, 1), mesh_of(SampleType::uint32, 4e9, 1)}) {
        ASSERT_EQ(mesh.triangles, ordinary.triangles);
        for (size_t i = 0; i < mesh.positions.size(); ++i) {
            ASSERT_LT(glm::distance(mesh.positions[i], ordinary.positions[i]), 1e-5);
            ASSERT_LT(glm::distance(mesh.normals[i], ordinary.normals[i]), 1e-3);
        }
    }
}

TEST_F(ExportedVolumes, NameThePatientsSpace) {
    for (const char* mesh : {"a.stl", "a.ply", "a.obj"}) {
        EXPECT_THAT(exported("a.nrrd", "space: right-anterior-superior\n" + axes, mesh).substr(0, 80),
                    HasSubstr("SPACE=RAS"));
    }
    EXPECT_THAT(exported("a.nrrd", "space: LPS\n" + axes, "a.obj"), HasSubstr("SPACE=LPS"));
    const std::string mirrored = exported("a.nrrd", "space: LAS\n" + axes, "a.obj");
    EXPECT_THAT(mirrored, HasSubstr("SPACE=RAS"));
    EXPECT_EQ(distinct_in(mirrored, 0).front(), -5);
}

TEST_F(ExportedVolumes, AreInMetresInAGlb) {
    const auto far_side = [&](const std::string& name, const std::string& header) {
        return description_of(exported(name, header, "a.glb"))["accessors"][0]["max"][0].get<float>();
    };
    EXPECT_FLOAT_EQ(far_side("a.nrrd", "space: LPS\n" + axes), 5e-3f);
    EXPECT_FLOAT_EQ(far_side("a.nrrd", axes + "space units: \"um\" \"um\" \"um\"\n"), 5e-6f);
    EXPECT_FLOAT_EQ(far_side("a.mha", "ElementSpacing: 2 2 2\n"), 5e-3f);
    EXPECT_FLOAT_EQ(far_side("a.nrrd", axes), 5);
}

TEST_F(ExportedVolumes, KeepTheirShapeFarFromTheOrigin) {
    const std::string header = "space directions: (0.1,0,0) (0,0.1,0) (0,0,0.1)\nspace origin: (500000,5400000,100)\n";
    EXPECT_THAT(distinct_in(exported("a.nrrd", header, "a.obj"), 1),
                testing::Pointwise(testing::DoubleNear(1e-6), {5400000.05, 5400000.1, 5400000.2, 5400000.25}));
    EXPECT_THAT(exported("a.nrrd", header, "a.ply"), HasSubstr("property double x"));
    EXPECT_THAT(exported("a.nrrd", header, "a.stl"), HasSubstr("ORIGIN=500000,5400000,100"));
    EXPECT_EQ(description_of(exported("a.nrrd", header, "a.glb"))["nodes"][0]["translation"][1], 5400000);
}

TEST_F(ExportedVolumes, TakeASpacingOnlyIfTheirHeaderHasNone) {
    EXPECT_EQ(distinct_in(exported("a.nrrd", "", "a.obj", {"raw_spacing=1,1,4"}), 2).back(), 10);
    EXPECT_EQ(distinct_in(exported("a.mha", "", "a.obj", {"raw_spacing=1,1,4"}), 2).back(), 10);
    for (const std::string setting : {"raw_spacing=1,1,4", "raw_type=int8", "export_resolution=9"}) {
        EXPECT_THAT([&] { exported("a.nrrd", axes, "a.obj", {setting}); },
                    is_refused_with(Setting::parse(setting).name));
    }
    write_file(scratch / "a.toml",
               "simulation = 'metaballs'\nfile = 'a.nrrd'\n[parameters]\nraw_spacing\u00a0= [1, 1, 4]");
    TestScene stand({.preset = scratch / "a.toml"});
    EXPECT_THAT([&] { stand.scene.set("raw_spacing", "3,3,3"); }, is_refused_with("header"));
}

} // namespace

} // namespace kernelarium::test
