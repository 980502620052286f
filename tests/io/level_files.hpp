#pragma once

#include <gtest/gtest.h>

#include <array>
#include <initializer_list>

#include "io/triangle_soup.hpp"

namespace wend::testing {

using io::detail::TriangleSoup;
using Triangle = std::array<Vec3, 3>;
using Areas = std::vector<std::uint8_t>;

/// Gives each test a folder to write levels into and read them back from.
class LevelFiles : public ::testing::Test {
public:
    LevelFiles();
    ~LevelFiles() override;

    /// Writes the file, and gives its path.
    std::filesystem::path put(const std::string& name, std::string_view content);
    /// Throws, failing the test, when the file is refused.
    TriangleSoup triangles_of(const std::string& name, std::string_view content);
    Ground ground_of(const std::string& name, std::string_view content);
    /// Expects an error that starts with the file's name and has each of the phrases.
    void expect_refused(const std::string& name, std::string_view content,
                        std::initializer_list<std::string_view> phrases);
    void expect_warning(std::string_view phrase);

    io::GroundOptions options;
    std::vector<std::string> warnings;  ///< From the latest read.

private:
    std::filesystem::path folder_;
};

std::vector<Triangle> corners_of(const TriangleSoup& soup);
/// Square metres in plan, negative where a triangle faces down.
double upward_area(const Triangle& triangle);
double upward_area(const TriangleSoup& soup);
Box bounds_of(const TriangleSoup& soup);
void expect_near(Vec3 actual, Vec3 expected, double tolerance = 1e-9);

/// The values as this machine stores them, which is little-endian wherever the tests run.
template <class T>
std::string packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace wend::testing
