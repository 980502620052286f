#include "io/levels/name_rules.hpp"

#include <wend/mesh/filter.hpp>

#include "io/refusal.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {

NameRules::NameRules(std::span<const std::string> exclude, std::span<const AreaLabel> labels,
                     NameRules* overriding)
    : overriding_(overriding) {
    for (const std::string& name : exclude) rules_[name].excluded = true;
    for (const auto& [name, area] : labels) {
        if (area < 0 || area > max_area) {
            refuse(ErrorCode::bad_argument, "area ", area, " for ", in_quotes(name), " is not from 0 to ",
                   max_area);
        }
        rules_[name].area = static_cast<std::uint8_t>(area);
    }
}

void NameRules::choose(std::span<const std::string> names) {
    for (const std::string& name : names) rules_[name].chosen = true;
    choosy_ = !names.empty();
}

Treatment NameRules::own_treatment_of(std::string_view name) {
    if (rules_.empty() || name.empty()) return {};
    seen_.emplace(name);
    const auto rule = rules_.find(name);
    return rule == rules_.end() ? Treatment{} : rule->second;
}

Treatment NameRules::treatment_of(std::string_view name) {
    const Treatment own = own_treatment_of(name);
    return overriding_ == nullptr ? own : own.then(overriding_->own_treatment_of(name));
}

void NameRules::check_all_matched() const {
    for (const auto& [name, treatment] : rules_) {
        if (seen_.contains(name)) continue;
        const std::vector<std::string_view> names(seen_.begin(), seen_.end());
        const char* verb = treatment.chosen ? "choose " : "label ";
        refuse(ErrorCode::bad_argument, "cannot ", treatment.excluded ? "exclude " : verb, in_quotes(name),
               ": no node, mesh, object, group or material has that name; ",
               names.empty() ? "nothing in it is named" : "the nearest are ", nearest_names(name, names));
    }
}

}  // namespace wend::io::detail
