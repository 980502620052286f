// Small files that claim or unpack to far more than they hold. docs/limits.md promises what refusing one
// costs.
#include <sys/resource.h>
#include <zlib.h>

#include <wend/crowd/crowd.hpp>
#include <wend/io/files.hpp>
#include <wend/io/graph_file.hpp>

#include <ctime>

#include "io/base64.hpp"
#include "io/grids/grid_files.hpp"
#include "io/levels/assimp/fbx_text.hpp"
#include "io/levels/exported_files.hpp"
#include "io/levels/gltf_packing.hpp"
#include "io/png_builder.hpp"
#include "support/wend_bytes.hpp"
#include "support/worlds.hpp"

#ifdef WEND_TIFF
#include "io/levels/tiff/tiff_builder.hpp"
#endif

namespace wend::testing {
namespace {

constexpr std::uint32_t four_billion = 4'000'000'000;

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
#endif
}

std::string as_varint(std::uint64_t value) {
    wend_bytes::File bytes;
    detail::ByteWriter(bytes).varint(value);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class Limits : public LevelFiles {
public:
    /// Processor time is counted, so that a busy machine does not fail it.
    template <class Read>
    static void expect_quick_refusal(std::string_view cause, const Read& read) {
        const double megabytes = peak_megabytes();
        const std::clock_t start = std::clock();
        const auto result = read();
        EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC) << cause;
        EXPECT_LT(peak_megabytes() - megabytes, 512) << cause;
        ASSERT_FALSE(result.ok()) << cause;
        EXPECT_TRUE(says(result.error().message(), cause));
    }

    void level(const std::string& name, std::string_view content, std::string_view cause) {
        expect_quick_refusal(cause, [file = put(name, content)] { return io::load_ground(file); });
    }
    void mesh(const std::string& name, std::string_view content, std::string_view cause) {
        expect_quick_refusal(cause, [file = put(name, content)] { return io::load_mesh(file); });
    }
    void grid(const std::string& name, std::string_view content, std::string_view cause) {
        expect_quick_refusal(cause, [file = put(name, content)] { return io::load_grid(file); });
    }
    void graph(const std::string& name, std::string_view content, std::string_view cause) {
        expect_quick_refusal(cause, [file = put(name, content)] { return io::load_graph(file); });
    }
};

std::string square_tmx(const std::string& side, const std::string& body) {
    return tmx(body, R"(tilewidth="8" tileheight="8" width=")" + side + "\" height=\"" + side + "\"");
}

TEST_F(Limits, ATextHeaderThatClaimsBillions) {
    mesh("a.mesh", "mesh 3\n4000000000 1\n", "the number of vertices");
    mesh("a.mesh", "mesh 3\n16777216 4194304\n0 0\n", "cut short");
    grid("a.map", "height 2000000000\nwidth 2000000000\nmap\n.\n", "over the limit");
    grid("a.tmx", square_tmx("2000000000", ""), "over the limit");
    grid("a.tmx", square_tmx("8192", csv_layer("ground", "1")), "has 1 tile where");
    put("a.co", "v 1 0 0\n");
    graph("a.gr", "p sp 4000000000 4000000000\n", "the number of nodes");
    graph("a.gr", "p sp 134217728 134217728\na 1 1 1\n", "cut short");
    graph("a.gr", "p sp 134217728 0\n", "has no coordinates");
    level("a.obj", "v 0 0 0\nf 1 1 4000000000\n", "past the file's 1 vertices");
}

TEST_F(Limits, APngThatClaimsBillions) {
    const std::string vast = encoded({.columns = 1'000'000, .rows = 1'000'000});
    level("a.png", vast, "more than the limit");
    grid("a.png", vast, "over the limit");
    // Padded until it could hold its bits, each of which would expand to four bytes.
    level("a.png",
          encoded({.columns = 16'385,
                   .rows = 16'385,
                   .bits = 1,
                   .colour = PNG_COLOR_TYPE_PALETTE,
                   .palette = {{0, 0, 0}, {9, 9, 9}},
                   .palette_alpha = {0}}) +
              std::string(40'000, '\0'),
          "not a readable PNG");
}

TEST_F(Limits, AGltfThatClaimsBillions) {
    level("a.glb", GltfBuilder().set("/accessors/0/count", "4000000000").glb(), "the limit is");
    level("a.glb", GltfBuilder().set("/accessors/1/count", "3999999999").glb(), "more than 50000000");
    level("a.glb",
          GltfBuilder()
              .set("/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 150000000, "sparse":
                  {"count": 3, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}})")
              .glb(),
          "stores 3 of its 150000000 elements");
    level("a.glb",
          meshopt_asset(BumpySlope(), "INDICES")
              .set("/bufferViews/2/extensions/EXT_meshopt_compression/count", "4000000000")
              .glb(),
          "cannot hold");
}

#ifdef WEND_ASSIMP
TEST_F(Limits, AnFbxThatClaimsBillionsOrInstancesItsWayToThem) {
    for (const std::string_view array : {"Vertices", "PolygonVertexIndex", "Materials"}) {
        for (const std::uint32_t claim : {four_billion, 30'000'000U}) {
            std::string file = exported("yard-default.fbx");
            // After the type come the count, and the mark of a deflated array.
            file.replace(file.find(array) + array.size() + 1, 8, packed<std::uint32_t>({claim, 1}));
            level("a.fbx", file, std::to_string(claim) + " numbers");
        }
    }
    FbxText copies;
    copies.mesh(1, "0,0,0,0,0,2,3,0,0", repeated("0,1,-3,", 20'000) + "0,1,-3");
    for (int id = 2; id < 3000; ++id) copies.node(id, "copy", 0).connect(1, id);
    level("a.fbx", copies.text(), "more than 50000000");
}

TEST_F(Limits, AnFbxThatIsNestedDeep) {
    level("a.fbx", repeated("A: {", 200'000), "nested more than 64 deep");
    std::string binary = exported("yard-default.fbx").substr(0, 27);
    for (std::uint32_t depth = 0; depth < 100'000; ++depth)
        binary += packed<std::uint32_t>({3'000'000 - 13 * depth, 0, 0}) + "\1A";
    binary.resize(3'000'013);
    level("a.fbx", binary, "nested more than 64 deep");
    FbxText chain;
    for (int id = 1; id <= 20'000; ++id) {
        chain.node(id, "link", id - 1);
        if (id == 1000) {
            EXPECT_EQ(triangles_of("a.fbx", FbxText(chain).mesh(5000).connect(5000, id).text()).areas.size(),
                      1U);
        }
    }
    level("a.fbx", chain.text(), "nested more than 1000 deep");
}
#endif

#ifdef WEND_TIFF
TEST_F(Limits, ATiffThatClaimsBillions) {
    const auto claiming = [](std::uint32_t tile, const std::map<std::uint16_t, std::uint16_t>& claims) {
        std::string file =
            tiff_bytes({{.tile = tile, .tags = {{TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE}}}}, "l");
        for (const auto& [tag, value] : claims)
            file.replace(file.find(packed<std::uint16_t>({tag, TIFF_SHORT, 1, 0})) + 8, 2,
                         packed<std::uint16_t>({value}));
        return file;
    };
    const auto square = [&](std::uint16_t side) {
        return claiming(
            0, {{TIFFTAG_IMAGEWIDTH, side}, {TIFFTAG_IMAGELENGTH, side}, {TIFFTAG_ROWSPERSTRIP, side}});
    };
    level("a.tif", square(65'535), "more than the limit");
    level("a.tif", square(16'385), "strip 0 is damaged");
    level("a.tif", claiming(16, {{TIFFTAG_TILEWIDTH, 32'768}, {TIFFTAG_TILELENGTH, 32'768}}),
          "over the limit");
}
#endif

TEST_F(Limits, DracoDataThatClaimsBillions) {
    constexpr std::size_t header_size = 11;
    for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
        // Its two counts take three bytes, and Edgebreaker's come after one more.
        const std::size_t counts = header_size + (method == draco::MESH_EDGEBREAKER_ENCODING ? 1 : 0);
        for (const std::uint32_t claim : {four_billion, 40'000'000U}) {
            std::string bytes = draco_bytes(BumpySlope(), method, false);
            bytes.replace(counts, 3, as_varint(claim) + as_varint(claim));
            level("a.glb", draco_asset(bytes).glb(), "too short for " + std::to_string(claim) + " triangles");
        }
    }
}

TEST_F(Limits, ANavmeshThatClaimsBillions) {
    using namespace wend_bytes;
    const File whole = baked(meadow().ground()).save().value();
    const auto claim = [&](std::size_t at, std::uint64_t value, std::size_t size, std::string_view cause) {
        File file = whole;
        write(file, at, value, size);
        reseal(file);
        expect_quick_refusal(cause, [&] { return NavMesh::load(file); });
    };
    claim(12, four_billion, 4, "4000000000 sections");
    claim(table_start + 8, four_billion, 8, "cut short");
    claim(section_start(whole, index_section) + 8, four_billion, 4, "runs past the end");
    claim(section_start(whole, atlas_section), four_billion, 4, "the atlas is damaged");
    claim(section_start(whole, tiles_section) + 3, 0x0F'FFFF'FFFF, 5, "tile (0, 0) is damaged");

    mesh("a.bin", "TESM" + packed<std::uint32_t>({1, four_billion}) + std::string(28, '\0'), "cut short");
    mesh("a.bin", "VAND" + packed<std::uint32_t>({7}) + packed(std::vector(23, four_billion)),
         "do not add up");
}

TEST_F(Limits, ASnapshotThatClaimsBillions) {
    NavMesh meadow_mesh = baked(meadow().ground());
    Crowd crowd = Crowd::create(meadow_mesh).value();
    const auto snapshot_of = [](const auto& owner) {
        wend_bytes::File bytes;
        owner.snapshot(bytes).value();
        return bytes;
    };
    const auto claim = [&](auto& owner, std::size_t offset, std::string_view cause) {
        wend_bytes::File bytes = snapshot_of(owner);
        bytes.resize(offset);
        detail::ByteWriter(bytes).varint(four_billion);
        detail::ByteWriter(bytes).u64(detail::hash_bytes(bytes));
        expect_quick_refusal(cause, [&] { return owner.restore(bytes); });
    };
    // A mesh's lists follow its header and last serial. A crowd's come before its release mark and checksum.
    const std::size_t crowd_lists_end = snapshot_of(crowd).size() - 10 - 8;
    for (std::size_t list = 1; list <= 5; ++list) claim(meadow_mesh, 16 + list, "the snapshot is damaged");
    for (std::size_t list = 1; list <= 3; ++list)
        claim(crowd, crowd_lists_end - list, "the snapshot is damaged");

    const auto claim_everywhere = [&](auto& owner) {
        const std::size_t size = snapshot_of(owner).size();
        for (std::size_t offset = 8; offset + 16 < size; ++offset) claim(owner, offset, "snapshot");
    };
    claim_everywhere(meadow_mesh);
    claim_everywhere(crowd);
    Ground ground = meadow().ground();
    Rebaker rebaker = Rebaker::create(ground, meadow_mesh).value();
    claim_everywhere(rebaker);
}

/// Streams that unpack to so many mebibytes of zeros, made without ever holding them.
std::string zlib_zeros(int mebibytes) {
    std::vector<Bytef> zeros(1U << 20U);
    std::string out(4096, '\0');
    z_stream stream{.next_in = zeros.data(), .avail_in = 1U << 20U};
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = 4096;
    deflateInit(&stream, Z_BEST_COMPRESSION);
    deflate(&stream, Z_FULL_FLUSH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out.substr(0, 2) + repeated(out.substr(2), mebibytes);
}

std::string zstd_zeros(int mebibytes) {
    const std::string run_of_128_kib("\x02\x00\x10\x00", 4);
    return std::string("\x28\xb5\x2f\xfd\x00\x38", 6) + repeated(run_of_128_kib, 8 * mebibytes);
}

TEST_F(Limits, ALayerThatUnpacksToAThousandTimesItsMap) {
    for (const auto& [name, zeros] : {std::pair("zlib", &zlib_zeros), std::pair("zstd", &zstd_zeros)}) {
        std::string layer = packed_layer(name, io::detail::encode_base64(zeros(1000)));
        grid("a.tmx", square_tmx("512", layer), "has more tiles where 512 by 512");
        layer.insert(layer.find(' '), R"( width="8192" height="8192")");
        grid("a.tmx", square_tmx("256", layer), "over 16 times as many as its map of 256 by 256");
    }
}

TEST_F(Limits, DeepNesting) {
    constexpr int depth = 200'000;
    for (const std::string& json :
         {repeated("[", depth) + repeated("]", depth), repeated(R"({"a":)", depth)}) {
        level("a.json", json, "nested more than 256 deep");
        level("a.gltf", json, "nested more than 256 deep");
        grid("a.tmj", json, "nested more than 256 deep");
        graph("a.geojson", json, "nested more than 256 deep");
    }
    grid("a.tmx", tmx(repeated("<group>", depth) + repeated("</group>", depth)), "nested more than 64 deep");
    grid("a.tmx", tmx(repeated("<a>", depth)), "not valid XML");
    level("a.json", R"({"geometry": [{"file": "a.json"}]})", "cannot be part of another scene");
}

}  // namespace
}  // namespace wend::testing
