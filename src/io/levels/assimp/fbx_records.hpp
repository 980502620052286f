// An FBX file, binary or text, as a tree of records whose arrays are still packed.
#pragma once

#include <wend/base/vec.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "io/refusal.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {

struct FbxValue {
    static constexpr char word = 'w';   ///< The type of what a text file has outside quotes.
    static constexpr char words = 'a';  ///< That of a text file's array.

    char type = 0;  ///< Otherwise one of the binary format's letters.
    bool deflated = false;
    std::uint32_t count = 0;  ///< The elements that a binary array claims.
    std::string_view bytes;
};

struct FbxRecord {
    std::string_view name;
    std::size_t position = 0;  ///< Its line in a text file, or its byte in a binary one.
    bool is_text = false;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;

    /// The first child of that name, or null.
    [[nodiscard]] const FbxRecord* find(std::string_view child) const;

    /// Each refuses a value that is missing or of another type.
    [[nodiscard]] std::string_view text(std::size_t index) const;
    [[nodiscard]] double number(std::size_t index) const;
    [[nodiscard]] std::int64_t whole(std::size_t index) const;

    /// The elements that its array claims. In a text file they are counted and checked too.
    [[nodiscard]] std::uint64_t array_size() const;
    /// Its array, which may have `most` elements.
    [[nodiscard]] std::vector<double> array(std::uint64_t most) const;

    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        refuse(ErrorCode::bad_data, is_text ? "line " : "byte ", position, ": ", in_quotes(name), " ",
               parts...);
    }
};

class FbxDocument {
public:
    explicit FbxDocument(std::string bytes);
    FbxDocument(const FbxDocument&) = delete;
    FbxDocument& operator=(const FbxDocument&) = delete;

    [[nodiscard]] const FbxRecord& root() const { return root_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    /// Keeps a record from assimp.
    void hide(const FbxRecord& record) {
        hidden_.push_back(static_cast<std::size_t>(record.name.data() - bytes_.data()));
    }
    void hide_all_but(const FbxRecord& parent, std::initializer_list<const FbxRecord*> kept);
    /// The file, in which each hidden record has a name that means nothing. It leaves the document empty.
    std::string release();

private:
    std::string bytes_;
    FbxRecord root_;
    std::vector<std::size_t> hidden_;  ///< Where their names start.
};

/// These give the records at the top, and refuse a file that is cut short or malformed.
std::vector<FbxRecord> parse_binary_fbx(std::string_view bytes);
std::vector<FbxRecord> parse_text_fbx(std::string_view text);
/// Refuses a record that is nested too deep for assimp's stack.
void check_fbx_depth(std::size_t depth);

}  // namespace wend::io::detail
