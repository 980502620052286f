#include "io/level_files.hpp"

#include <fstream>
#include <random>

namespace wend::testing {
namespace {

template <class T>
T accepted(Result<T> result) {
    if (!result) throw std::runtime_error(std::string(result.error().message()));
    return std::move(result).value();
}

}  // namespace

LevelFiles::LevelFiles()
    : folder_(std::filesystem::temp_directory_path() / ("wend-" + std::to_string(std::random_device{}()))) {
    options.warnings = &warnings;
}

LevelFiles::~LevelFiles() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path LevelFiles::put(const std::string& name, std::string_view content) {
    warnings.clear();
    std::filesystem::path file = folder_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::filesystem::remove(file);  // Truncating makes some file systems wait for the disk.
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

TriangleSoup LevelFiles::triangles_of(const std::string& name, std::string_view content) {
    return accepted(io::detail::read_triangles(put(name, content), options));
}

Ground LevelFiles::ground_of(const std::string& name, std::string_view content) {
    return accepted(io::load_ground(put(name, content), options));
}

void LevelFiles::expect_refused(const std::string& name, std::string_view content,
                                std::initializer_list<std::string_view> phrases) {
    const std::filesystem::path file = put(name, content);
    const Result<Ground> ground = io::load_ground(file, options);
    ASSERT_FALSE(ground.ok()) << "accepted: " << content.substr(0, 400);
    const std::string_view message = ground.error().message();
    EXPECT_TRUE(message.starts_with(file.string() + ": ")) << message;
    EXPECT_EQ(message.rfind(file.string()), 0U) << message;
    for (const std::string_view phrase : phrases)
        EXPECT_NE(message.find(phrase), std::string_view::npos) << message << "\nlacks: " << phrase;
}

void LevelFiles::expect_warning(std::string_view phrase) {
    ASSERT_EQ(warnings.size(), 1U) << phrase;
    EXPECT_NE(warnings[0].find(phrase), std::string::npos) << warnings[0];
}

std::vector<Triangle> corners_of(const TriangleSoup& soup) {
    std::vector<Triangle> triangles(soup.indices.size() / 3);
    for (std::size_t i = 0; i < soup.indices.size(); ++i)
        triangles[i / 3][i % 3] = soup.vertices.at(soup.indices[i]);
    return triangles;
}

double upward_area(const Triangle& triangle) {
    const Vec3 u = triangle[1] - triangle[0];
    const Vec3 v = triangle[2] - triangle[0];
    return (u.z * v.x - u.x * v.z) / 2;
}

double upward_area(const TriangleSoup& soup) {
    double sum = 0;
    for (const Triangle& triangle : corners_of(soup)) sum += upward_area(triangle);
    return sum;
}

Box bounds_of(const TriangleSoup& soup) {
    Box box;
    for (const Vec3 vertex : soup.vertices) box.include(vertex);
    return box;
}

void expect_near(Vec3 actual, Vec3 expected, double tolerance) {
    EXPECT_NEAR(actual.x, expected.x, tolerance);
    EXPECT_NEAR(actual.y, expected.y, tolerance);
    EXPECT_NEAR(actual.z, expected.z, tolerance);
}

}  // namespace wend::testing
