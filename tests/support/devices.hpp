#pragma once

#include "engine/assets/kernel_files.hpp"
#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/interop/gpu_context.hpp"

#include <gtest/gtest.h>

namespace kernelarium::test {

/// The two ways in which kernels divide their work. Either runs on nearly any device.
enum class Layout { cpu, gpu };

bool has_layout(Layout layout);

/// The default device, with no GL context. One is kept for each layout, so programs are built once.
Device& device(Layout layout);

/// For source that is not built in. `name` stands in the compiler's messages.
inline Program program_from(Device& on, const std::string& name, std::string_view text, std::string_view prelude = "") {
    return {on, SourceFile{name, std::string(text)}, prelude};
}

/// For tests of kernels. Suites named ...Kernels also run under Oclgrind, so keep their sizes small.
///
///     using ScanKernels = OnBothLayouts;
///     TEST_P(ScanKernels, MatchTheStandardLibrary) { Scan scan(device()); ... }
///     INSTANTIATE_FOR_BOTH_LAYOUTS(ScanKernels);
class OnBothLayouts : public testing::TestWithParam<Layout> {
protected:
    void SetUp() override;
    static Device& device() { return test::device(GetParam()); }
};

std::string name_layout(const testing::TestParamInfo<Layout>& info);

#define INSTANTIATE_FOR_BOTH_LAYOUTS(suite)                                                                            \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(Layout::cpu, Layout::gpu), name_layout)

/// A headless GL context with the default device and route, shared by the tests that draw.
GpuContext& gpu_context();
/// Whether that both computes and draws on a GPU.
bool is_on_gpu();

} // namespace kernelarium::test
