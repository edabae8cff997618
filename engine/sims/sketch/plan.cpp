#include "engine/sims/sketch/plan.hpp"

#include "engine/params/declaration_lines.hpp"

#include <cmath>

namespace kernelarium::sketch {

namespace {

Plan::Sizes parse_sizes(Words& words, const char* example) {
    const auto inside = words.between('[', ']');
    const auto sizes = split(inside.value_or(""), ',');
    if (sizes.size() > 3 || std::ranges::count(sizes, "") > 0) {
        throw InputError("expected one to three sizes, as in {}", example);
    }
    return {sizes.begin(), sizes.end()};
}

/// Without a comment that ends it.
Words without_comment(const Words& words) {
    return Words(words.rest().substr(0, words.rest().find("//")));
}

Plan::Array parse_buffer(Words words, int line, const Plan& plan) {
    const std::string_view type_name = words.word();
    const auto type = ElementType::named(type_name);
    if (!type) {
        throw InputError("a buffer holds numbers such as float or uint, or vectors of 2, 4, 8 or 16 of them, not '{}'",
                         type_name);
    }
    const std::string name(words.word("["));
    if (!is_identifier(name) || std::isdigit(static_cast<unsigned char>(name[0])) != 0) {
        throw InputError("expected a name and a size, as in @buffer float a[n]");
    }
    if (std::ranges::count(plan.buffers, name, &Plan::Array::name) > 0) {
        throw InputError("{} is declared twice", name);
    }
    if (plan.buffers.size() == Plan::most_buffers) {
        throw InputError("a sketch is limited to {} buffers", Plan::most_buffers);
    }
    Plan::Array buffer{*type, name, parse_sizes(words, "@buffer float a[n]"), line};
    if (words.rest().starts_with('[')) {
        throw InputError("put all the sizes in one pair of brackets, as in a[rows, columns]");
    }
    return buffer;
}

void require_buffer_for(const KernelSignature::Argument& argument, const Plan::Launch& launch, const Plan& plan) {
    if (argument.is_local) {
        throw InputError("{} takes local memory as an argument. Declare it inside the kernel, as in local {} {}[256]",
                         launch.kernel.name, argument.type, argument.name);
    }
    const std::string& name = launch.given.contains(argument.name) ? launch.given.at(argument.name) : argument.name;
    if (std::ranges::count(plan.buffers, name, &Plan::Array::name) == 0) {
        throw InputError("the argument {} of {}, on line {}, has no buffer. Declare one, as in @buffer {} {}[n]",
                         argument.name, launch.kernel.name, launch.kernel.line, argument.type, name);
    }
    const ElementType& declared = plan.buffers[plan.index_of(name)].type;
    const auto taken = ElementType::named(argument.type);
    if (taken && (taken->number.bytes != declared.number.bytes ||
                  (taken->number.kind == 'f') != (declared.number.kind == 'f'))) {
        throw InputError("{} takes {} as {}, and that buffer holds {}", launch.kernel.name, name, argument.type,
                         declared.name);
    }
}

Plan::Launch parse_launch(Words words, int line, const Plan& plan) {
    const std::string_view name = words.word("[");
    const auto kernel = std::ranges::find(plan.kernels, name, &KernelSignature::name);
    if (kernel == plan.kernels.end()) {
        throw InputError("there is no kernel named '{}' in this file", name);
    }
    Plan::Launch launch{.kernel = *kernel, .sizes = parse_sizes(words, "@launch fill [n, n]"), .line = line};
    while (!words.rest().empty()) {
        const std::string option(words.word("="));
        const bool has_value = words.skip("=");
        if (option == "once" && !has_value) {
            launch.is_once = true;
        } else if (option == "group" && has_value) {
            launch.group = parse_sizes(words, "group=[16, 16]");
        } else if (has_value && (option == "repeat" ||
                                 std::ranges::count(kernel->arguments, option, &KernelSignature::Argument::name) > 0)) {
            const auto bracketed = words.between('[', ']');
            (option == "repeat" ? launch.repeats : launch.given[option]) = bracketed ? *bracketed : words.word();
        } else {
            throw InputError("expected once, group=[…], repeat=N or a value for an argument of {}, not '{}'", name,
                             option);
        }
    }
    if (launch.group.size() > launch.sizes.size()) {
        throw InputError("the group has more dimensions than the launch");
    }
    for (const KernelSignature::Argument& argument : kernel->arguments) {
        if (argument.is_pointer) {
            require_buffer_for(argument, launch, plan);
        }
    }
    return launch;
}

Plan::Check parse_check(Words words, int line, const Plan& plan) {
    const std::string_view left = words.word("=");
    if (!words.skip("==")) {
        throw InputError("expected two buffers, as in @check fast == plain");
    }
    Plan::Check check{.left = plan.index_of(left), .right = plan.index_of(words.word()), .line = line};
    if (!words.rest().empty()) {
        const bool is_named = words.skip("tolerance") && words.skip("=");
        const std::string_view number = words.rest();
        check.tolerance =
            parse_number<double>(number.substr(0, number.size() - (number.ends_with('f') ? 1 : 0))).value_or(-1);
        if (!is_named || std::isnan(check.tolerance) || check.tolerance < 0 || check.tolerance > 1e30) {
            throw InputError("expected a tolerance from 0 up, as in tolerance=1e-5");
        }
    }
    const auto& [first, second] = std::tie(plan.buffers[check.left], plan.buffers[check.right]);
    if (first.type.scalar != second.type.scalar) {
        throw InputError("{} holds {} and {} holds {}, so they cannot be compared", first.name, first.type.name,
                         second.name, second.type.name);
    }
    return check;
}

bool names_picture_size(const Plan::Sizes& sizes) {
    return std::ranges::any_of(sizes, [](const std::string& size) {
        return std::ranges::any_of(tokens_of(size),
                                   [](const Token& token) { return token.text == "width" || token.text == "height"; });
    });
}

} // namespace

std::optional<ElementType> ElementType::named(std::string_view name) {
    static const std::map<std::string_view, NumberType> numbers{
        {"char", {'i', 1}}, {"uchar", {'u', 1}}, {"short", {'i', 2}}, {"ushort", {'u', 2}}, {"int", {'i', 4}},
        {"uint", {'u', 4}}, {"long", {'i', 8}},  {"ulong", {'u', 8}}, {"float", {'f', 4}},  {"double", {'f', 8}}};
    static const std::map<std::string_view, size_t> widths{{"", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"16", 16}};
    const std::string_view scalar = name.substr(0, name.find_first_of("0123456789"));
    const std::string_view width = name.substr(scalar.size());
    if (!numbers.contains(scalar) || !widths.contains(width)) {
        return std::nullopt;
    }
    return ElementType{std::string(name), std::string(scalar), numbers.at(scalar), widths.at(width)};
}

Plan::Plan(const SourceFile& sketch) : file(sketch.name) {
    const std::string text = with_plain_spaces(sketch.text);
    const std::vector<Token> tokens = tokens_of(text);
    kernels = find_kernels(tokens);
    has_pixel = std::ranges::adjacent_find(tokens, [](const Token& type, const Token& name) {
                    return type.text == "float3" && name.text == "pixel";
                }) != tokens.end();
    for_each_declaration(file, text, {"@buffer"}, [&](std::string_view /*tag*/, const Words& words, int line) {
        buffers.push_back(parse_buffer(without_comment(words), line, *this));
        uses_picture_size |= names_picture_size(buffers.back().sizes);
    });
    for_each_declaration(file, text, {"@launch", "@check"}, [&](std::string_view tag, const Words& words, int line) {
        if (tag == "@check") {
            checks.push_back(parse_check(without_comment(words), line, *this));
        } else {
            launches.push_back(parse_launch(without_comment(words), line, *this));
            uses_picture_size |= names_picture_size(launches.back().sizes);
        }
    });
}

size_t Plan::index_of(std::string_view buffer) const {
    if (const auto found = std::ranges::find(buffers, buffer, &Array::name); found != buffers.end()) {
        return found - buffers.begin();
    }
    std::vector<std::string> names;
    std::ranges::transform(buffers, std::back_inserter(names), &Array::name);
    throw InputError("there is no buffer named '{}'. {}", buffer,
                     names.empty() ? "The sketch declares none" : "Choose " + list_alternatives(names));
}

void Plan::at_line(int line, const std::function<void()>& work) const {
    try {
        work();
    } catch (const OutOfDeviceMemory& error) {
        throw OutOfDeviceMemory("{}:{}: {}", file, line, error.what());
    } catch (const InputError& error) {
        throw InputError("{}:{}: {}", file, line, error.what());
    }
}

std::string Plan::prelude() const {
    std::string fields;
    std::string arguments;
    std::string values;
    for (const Array& buffer : buffers) {
        fields += fmt::format(" global const {}* {};", buffer.type.name, buffer.name);
        arguments += fmt::format(", global const {}* buffer_{}", buffer.type.name, buffer.name);
        values += fmt::format(" buffer_{},", buffer.name);
    }
    std::string text;
    if (!buffers.empty()) {
        text = fmt::format("#define BUFFER_FIELDS{}\n#define BUFFER_ARGUMENTS {}\n#define BUFFER_VALUES{}\n", fields,
                           arguments, values);
    }
    if (!has_pixel && !kernels.empty()) {
        text += "#define WITHOUT_PIXEL\n";
    }
    return text;
}

std::vector<std::string> Plan::warnings() const {
    std::vector<std::string> lines;
    for (const KernelSignature& kernel : kernels) {
        if (std::ranges::none_of(launches, [&](const Launch& launch) { return launch.kernel.name == kernel.name; })) {
            lines.push_back(
                fmt::format("{0}:{1}: the kernel {2} is never launched. Add a line such as // @launch {2} [n]", file,
                            kernel.line, kernel.name));
        }
    }
    return lines;
}

} // namespace kernelarium::sketch
