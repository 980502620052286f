// Converts values to and from Python. A value that does not fit is refused by name, and none is rounded.
#pragma once

#include <algorithm>
#include <vector>

#include "call.hpp"
#include "records.hpp"

namespace wend::python {

template <class T>
using List = std::pmr::vector<T>;

/// Something of wendnav/_types.py.
nb::object python_type(const char* name);

/// A Python value on its way in.
struct Given {
    nb::handle value;
    const char* name;  ///< What an error calls it.
    Call& call;

    [[noreturn]] void refuse(const char* wanted) const;
    [[nodiscard]] Given part(nb::handle item) const { return {item, name, call}; }
    /// The items of anything that can be iterated but text. A `count` of 0 is any number.
    [[nodiscard]] nb::tuple items(std::size_t count = 0) const;
    /// In two's complement.
    [[nodiscard]] std::uint64_t whole(std::int64_t least, std::uint64_t most) const;
};

void read(const Given& given, double& out);
void read(const Given& given, bool& out);
void read(const Given& given, std::string& out);
void read(const Given& given, std::string_view& out);
void read(const Given& given, std::filesystem::path& out);
void read(const Given& given, BakeObserver*& out);
/// From a bare position, so that no polygon is ever paired with a point outside it.
void read(const Given& given, MeshPoint& out);
void read(const Given& given, Obstacle& out);
void read(const Given& given, Route& out);

using MoreHeights = decltype(MeshSettings::more_heights);
/// Only those that are in use cross, either way.
void read(const Given& given, MoreHeights& out);

template <std::integral T>
void read(const Given& given, T& out) {
    out = static_cast<T>(given.whole(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

template <class T>
    requires std::is_enum_v<T>
void read(const Given& given, T& out) {
    out = static_cast<T>(nb::cast<int>(python_type("index_of")(name_of(out), given.value)));
}

template <Handle T>
void read(const Given& given, T& out) {
    out = std::bit_cast<T>(given.whole(0, UINT64_MAX));
}

/// Only a const object may be in several calls at once.
template <class T>
    requires Object<std::remove_const_t<T>>
void read(const Given& given, T*& out) {
    Held<std::remove_const_t<T>>* held = nullptr;
    if (!nb::try_cast(given.value, held, false) || held == nullptr) given.refuse("another of Wend's classes");
    given.call.claim(given.value, *held, !std::is_const_v<T>);
    out = held->value.get();
}

template <class T>
void read(const Given& given, std::optional<T>& out) {
    out.reset();
    if (!given.value.is_none()) read(given, out.emplace());
}

template <class T>
void read(const Given& given, io::Defaulted<T>& out) {
    T value{};
    read(given, value);
    out = value;
}

template <class T>
void read(const Given& given, std::vector<T>& out) {
    for (const nb::handle item : given.items()) read(given.part(item), out.emplace_back());
}

/// Bulk items are read where they lie: the caller holds the `bytes`, and nothing can change those.
template <class T>
void read(const Given& given, std::span<const T>& out) {
    if constexpr (Bulk<T>) {
        if (!nb::isinstance<nb::bytes>(given.value)) given.refuse("bytes");
        const auto bytes = nb::borrow<nb::bytes>(given.value);
        out = {static_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    } else {
        const nb::tuple items = given.items();
        T* const copy = std::pmr::polymorphic_allocator<T>(&given.call.memory).allocate(items.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            read(given.part(items[i]), *std::construct_at(copy + i));
        out = {copy, items.size()};
    }
}

template <class T>
concept Tuple = requires(T& value) { parts(value); };

template <Tuple T>
void read(const Given& given, T& out) {
    const nb::tuple items = given.items(std::tuple_size_v<decltype(parts(out))>);
    std::size_t next = 0;
    std::apply([&](auto&... each) { (read(given.part(items[next++]), each), ...); }, parts(out));
}

/// Fields that are not given keep their defaults.
class FieldsIn {
public:
    explicit FieldsIn(const Given& given);

    FieldsIn& of(const char* /*name*/) { return *this; }
    template <class T>
    FieldsIn& operator()(const char* name, T& out) {
        if (const nb::handle value = find(name)) read(Given{value, name, call_}, out);
        return *this;
    }
    void refuse_others() const;

private:
    nb::handle find(const char* name);

    nb::dict given_;
    Call& call_;
    std::vector<std::string_view> known_;
    std::size_t found_ = 0;
};

template <class T>
concept Record = requires(FieldsIn& in, T& value) { fields(in, value); };

template <Record T>
void read(const Given& given, T& out) {
    FieldsIn in(given);
    fields(in, out);
    in.refuse_others();
}

// Each `write` may move from its value.

inline nb::object write(std::monostate /*nothing*/, Call& /*call*/) { return nb::none(); }
nb::object write(std::string_view text, Call& call);
nb::object write(const Error& error, Call& call);
nb::object write(const MoreHeights& heights, Call& call);
/// The exception that stands for the error.
nb::object exception_for(const Error& error);

template <class T>
    requires std::is_arithmetic_v<T>
nb::object write(T number, Call& /*call*/) {
    return nb::cast(number);
}

template <class T>
    requires std::is_enum_v<T>
nb::object write(T member, Call& /*call*/) {
    return python_type("member_of")(name_of(member), static_cast<int>(member));
}

template <Handle T>
nb::object write(T handle, Call& /*call*/) {
    return nb::cast(std::bit_cast<std::uint64_t>(handle));
}

template <Object T>
nb::object write(T& object, Call& call) {
    auto held = std::make_unique<Held<T>>(std::move(object));
    if constexpr (MapReader<T>) {
        held->map = nb::borrow(call.map);
        held->map_gate = call.map_gate;
    }
    return nb::cast(held.release(), nb::rv_policy::take_ownership);
}

template <class T>
nb::object write(std::optional<T>& value, Call& call) {
    return value ? write(*value, call) : nb::none();
}

template <class T, class Allocator>
nb::object write(std::vector<T, Allocator>& items, Call& call) {
    if constexpr (Bulk<T>) {
        return nb::bytes(items.data(), items.size() * sizeof(T));
    } else {
        nb::list list;
        for (T& item : items) list.append(write(item, call));
        return list;
    }
}

template <Tuple T>
nb::object write(T& value, Call& call) {
    return std::apply([&](auto&... each) { return nb::make_tuple(write(each, call)...); }, parts(value));
}

struct FieldsOut {
    FieldsOut& of(const char* class_name) {
        name = class_name;
        return *this;
    }
    template <class T>
    FieldsOut& operator()(const char* field, T& value) {
        values[field] = write(value, call);
        return *this;
    }
    [[nodiscard]] nb::object made() const;

    Call& call;
    const char* name = nullptr;
    nb::dict values{};
};

template <Record T>
nb::object write(T& value, Call& call) {
    FieldsOut out{call};
    fields(out, value);
    return out.made();
}

}  // namespace wend::python
