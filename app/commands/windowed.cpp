#include "app/commands/commands.hpp"
namespace kernelarium {
void run_in_window(const Options&) {}
} // namespace kernelarium
