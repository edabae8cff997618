#include "engine/timing/timings_csv.hpp"

#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

const std::string clean = std::string(timings_header) + "0,0.000000,life,16.5000,1.2500,0.0000,3.0000,,1\n"
                                                        "1,0.016500,life,17.0000,1.5000,0.0000,3.5000,,2\n";

} // namespace

TEST(TimingsFile, ARowLeavesWhatWasNotMeasuredEmpty) {
    const FrameRecord first{.frame = 40, .start = 100};
    const FrameRecord record{
        .frame = 41,
        .simulation = "life",
        .steps = 2,
        .start = 100.0165,
        .duration = 0.017,
        .slices = {{"a", Stage::compute, 0, 0.001}, {"b", Stage::compute, 0, 0.0005}, {"c", Stage::draw, 0, 0.0035}}};
    EXPECT_TRUE(clean.ends_with(format_timings_row(record, first))) << format_timings_row(record, first);
    EXPECT_EQ(parse_timings("a.csv", clean).simulations.at("life"),
              (Series{{{16.5, 1.25, 0, 3}, 1}, {{17, 1.5, 0, 3.5}, 2}}));
}

TEST(TimingsFile, ReadsTheSameAfterASpreadsheet) {
    for (const std::string& saved : std::vector<std::string>{
             "\xef\xbb\xbf"
             "frame;simulation;frame_ms;compute_ms;interop_ms;draw_ms;steps\r\n0;life;16,5;1,25;0;3;1\r\n1;life;17;1,5;"
             "0;3,5;2\r\n;;;;;;\r\n",
             "sep=,\nMy run,,\n\n\"Steps\", \"Draw_ms\",Interop_ms,Compute_ms,Frame_ms,Simulation,Frame,Notes\n"
             "2,\"3,5\",0,\"1,5\",17,\"Life\",1,\"slow, why?\"\n\n1,3,0,\"1,25\",\"16,5\", life ,0",
             "simulation\tframe_ms\tcompute_ms\tinterop_ms\tdraw_ms\tsteps\rlife\t1.65E+01\t1.25\t0\t3\t1\rlife\t17\t1."
             "5\t0\t3.5\t2\r",
         }) {
        EXPECT_EQ(parse_timings("a.csv", saved).simulations, parse_timings("a.csv", clean).simulations) << saved;
    }
}

TEST(TimingsFile, ReadsTheLogsOfMangoHudAndPresentMon) {
    for (const char* log : {
             "os,cpu,gpu\nLinux,a,b\nfps,frametime,cpu_load\n62.5,16,10\n\n50,20,10\n",
             "v1\n---FRAME METRICS---\nfps,frametime,elapsed\n62.5,16000,0\n50,20000,1\n",
             "Application,ProcessID,msBetweenPresents\r\ngame.exe,1,16\r\ngame.exe,1,20\r\n",
             "Application,CPUStartTime,FrameTime,GPUTime\ngame.exe,0,NA,NA\ngame.exe,0,16,NA\ngame.exe,1,20,3\n",
         }) {
        const Timings timings = parse_timings("a.csv", log);
        EXPECT_TRUE(timings.is_from_other_tool);
        EXPECT_THAT(timings.simulations, testing::ElementsAre(testing::Pair(testing::_, Series{{{16}}, {{20}}})))
            << log;
    }
}

TEST(TimingsFile, RefusesWhatItCannotBeSureOf) {
    for (const auto& mistake : std::map<std::string, std::string>{
             {"simulation;frame_ms\nlife;1.234\nlife;16,5\n", "a.csv:3: frame_ms is '16,5'"},
             {clean + "2,0.03,life,#VALUE!,1,0,3,,1\n", "a.csv:4: frame_ms is '#value!'"},
             {clean + "2,0,03,life,16,5,1,25,0,3,,1\n", "a.csv:4: this row has 12 cells"},
             {clean + "Total,,,33.5\n", "a.csv:4: this row has no simulation"},
             {"frame,time_s\n1,2\n", "no header"},
             {std::string(timings_header), "holds no frames"},
         }) {
        EXPECT_THAT([&] { parse_timings("a.csv", mistake.first); }, is_refused_with(mistake.second));
    }
}

} // namespace kernelarium::test
