#include "io/levels/assimp/assimp_shapes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/containers.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

constexpr unsigned recent_vertex_bits = 16;
/// Metres from the file's origin within which assimp's floats are good to 4 mm.
constexpr double float_reach = 100'000;

}  // namespace

const aiScene& import_bytes(Assimp::Importer& importer, std::string_view bytes, const char* extension) {
    const aiScene* const scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension);
    if (scene == nullptr)
        refuse(ErrorCode::bad_data, "it is damaged; assimp says: ", importer.GetErrorString());
    return *scene;
}

void FaceList::add(const aiMesh& mesh, std::uint32_t face) {
    faces.push_back(face);
    triangles += std::max(mesh.mFaces[face].mNumIndices, 2U) - 2;
}

FaceList all_faces_of(const aiMesh& mesh) {
    FaceList list;
    list.faces.reserve(mesh.mNumFaces);
    for (std::uint32_t face = 0; face < mesh.mNumFaces; ++face) list.add(mesh, face);
    return list;
}

AssimpSoup::AssimpSoup(const Source& source)
    : source_(&source), cutter_(source), recent_(1U << recent_vertex_bits) {}

/// assimp repeats a vertex for each face round it. Merging the repeats only saves memory, so a few may be
/// missed.
std::uint32_t AssimpSoup::vertex_in(Shape& shape, const aiVector3D& position) {
    const Vec3 at{position.x, position.y, position.z};
    std::uint64_t hash = 0;
    for (const double value : {at.x, at.y, at.z})
        hash = (std::rotr(hash, 31) ^ std::bit_cast<std::uint64_t>(value) >> 29U) * 0x9E37'79B9'7F4A'7C15;
    std::uint32_t& known = recent_[hash >> (64 - recent_vertex_bits)];
    if (known >= shape.vertices.size() || shape.vertices[known] != at) {
        known = wend::detail::count_of(shape.vertices);
        shape.vertices.push_back(at);
    }
    return known;
}

Shape AssimpSoup::shape_of(const aiMesh& mesh, const FaceList& list, const Transform& to_world,
                           const std::string& owner) {
    const auto stretch = [&](Vec3 axis) { return distance(to_world.apply(axis), to_world.apply({})); };
    cutter_.set_unit(std::max({stretch({1, 0, 0}), stretch({0, 1, 0}), stretch({0, 0, 1})}));
    Shape shape;
    shape.indices.reserve(3 * list.triangles);
    shape.vertices.reserve(std::min<std::uint64_t>(list.triangles, mesh.mNumVertices));
    std::vector<std::uint32_t> corners;
    for (const std::uint32_t number : list.faces) {
        const aiFace& face = mesh.mFaces[number];
        const auto place = [&] { return owner + "face " + std::to_string(number); };
        if (face.mNumIndices < 3) {
            if (loose_edges_++ == 0) first_loose_edge_ = place();
            continue;
        }
        corners.clear();
        std::vector<std::uint32_t>& out = face.mNumIndices == 3 ? shape.indices : corners;
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices)
                refuse(ErrorCode::bad_data, place(), " names vertex ", index, " of ", mesh.mNumVertices);
            out.push_back(vertex_in(shape, mesh.mVertices[index]));
        }
        if (!corners.empty()) cutter_.cut(shape.vertices, corners, shape.indices, place);
    }
    return shape;
}

void AssimpSoup::place(const Shape& shape, const Transform& to_world, const Treatment& treatment,
                       const std::string& owner) {
    const std::size_t first = soup_.vertices.size();
    const Result<> added = append_shape(shape, to_world, treatment.area.value_or(source_->area), soup_);
    if (!added) refuse(ErrorCode::bad_data, owner, added.error().message());
    for (std::size_t i = first; i < soup_.vertices.size() && !source_->lenient; ++i) {
        const Vec3 at = soup_.vertices[i] - source_->offset;
        if (std::abs(at.x) <= float_reach && std::abs(at.y) <= float_reach && std::abs(at.z) <= float_reach)
            continue;
        source_->doubt(
            owner, "a vertex is at ", at,
            ", over 100 km out, where this format is read too coarsely; check the units, or export an OBJ");
    }
}

TriangleSoup AssimpSoup::finish() {
    cutter_.report();
    warn_of_loose_edges(*source_, loose_edges_, first_loose_edge_);
    return std::move(soup_);
}

}  // namespace wend::io::detail
