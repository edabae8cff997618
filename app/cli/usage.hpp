#pragma once

#include <string>
#include <vector>

namespace kernelarium {

/// What --help says about the program or one of its commands, for the man page and the shells.
struct Usage {
    struct Option {
        std::string name;  ///< "--size", or empty for a word that goes by its place.
        std::string value; ///< "WxH", or empty for a flag. Words in lower case between bars are the choices.
        std::string help;
        bool is_required = false;
    };

    std::string name;
    std::string help;
    std::vector<Option> options;
    std::vector<Usage> commands;
};

Usage describe_usage();

} // namespace kernelarium
