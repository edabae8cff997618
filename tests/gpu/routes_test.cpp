#include "engine/scene/registry.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <numeric>

namespace kernelarium::test {

namespace {

/// Copied on the device, as a draw would read it. Asked directly, NVIDIA's GL repeats its last answer for external
/// memory, since it has seen no write.
std::vector<uint32_t> as_gl_sees_it(const SharedBuffer<uint32_t>& buffer) {
    std::vector<uint32_t> values(buffer.size());
    const GlBuffer copy = make_buffer(values.size() * 4);
    glCopyNamedBufferSubData(buffer.gl(), copy, 0, 0, std::ssize(values) * 4);
    glGetNamedBufferSubData(copy, 0, std::ssize(values) * 4, values.data());
    return values;
}

/// Runs on each route that this machine has, and goes back to the usual one afterwards.
class EachRoute : public testing::TestWithParam<RouteKind> {
protected:
    void SetUp() override {
        if (const auto& obstacle = interop.obstacle(GetParam())) {
            EXPECT_THAT([&] { interop.switch_to(GetParam()); },
                        testing::ThrowsMessage<Error>(testing::HasSubstr(*obstacle)));
            GTEST_SKIP() << *obstacle;
        }
    }
    void TearDown() override { interop.switch_to(usual); }

    Device& device = gpu_context().device;
    Interop& interop = gpu_context().interop;
    RouteKind usual = interop.route();
};

} // namespace

TEST_P(EachRoute, CarriesBuffersAndKeepsWhatWasNotRewritten) {
    interop.switch_to(GetParam());
    std::vector<uint32_t> expected(1009);
    std::iota(expected.begin(), expected.end(), 7);
    SharedBuffer<uint32_t> buffer(interop, expected.size());
    device.write(AcquireScope(interop).acquire(buffer), expected);
    EXPECT_EQ(as_gl_sees_it(buffer), expected);
    {
        AcquireScope scope(interop);
        device.fill(scope.acquire(buffer), 5, 100, 3);
        scope.wrote_only(buffer, 100, 3);
        device.fill(scope.acquire(buffer), 6, 50, 2);
        scope.wrote_only(buffer, 50, 2);
        if (GetParam() == RouteKind::copy) { // Only there does a broken promise show what is spared.
            device.fill(scope.acquire(buffer), 7, 900, 1);
        }
    }
    std::fill_n(expected.begin() + 100, 3, 5);
    std::fill_n(expected.begin() + 50, 2, 6);
    EXPECT_EQ(as_gl_sees_it(buffer), expected);
}

TEST_P(EachRoute, CarriesTexturesOfAnOddSize) {
    interop.switch_to(GetParam());
    SharedTexture texture;
    texture.resize(interop, {37, 11});
    std::vector<uint32_t> sent(37 * 11);
    std::iota(sent.begin(), sent.end(), 0x01020304);
    device.write(AcquireScope(interop).acquire(texture), sent);

    std::vector<uint32_t> received(sent.size());
    glGetTextureImage(texture.memory().gl_name(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(sent.size() * 4),
                      received.data());
    EXPECT_EQ(received, sent);
}

TEST_P(EachRoute, GivesTheSamePicturesEvenIfTakenHalfWayThrough) {
    for (const SimulationType& type : simulation_types()) {
        const auto play = [&](RouteKind second_half) {
            interop.switch_to(usual);
            TestScene stand({.simulation = type.name});
            stand.run(3, 4);
            interop.switch_to(second_half);
            stand.run(3);
            return stand.picture();
        };
        EXPECT_EQ(share_changed(play(usual), play(GetParam())), 0) << type.name;
    }
}

INSTANTIATE_TEST_SUITE_P(, EachRoute, testing::ValuesIn(all_routes), [](const auto& route) {
    std::string name(name_of(route.param));
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(AcquireScope, KeepsGlAwayUntilItEndsEvenByAnException) {
    SharedBuffer<uint32_t> buffer(gpu_context().interop, 4);
    const auto draw_too_early = [&] {
        AcquireScope scope(gpu_context().interop);
        gpu_context().device.fill(scope.acquire(buffer), 9);
        buffer.gl();
    };
    EXPECT_THROW(draw_too_early(), Error);
    EXPECT_THAT(as_gl_sees_it(buffer), testing::Each(9));
}

TEST(SharedBuffer, IsRefusedIfItCannotFitAndCountedWhileItLives) {
    const size_t before = gpu_context().device.bytes_in_use();
    EXPECT_THAT([] { SharedBuffer<uint32_t>(gpu_context().interop, size_t{1} << 40); }, is_refused_with("4.4 TB"));
    {
        const SharedBuffer<uint32_t> buffer(gpu_context().interop, 1000);
        EXPECT_EQ(gpu_context().device.bytes_in_use(), before + 4000);
    }
    EXPECT_EQ(gpu_context().device.bytes_in_use(), before);
}

} // namespace kernelarium::test
