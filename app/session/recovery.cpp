#include "app/session/recovery.hpp"

#include "engine/core/clock.hpp"
#include "engine/scene/registry.hpp"

#include <random>

namespace kernelarium {

namespace {

constexpr double seconds_between_copies = 4;

std::time_t time_of_writing(const Path& file) {
    using namespace std::chrono;
    const auto age = std::filesystem::file_time_type::clock::now() - std::filesystem::last_write_time(file);
    return std::time(nullptr) - duration_cast<seconds>(age).count();
}

} // namespace

Recovery::Recovery(const Path& folder, bool is_fixed_run, Messages& messages)
    : folder_(folder), is_fixed_run_(is_fixed_run), writer_(messages, "there is no recovery copy of your work") {
    if (std::error_code unreadable; !is_fixed_run && std::filesystem::is_directory(folder, unreadable)) {
        messages.attempt([this] { find_offers(); });
    }
}

void Recovery::find_offers() {
    for (const Path& run : std::filesystem::directory_iterator(folder_)) {
        const FolderLock lock(run);
        if (lock.is_taken() || !std::filesystem::is_directory(run)) {
            continue;
        }
        for (const Path& file : std::filesystem::directory_iterator(run)) {
            if (const SimulationType* type = find_simulation(file.stem().string()); type && is_scene_file(file)) {
                offers_.push_back({file, type, time_of_writing(file)});
            } else if (file.filename().string().starts_with(".kernelarium-")) {
                std::filesystem::remove(file); // Half written.
            }
        }
        std::error_code is_not_empty;
        std::filesystem::remove(run, is_not_empty);
    }
    std::ranges::sort(offers_, std::greater(), &Offer::written_at);
}

Path Recovery::own_copy(const SimulationType& type) {
    if (!lock_) {
        own_folder_ = folder_ / fmt::format("{:08x}", std::random_device{}());
        std::error_code shown_by_the_write;
        std::filesystem::create_directories(own_folder_, shown_by_the_write);
        lock_.emplace(own_folder_);
    }
    return own_folder_ / (type.name + ".kscene");
}

void Recovery::keep_when_due(Scenes& scenes) {
    if (!writer_.is_busy() && now() - copied_at_ > seconds_between_copies) {
        keep(scenes);
    }
}

void Recovery::keep(Scenes& scenes) {
    for (auto& [type, scene] : scenes.all()) {
        const Simulation& simulation = scene.simulation();
        const auto last = copied_.find(type);
        if (!simulation.has_unsaved_work() || (is_fixed_run_ && simulation.edits_made() == 0)) {
            if (copied_.erase(type) > 0) {
                writer_.add([file = own_copy(*type)] { std::filesystem::remove(file); });
            }
        } else if (last == copied_.end() || last->second.simulation != &simulation ||
                   last->second.work_version != simulation.work_version() ||
                   !last->second.params.has_values_of(scene.params())) {
            copied_at_ = now();
            const auto state = std::make_shared<StateWriter>(scene.gather(StateWriter::Detail::work_only, true));
            writer_.add([state, file = own_copy(*type)] { state->write(file); });
            copied_.insert_or_assign(type, Copied{&simulation, simulation.work_version(), scene.params()});
        }
    }
}

void Recovery::discard_own_copies() {
    copied_.clear();
    if (lock_) {
        writer_.add([this] { std::filesystem::remove_all(own_folder_); });
    }
}

void Recovery::withdraw(const Offer& offer) {
    std::erase_if(offers_, [file = offer.file](const Offer& each) { return each.file == file; });
}

void Recovery::adopt(const Offer& offer) {
    writer_.add([from = offer.file, to = own_copy(*offer.type)] { std::filesystem::rename(from, to); });
    copied_.insert_or_assign(offer.type, Copied{nullptr, 0, {{}, Tier::cpu}});
    withdraw(offer);
}

void Recovery::discard(const Offer& offer) {
    std::filesystem::remove(offer.file);
    withdraw(offer);
}

} // namespace kernelarium
