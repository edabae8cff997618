#include "engine/sims/particles/star_systems.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <random>

namespace kernelarium::particles {

namespace {

constexpr float bulge_share = 0.4f;
constexpr float bulge_radius = 0.16f;
constexpr float disc_radius = 0.62f;
constexpr float disc_thickness = 0.035f;
constexpr float outermost_share = 0.97f; // Leaves out the few bodies that would start very far away.

struct Body {
    glm::vec3 position;
    glm::vec3 velocity;
};

/// Crowds even angles into two arms that trail behind the disc's turning.
float towards_arms(float angle, float radius) {
    constexpr float winding = 2.4f;
    constexpr float crowding = 0.4f;
    return angle - crowding * std::sin(2 * (angle - winding * std::log(radius + bulge_radius)));
}

class Sampler {
public:
    explicit Sampler(uint32_t seed) : random_(seed) {}

    /// Plummer's sphere in equilibrium, sampled as Aarseth, Hénon and Wielen do.
    Body in_sphere(float mass, float scale, float softening) {
        const float enclosed = outermost_share * (1 - uniform());
        const float radius = scale / std::sqrt(std::pow(enclosed, -2.0f / 3) - 1);
        float share_of_escape = uniform();
        while (0.1f * uniform() >
               share_of_escape * share_of_escape * std::pow(1 - share_of_escape * share_of_escape, 3.5f)) {
            share_of_escape = uniform();
        }
        const float escape = std::sqrt(2 * mass / std::hypot(radius, scale + softening));
        const glm::vec3 position = radius * glm::normalize(normal());
        return {position, share_of_escape * escape * glm::normalize(normal())};
    }

    /// A bulge inside Kuzmin's disc, on nearly circular orbits. The disc is cool enough to grow spiral arms.
    Body in_galaxy(float mass, float softening) {
        if (uniform() < bulge_share) {
            return in_sphere(mass * bulge_share * 1.25f, bulge_radius, softening); // The disc deepens its well.
        }
        const float radius = disc_radius * std::sqrt(std::pow(1 - 0.78f * uniform(), -2.0f) - 1);
        const float pull =
            mass * (bulge_share / std::pow(std::hypot(radius, bulge_radius + softening), 3.0f) +
                    (1 - bulge_share) / 0.78f / std::pow(std::hypot(radius, disc_radius + softening), 3.0f));
        const float speed = radius * std::sqrt(pull);
        const float angle = towards_arms(glm::two_pi<float>() * uniform(), radius);
        const glm::vec3 outward(std::cos(angle), 0, std::sin(angle));
        const glm::vec3 position = radius * outward + glm::vec3(0, disc_thickness * normal().y, 0);
        return {position, speed * (glm::cross({0, 1, 0}, outward) + 0.09f * normal())};
    }

private:
    float uniform() { return static_cast<float>(random_() >> 8) * 0x1p-24f; }
    glm::vec3 normal() { return {normal_(random_), normal_(random_), normal_(random_)}; }

    std::mt19937 random_;
    std::normal_distribution<float> normal_;
};

/// Two tilted galaxies on an orbit that brings them past each other and then together.
Body in_encounter(Body body, bool is_second) {
    const glm::quat tilt(is_second ? glm::vec3(0.75f, 0, 0.3f) : glm::vec3(-0.15f, 0, 0.1f));
    const float side = is_second ? 1 : -1;
    return {tilt * body.position + side * glm::vec3(2.7f, 0, 0),
            tilt * body.velocity + side * glm::vec3(-0.3f, 0, -0.47f)};
}

void bring_to_rest(std::vector<glm::vec4>& vectors) {
    glm::dvec3 sum(0);
    for (const glm::vec4& vector : vectors) {
        sum += glm::dvec3(vector);
    }
    for (glm::vec4& vector : vectors) {
        vector -= glm::vec4(sum / static_cast<double>(vectors.size()), 0);
    }
}

} // namespace

Bodies make_star_system(std::string_view model, size_t count, float softening, uint32_t seed) {
    constexpr float radius_at_gradient_end = 2.4f;
    Sampler sampler(seed);
    Bodies bodies;
    for (size_t i = 0; i < count; ++i) {
        Body body = model == "plummer" ? sampler.in_sphere(total_mass, 1, softening)
                                       : sampler.in_galaxy(model == "disc" ? total_mass : total_mass / 2, softening);
        const float shade = glm::length(body.position) / radius_at_gradient_end;
        if (model == "galaxies") {
            body = in_encounter(body, i % 2 == 1);
        }
        bodies.positions.emplace_back(body.position, 0);
        bodies.velocities.emplace_back(body.velocity, shade);
    }
    bring_to_rest(bodies.positions);
    bring_to_rest(bodies.velocities);
    return bodies;
}

} // namespace kernelarium::particles
