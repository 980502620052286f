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
    bool chosen = false;

    /// The treatment of a part within this one. Exclusion and choice are inherited, and the inner label wins.
    [[nodiscard]] Treatment then(const Treatment& inner) const {
        return {excluded || inner.excluded, inner.area ? inner.area : area, chosen || inner.chosen};
    }
};

/// The names to exclude or label, and the names that files have been seen to hold.
class NameRules {
public:
    /// `overriding` hears of every name too, and its labels win. It must outlive this.
    NameRules(std::span<const std::string> exclude, std::span<const AreaLabel> labels,
              NameRules* overriding = nullptr);

    /// Makes these the only names whose triangles are kept, unless there are none.
    void choose(std::span<const std::string> names);
    /// For the whole treatment of some triangles.
    [[nodiscard]] bool leaves_out(const Treatment& treatment) const {
        const bool choosy = choosy_ || (overriding_ != nullptr && overriding_->choosy_);
        return treatment.excluded || (choosy && !treatment.chosen);
    }

    /// Records that a file has the name.
    Treatment treatment_of(std::string_view name);
    /// Refuses a rule whose name no file has had.
    void check_all_matched() const;

private:
    Treatment own_treatment_of(std::string_view name);

    std::map<std::string, Treatment, std::less<>> rules_;
    std::set<std::string, std::less<>> seen_;
    NameRules* overriding_;
    bool choosy_ = false;
};

}  // namespace wend::io::detail
