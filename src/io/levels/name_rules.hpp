#pragma once

#include <wend/io/ground_file.hpp>

#include <map>
#include <set>
#include <span>

namespace wend::io::detail {

/// What becomes of some triangles.
struct Treatment {
    bool excluded = false;
    std::optional<std::uint8_t> area;

    /// The treatment of a part within this one. Exclusion is inherited, and the inner label wins.
    [[nodiscard]] Treatment then(const Treatment& inner) const {
        return {excluded || inner.excluded, inner.area ? inner.area : area};
    }
};

/// The names to exclude or label, and the names that files have been seen to hold.
class NameRules {
public:
    /// `overriding` hears of every name too, and its labels win. It must outlive this.
    NameRules(std::span<const std::string> exclude, std::span<const AreaLabel> labels,
              NameRules* overriding = nullptr);

    /// Records that a file has the name.
    Treatment treatment_of(std::string_view name);
    /// Refuses a rule whose name no file has had.
    void check_all_matched() const;

private:
    Treatment own_treatment_of(std::string_view name);

    std::map<std::string, Treatment, std::less<>> rules_;
    std::set<std::string, std::less<>> seen_;
    NameRules* overriding_;
};

}  // namespace wend::io::detail
