#pragma once

#include "engine/core/error.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kernelarium {

class NotInstalled : public Error {
public:
    using Error::Error;
};

/// Another program, from the PATH, with no shell in between. It is stopped if it outlasts this object.
/// Ctrl-C in the terminal does not reach it, so that its owner can finish with it in good order.
class Process {
public:
    /// Throws NotInstalled if there is no such program.
    explicit Process(const std::vector<std::string>& words);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    int id() const { return id_; }
    /// To its standard input. False if it has stopped reading.
    bool write(std::span<const std::byte> bytes) const;
    /// Its exit status, or 128 and the signal that ended it. Nothing while it runs.
    std::optional<int> status();
    /// Ends its input, and waits for the status. Passes checkpoints named `activity` meanwhile.
    int wait(std::string_view activity = "");

    /// All that it has written so far.
    std::string output() const { return output_.contents(); }
    std::string errors() const { return errors_.contents(); }

private:
    class Descriptor {
    public:
        explicit Descriptor(int number);
        ~Descriptor();
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;

        operator int() const { return number_; }
        std::string contents() const;

    private:
        int number_;
    };

    Descriptor output_;
    Descriptor errors_;
    std::optional<Descriptor> input_;
    int id_ = 0;
    std::optional<int> status_;
};

/// The computer's memory, or what `ulimit -v` or `ulimit -d` leaves this process if that is less.
size_t host_memory_bytes();

/// From now on, a first Ctrl-C, SIGTERM or SIGHUP asks the run to end in good order, and a later one ends the process.
void catch_interruptions();
bool is_interrupted();

} // namespace kernelarium
