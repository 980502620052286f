#include <wend/io/files.hpp>

#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

TEST(MeshFile, StreamsFromDiskAndNamesWhatGoesWrong) {
    const std::filesystem::path file =
        std::filesystem::path(::testing::TempDir()) / "wend_streamed_test.wend";
    const NavMesh whole = plain(24);
    io::save_mesh(whole, file).value();
    NavMesh mesh = io::open_mesh(file).value();
    keep_round(mesh, {}, 1, 1);
    io::save_mesh(mesh, file).value();
    EXPECT_EQ(keep_round(mesh, {}, everywhere, everywhere).loaded, 8U);
    EXPECT_EQ(mesh.hash(), whole.hash());

    mesh = io::open_mesh(file).value();
    std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
    const TileChanges changes = keep_round(mesh, {}, everywhere, everywhere);
    ASSERT_EQ(changes.faults.size(), 1U);
    EXPECT_TRUE(refused_with(Result<>(changes.faults[0].error), ErrorCode::file, "cut short"));
    EXPECT_EQ(keep_round(mesh, {20, 0, 20}, 0, 0).evicted, 8U);
    EXPECT_EQ(keep_round(mesh, {}, 1, 1).loaded, 1U);
    EXPECT_TRUE(refused_with(io::save_mesh(mesh, file), ErrorCode::file, "tile (2, 2) could not be read"));
    EXPECT_TRUE(refused_with(io::open_mesh(file), ErrorCode::bad_data, "test.wend: the file is cut short"));
    std::filesystem::remove(file);
    EXPECT_TRUE(refused_with(io::open_mesh(file), ErrorCode::file, "test.wend: cannot read"));
}

}  // namespace
}  // namespace wend::testing
