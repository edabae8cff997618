#include "engine/core/arithmetic.hpp"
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

/// Every frame, side by side. GL copies them, since reading each one back would wait and so hide a race.
Image film(const SceneRequest& request, int frames) {
    constexpr int across = 40;
    TestScene stand(request);
    stand.size = {160, 90};
    const glm::ivec2 size = stand.size * glm::ivec2(std::min(frames, across), divide_up(frames, across));
    RenderTarget sheet;
    sheet.resize(size, {});
    for (int frame = 0; frame < frames; ++frame) {
        stand.run(1);
        const glm::ivec2 low = stand.size * glm::ivec2(frame % across, frame / across);
        glBlitNamedFramebuffer(stand.runner.offscreen(stand.size).output.framebuffer, sheet.framebuffer(), 0, 0,
                               stand.size.x, stand.size.y, low.x, low.y, low.x + stand.size.x, low.y + stand.size.y,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    return read_pixels(sheet.framebuffer(), size);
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
    void TearDown() override {
        interop.switch_to(usual);
        interop.set_order(gpu_context().usual_order());
    }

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

TEST_P(EachRoute, GivesEveryFrameTheSamePictureInEitherOrder) {
    const int frames = is_on_gpu() ? 1000 : 6;
    for (const SimulationType& type : simulation_types()) {
        const auto play = [&](RouteKind route, Order order) {
            interop.switch_to(route);
            interop.set_order(order);
            return film({.simulation = type.name}, frames);
        };
        const Image expected = play(usual, Order::portable);
        for (const Order order : all_orders) {
            EXPECT_EQ(share_changed(play(GetParam(), order), expected), 0) << type.name << ", " << name_of(order);
        }
    }
}

TEST_P(EachRoute, KeepsTheOldContentsIfOverwritingFails) {
    interop.switch_to(GetParam());
    SharedBuffer<uint32_t> buffer(interop, 4);
    const auto overwrite = [&](uint32_t value) {
        AcquireScope scope(interop, Order::overlapped);
        const auto contents = scope.acquire_to_overwrite(buffer);
        value > 0 ? device.fill(contents, value) : throw InputError("refused");
    };
    for (const uint32_t value : {1, 2, 3}) {
        overwrite(value);
        EXPECT_THAT(as_gl_sees_it(buffer), testing::Each(value));
    }
    EXPECT_THROW(overwrite(0), InputError);
    EXPECT_THAT(as_gl_sees_it(buffer), testing::Each(3));
}

INSTANTIATE_TEST_SUITE_P(, EachRoute, testing::ValuesIn(all_routes), [](const auto& route) {
    std::string name(name_of(route.param));
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(TextureLoader, LoadsTheSameBitsWithItsShader) {
    gpu_context();
    TextureLoader loader(true);
    for (const TextureShape& shape : {TextureShape{{37, 19}, GL_RGBA8}, TextureShape{{37, 19}, GL_RGBA16F}}) {
        std::vector<uint32_t> sent(shape.bytes() / 4);
        std::iota(sent.begin(), sent.end(), 0x3c003800);
        const GlTexture texture = make_texture(shape.size, shape.format);
        loader.load(texture, shape, make_buffer(shape.bytes(), sent.data()));
        std::vector<uint32_t> received(sent.size());
        glGetTextureImage(texture, 0, GL_RGBA, shape.type(), static_cast<GLsizei>(shape.bytes()), received.data());
        EXPECT_EQ(received, sent);
    }
}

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
