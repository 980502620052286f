// What the three searches share: routes, batches of them, and drawing.
#pragma once

#include <wend/c/motion.h>

#include "jobs.hpp"

namespace wend::c {

template <>
struct Named<wend_route> {
    using Object = Route;
    static constexpr const char* noun = "route";
};

/// Lends the routes behind some handles to a `find_paths`, which wants them side by side.
class RouteLoan {
public:
    explicit RouteLoan(Memory* memory) : routes_(memory) {}

    template <class FindPaths>
    wend_status during(const wend_route* handles, std::size_t count, FindPaths find_paths) {
        if (!borrow({handles, count})) return rejection();
        const Result<> found = find_paths(std::span(routes_));
        for (std::size_t i = 0; i < count; ++i) object(handles[i]) = std::move(routes_[i]);
        return report(found);
    }

private:
    bool borrow(std::span<const wend_route> handles);

    Vector<Route> routes_;
    Vector<const void*> slots_{routes_.get_allocator()};
};

class CallersDraw final : public DebugDraw {
public:
    CallersDraw(wend_draw draw, void* user) : draw_(draw), user_(user) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override { send({a, b, c}, ink); }
    void line(Vec3 from, Vec3 to, Ink ink) override { send({from, to}, ink); }
    void point(Vec3 at, Ink ink) override { send({at}, ink); }

private:
    void send(std::initializer_list<Vec3> corners, Ink ink) const;

    wend_draw draw_;
    void* user_;
};

}  // namespace wend::c
