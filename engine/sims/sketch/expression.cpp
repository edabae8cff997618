#include "engine/sims/sketch/expression.hpp"

#include "engine/params/declaration_lines.hpp"

#include <array>
#include <cmath>

namespace kernelarium::sketch {

namespace {

constexpr int deepest = 32;
constexpr double largest_value = 1e15;

/// From the one that binds least.
const std::array<std::vector<std::string_view>, 3> operators{{{"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}};

// In doubles, which are exact up to the largest value and cannot overflow on the way to it.
double calculate(double left, std::string_view sign, double right) {
    if ((sign == "/" || sign == "%") && right == 0) {
        throw InputError("this divides by zero");
    }
    switch (sign.front()) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return (left - std::fmod(left, right)) / right;
    case '%':
        return std::fmod(left, right);
    default:
        return std::floor(left * std::exp2(sign == "<<" ? right : -right));
    }
}

class Evaluator {
public:
    Evaluator(std::string_view text, const Variables& variables) : words_(text), variables_(variables) {}

    double whole() {
        const double value = chain(0, 0);
        if (!words_.rest().empty()) {
            throw InputError("expected + - * / % << or >> before '{}'", words_.rest());
        }
        return value;
    }

private:
    static double checked(double value) {
        return std::abs(value) <= largest_value ? value
                                                : throw InputError("this is over the limit of {:g}", largest_value);
    }

    double chain(size_t level, int depth) { // NOLINT(misc-no-recursion): `deepest` bounds it.
        if (level == operators.size()) {
            return checked(operand(depth));
        }
        double value = chain(level + 1, depth);
        const auto comes_next = [&](std::string_view sign) { return words_.skip(sign); };
        for (auto sign = operators[level].begin();
             (sign = std::ranges::find_if(operators[level], comes_next)) != operators[level].end();) {
            value = checked(calculate(value, *sign, chain(level + 1, depth)));
        }
        return value;
    }

    double operand(int depth) { // NOLINT(misc-no-recursion)
        if (depth > deepest) {
            throw InputError("brackets are limited to {} deep", deepest);
        }
        if (words_.skip("-")) {
            return -operand(depth + 1);
        }
        if (words_.skip("(")) {
            const double value = chain(0, depth + 1);
            return words_.skip(")") ? value : throw InputError("( is not closed by )");
        }
        const std::string_view word = words_.word("+-*/%<>()");
        if (const auto variable = variables_.find(word); variable != variables_.end()) {
            return static_cast<double>(variable->second);
        }
        const auto number = parse_number<int64_t>(word);
        return number ? static_cast<double>(*number)
                      : throw InputError("expected a whole number, an int parameter, width or height, not '{}'", word);
    }

    Words words_;
    const Variables& variables_;
};

} // namespace

int64_t evaluate(std::string_view expression, const Variables& variables) {
    return static_cast<int64_t>(Evaluator(expression, variables).whole());
}

} // namespace kernelarium::sketch
