#pragma once

namespace kernelarium {

/// From now on, a first Ctrl-C asks the run to end in good order, and a second ends the process.
void catch_interruptions();
bool is_interrupted();

} // namespace kernelarium
