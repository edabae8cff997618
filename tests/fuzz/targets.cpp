#include "tests/fuzz/targets.hpp"

#include "engine/formats/life/files.hpp"
#include "engine/formats/volume/volume.hpp"
#include "engine/params/schema.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/sims/sketch/plan.hpp"
#include "engine/timing/timings_csv.hpp"
#include "tests/support/deflated.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

namespace kernelarium::test {

namespace {

void require(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

/// What the project itself wrote must never be refused.
auto read_back(const auto& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
}

void check_rule(std::string_view input) {
    const life::Rule rule = life::Rule::parse(input);
    const life::Rule again =
        read_back([&] { return life::Rule::parse(rule.name + (rule.grid ? rule.grid->suffix() : "")); });
    require(again.name == rule.name && again.transitions == rule.transitions && again.states == rule.states &&
                again.grid == rule.grid,
            "a rule's name spells that rule");
}

void check_pattern(std::string_view input) {
    constexpr size_t max_cell_bytes = 1 << 16; // The usual limit lets a few bytes ask for gigabytes.
    constexpr int64_t far = life::Pattern::reach / 4;
    const life::PatternFile file = life::parse_pattern(input, max_cell_bytes);
    require(file.cells.planes() == file.rule.planes(), "the cells have their rule's planes");
    if (!life::Box{{-far, -far}, {far, far}}.contains(file.cells.bounds().moved(file.origin).joined({{}, {1, 1}}))) {
        return;
    }
    std::ostringstream text;
    life::write_rle(text, file);
    const life::PatternFile again = read_back([&] { return life::parse_pattern(text.str()); });
    require(again.cells.moved(again.origin - file.origin) == file.cells && again.generation == file.generation,
            "a pattern survives being saved");
}

void check_volume(std::string_view input) {
    static const TemporaryFolder folder;
    const bool is_nrrd = input.starts_with('N');
    const bool is_detached = input.find("samples.raw") != std::string_view::npos;
    const Path header = folder / (!is_nrrd ? "volume.mha" : is_detached ? "volume.nhdr" : "volume.nrrd");
    if (!std::filesystem::exists(folder / "samples.raw")) {
        write_file(folder / "samples.raw", "one\ntwo\n" + std::string(100, '7'));
    }
    std::filesystem::remove(header); // Some file systems flush a file that is overwritten.
    std::ofstream(header, std::ios::binary) << input;

    const Volume volume = is_nrrd ? read_nrrd(header) : read_metaimage(header);
    require(volume.count() >= 8 && volume.samples.size() == volume.count() * bytes_of(volume.type),
            "the samples fill the grid");
    for (int i = 0; i < 16; ++i) {
        require(std::isfinite(volume.to_world[i / 4][i % 4]), "the grid has a place");
    }
}

void check_parameters(std::string_view input) {
    for (const Parameter& parameter : parse_schema("sketch.cl", input)) {
        require(parameter.limits.low <= parameter.limits.high && parameter.slider.low <= parameter.slider.high,
                "ranges run upwards");
        for (const Default& start : parameter.defaults) {
            for (const Value& value :
                 {start.value, start.on_gpus.empty() ? start.value : start.on_gpus.begin()->second}) {
                require(read_back([&] { return parameter.parse(parameter.format(value)); }) == value,
                        "a default survives being saved");
            }
        }
    }
}

void check_timings(std::string_view input) {
    for (const auto& [simulation, series] : parse_timings("run.csv", input).simulations) {
        require(!simulation.empty() && !series.empty(), "each simulation has a name and frames");
        for (const FrameTimes& frame : series) {
            const auto is_sound = [](std::optional<float> ms) { return !ms || (std::isfinite(*ms) && *ms >= 0); };
            require(frame.ms.front() && std::ranges::all_of(frame.ms, is_sound), "a frame has its times");
        }
    }
}

void check_plan(std::string_view input) {
    const sketch::Plan plan({"lab.cl", std::string(input)});
    for (const sketch::Plan::Array& buffer : plan.buffers) {
        require(std::abs(sketch::evaluate(buffer.sizes.at(0), {{"n", 5}})) <= 1'000'000'000'000'000,
                "a size is within its limit");
    }
    require(plan.warnings().size() <= plan.kernels.size(), "only a kernel can be left out");
}

void check_array(std::string_view input) {
    require(parse_npy("a.npy", input, {'i', 4}, 6).size() == 24, "it fills the buffer");
}

std::vector<std::string> volume_seeds() {
    const std::string samples(96, '5');
    return {
        "NRRD0004\n# A comment\ntype: short\ndimension: 3\nspace: left-posterior-superior\nsizes: 2 3 2\n"
        "space directions: (1,0,0) (0,0.5,0) (0,0,2)\nkinds: domain domain domain\nendian: big\nencoding: raw\n"
        "space origin: (1,2,3)\nspace units: \"mm\" \"mm\" \"mm\"\nmeasurement frame: (1,0,0) (0,1,0) (0,0,1)\n"
        "key:=value\n\n" +
            samples,
        "NRRD0001\r\ncontent: a ball\r\ntype: double\r\ndimension: 4\r\nsizes: 1 2 2 2\r\nendian: little\r\n"
        "centers: ??? cell node cell\r\naxis mins: nan 0 0 0\r\naxis maxs: nan 1 1 1\r\nbyte skip: 3\r\n"
        "labels: \"c\" \"x\" \"y\" \"z\"\r\nencoding: gzip\r\n\r\n" +
            deflated(samples, false),
        "NRRD0005\ntype: uchar\ndimension: 3\nsizes: 2 2 2\nspacings: 1 2 nan\nthicknesses: 1 1 1\nold min: 0\n" +
            std::string("encoding: raw\nline skip: 2\nbyte skip: -1\ndata file: ./samples.raw\n"),
        "NRRD0004\ntype: float\ndimension: 3\nspace dimension: 3\nsizes: 2 2 2\nendian: little\nencoding: raw\n"
        "space directions: none (0,1,0) (0,0,1)\n\n" +
            samples,
        "ObjectType = Image\nNDims = 3\nBinaryData = True\nBinaryDataByteOrderMSB = True\nCompressedData = True\n"
        "TransformMatrix = 0 1 0 1 0 0 0 0 1\nOffset = 1 2 3\nElementSpacing = 1 0.5 2\nDimSize = 2 3 4\n"
        "ElementNumberOfChannels = 1\nElementType = MET_FLOAT\nElementDataFile = LOCAL\n" +
            deflated(samples.substr(48), false) + deflated(samples.substr(48), false),
        "DimSize=2 2 2\nElementSize=1 1 1\nHeaderSize=-1\nElementType=MET_USHORT\nElementDataFile=samples.raw\n",
    };
}

} // namespace

bool FuzzTarget::accepts(std::string_view input) const {
    try {
        check(input);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

const std::vector<FuzzTarget>& fuzz_targets() {
    static const std::vector<FuzzTarget> targets{
        {"patterns",
         check_pattern,
         {
             "#N Glider\r\n#CXRLE Pos=-5,7 Gen=12\r\nx = 3, y = 3, rule = B3/S23:T64,48\r\nbo$2bo$3o!",
             "#r 23/3\nx=300,y=200\n300o$#C inside\n130b2x198$o!",
             "x = 4, y = 2, rule = 345/2/60\n.A2B$pAqC!",
             "!Name: Glider\n!Rule: B36/S23\n.O.\n..O\n\nOOO\n",
             "#Life 1.05\n#R 23/3\n#P -1 -200\n.*\n..*\n#P\n***\n",
             "#Life 1.06\n1 0\n-2 1\n500 -300\n9000 9000\n-700 3\n",
             "[M2] (golly 4.1)\n#R B3/S23\n#G 12\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n6 0 3 3 0\n7 4 4 0 0\n8 5 5 0 5\n",
             "[M2]\n#R /2/3\n1 0 1 2 0\n2 0 0 0 1\n",
         }},
        {"rules",
         check_rule,
         {"B3/S23", "23/3", "b2-a3jk/s12ce5-y:P40,30", "345/2/4:T9", "B2/S/C3V", "B024_S34H", "Life"}},
        {"volumes", check_volume, volume_seeds()},
        {"parameters",
         check_parameters,
         {
             "// @param choice shape = disc {disc, box} reset  Its shape.\n// @group Size if=shape:disc,box\n"
             "// @param int count = 100 [1, 1e6] log gpu=5000 slider=[1, 1000] unit=\"a side\" rebuild How many.\n"
             "// @default 7 gpu=9 if=shape:box\nkernel void k() {}\n",
             "// @param float g = 9.81 [0, 50] unit=m Pull.\r\n// @param vec3 wind = (1, 0, -2) [-5, 5]\r\n"
             "// @param bool on = true\r\n// @param double x = 0 [-1e9, 1e9] if=on:true Where.\r\n",
             "// @param color tint = #ff8000 Tint.\n// @param gradient fire = \"0:#ffffff 0.5:#ff800000\"\n"
             "// @param text picture = \"a b.png\" file A file.\n",
         }},
        {"launches",
         check_plan,
         {"// @buffer float2 a[(n + 1) * 2 << 1, n % 3]\n// @buffer float b[n / 2]\n// @check a == b tolerance=1e-5\n"
          "// @launch k [n, 2] group=[4, 1] once repeat=n c=b // Why.\n/* A */ kernel void k(Params p, global float* "
          "c) { printf(\"a\"); }\n"}},
        {"arrays",
         check_array,
         {std::string("\x93NUMPY\1\0\x3b\0", 10) +
          "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\nabcdefghijkl"}},
        {"timings",
         check_timings,
         {
             std::string(timings_header) + "0,0.0,life,16.5,1.25,0.1,2,,1\n1,0.02,terrain,17,1,0,2,3,4\n",
             "\xef\xbb\xbfMy run;;\r\n\r\n\"Frame\";Simulation;frame_ms;steps;\r\n2;\"life\";16,5;1;\r\n;;\r\n"
             "frame;simulation;frame_ms;steps\r\n1;life;1e1;;\r\n",
             "simulation\tframe_ms\rlife\t3\r",
         }},
    };
    return targets;
}

} // namespace kernelarium::test
