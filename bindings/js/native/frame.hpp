// How calls cross from JavaScript: arguments and results are runs of doubles in this module's memory.
// src/frame.ts is the other side, and has checked every type and range.
#pragma once

#include <wend/wend.hpp>

#include <cmath>
#include <cstring>
#include <tuple>

#ifdef __wasm__
#define WEND_WASM(...) __attribute__((__VA_ARGS__))
#else
#define WEND_WASM(...)
#endif

/// Exports a function, a lambda or a method. The export gives the address of its results, or null if refused.
#define WEND_EXPORT(name, ...)                                                                  \
    extern "C" WEND_WASM(export_name(#name)) const double* js_##name(const double* arguments) { \
        return run(arguments, __VA_ARGS__);                                                     \
    }

/// Lists the fields of a value `v` in the order that they cross.
#define WEND_FIELDS(Type, ...) \
    template <>                \
    inline constexpr auto fields<Type> = [](auto& v) { return std::tie(__VA_ARGS__); };

namespace wend::js {

/// Runs the JavaScript function of that id. NaN means that it failed.
extern "C" WEND_WASM(import_module("wend"),
                     import_name("callback")) double callback(std::int32_t id, double a, double b, double c);

template <class T>
inline constexpr auto fields = nullptr;

template <class T>
concept Record = !std::is_null_pointer_v<decltype(fields<T>)>;

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool is_a<Template<Parts...>, Template> = true;

template <class T>
concept Span = std::same_as<T, std::span<typename T::element_type>>;

/// What is copied across. Anything else stays here, and crosses as its address.
template <class T>
concept Value =
    std::is_scalar_v<T> || Record<T> || Span<T> || is_a<T, std::vector> || is_a<T, std::optional> ||
    is_a<T, std::tuple> || is_a<T, std::variant> || std::same_as<T, std::string_view>;

/// Both kinds of grid cross as a `TileSource`.
template <class T>
using Address = std::conditional_t<std::derived_from<T, TileSource>, TileSource, T>*;

inline constexpr double two_to_32 = 4294967296.0;

inline double address_of(const void* place) {
    return static_cast<double>(std::bit_cast<std::uintptr_t>(place));
}

class Arguments {
public:
    explicit Arguments(const double* first) : next_(first) {}

    /// A last parameter of type `Arguments` receives all that are left.
    template <class T>
    decltype(auto) take() {
        if constexpr (std::same_as<T, Arguments>) {
            return Arguments(next_);
        } else if constexpr (Value<T>) {
            T value{};
            read(value);
            return value;
        } else {
            return static_cast<T&>(*std::bit_cast<Address<T>>(static_cast<std::uintptr_t>(*next_++)));
        }
    }

    /// NaN leaves a number as it was, which is how settings keep their defaults.
    template <class T>
    void read(T& value) {
        if constexpr (Record<T>) {
            std::apply([&](auto&... field) { (read(field), ...); }, fields<T>(value));
        } else if constexpr (std::is_pointer_v<T>) {
            value = &take<std::remove_pointer_t<T>>();
        } else if constexpr (std::same_as<T, std::uint64_t>) {
            const double high = *next_++;
            const double low = *next_++;
            if (!std::isnan(high)) value = static_cast<T>(high) << 32U | static_cast<T>(low);
        } else if (const double number = *next_++; !std::isnan(number)) {
            value = static_cast<T>(number);
        }
    }
    template <class T>
    void read(std::optional<T>& value) {
        T ignored{};
        read(std::isnan(*next_) ? ignored : value.emplace());
    }
    /// Its size in bytes, and then those.
    template <class T>
    void read(std::span<const T>& items) {
        const auto bytes = take<std::size_t>();
        items = {reinterpret_cast<const T*>(next_), bytes / sizeof(T)};
        next_ += (bytes + 7) / 8;
    }
    template <class T>
    void read(std::vector<T>& items) {
        items.resize(take<std::size_t>());
        for (T& item : items) read(item);
    }
    template <class... Kinds>
    void read(std::variant<Kinds...>& value) {
        const auto chosen = take<std::size_t>();
        std::size_t index = 0;
        ((index++ == chosen ? read(value.template emplace<Kinds>()) : void()), ...);
    }

private:
    const double* next_;
};

class Results {
public:
    Results();

    /// Valid until the next call.
    [[nodiscard]] const double* first() const { return numbers_.data(); }

    template <class T>
    void write(const T& value) {
        if constexpr (Record<T>) {
            write(fields<T>(value));
        } else if constexpr (is_a<T, std::tuple>) {
            std::apply([&](const auto&... part) { (write(part), ...); }, value);
        } else if constexpr (std::same_as<T, std::uint64_t>) {
            write(std::tuple(static_cast<std::uint32_t>(value >> 32U), static_cast<std::uint32_t>(value)));
        } else if constexpr (std::is_scalar_v<T>) {
            numbers_.push_back(static_cast<double>(value));
        } else if constexpr (is_a<T, std::optional>) {
            write(value.has_value());
            if (value) write(*value);
        } else if constexpr (sizeof(value[0]) == 1 && !std::is_enum_v<typename T::value_type>) {
            write_bytes(std::as_bytes(std::span(value)));
        } else {
            write_list(std::span(value));
        }
    }

private:
    template <class T>
    void write_list(std::span<const T> items) {
        write(static_cast<double>(items.size()));
        for (const T& item : items) write(item);
    }
    void write_list(std::span<const std::byte> bytes) { write_bytes(bytes); }
    void write_list(std::span<const float> floats) { write_bytes(std::as_bytes(floats)); }
    void write_bytes(std::span<const std::byte> bytes);

    std::vector<double>& numbers_;
};

/// Keeps the error for `last_error`, and gives null.
const double* refuse(const Error& error);

template <class T>
const double* answer(T&& value) {
    using Plain = std::remove_cvref_t<T>;
    if constexpr (std::same_as<Plain, Result<>>) {
        return value ? Results().first() : refuse(value.error());
    } else if constexpr (is_a<Plain, Result>) {
        return value.ok() ? answer(std::move(value.value())) : refuse(value.error());
    } else if constexpr (Value<Plain>) {
        Results results;
        results.write(value);
        return results.first();
    } else {
        return answer(address_of(Address<Plain>{new Plain(std::forward<T>(value))}));
    }
}

template <class Function, class Taken>
const double* run_on(Function function, Taken taken) {
    if constexpr (std::is_void_v<decltype(std::apply(function, taken))>) {
        std::apply(function, taken);
        return Results().first();
    } else {
        return answer(std::apply(function, taken));
    }
}

template <class... Parameters, class Function>
const double* run_with([[maybe_unused]] Arguments arguments, Function function) {
    // Braces fix the order of reading.
    using Taken = std::tuple<decltype(arguments.take<std::remove_cvref_t<Parameters>>())...>;
    return run_on(function, Taken{arguments.take<std::remove_cvref_t<Parameters>>()...});
}

template <class Answer, class... Parameters>
const double* run(const double* first, Answer (*function)(Parameters...)) {
    return run_with<Parameters...>(Arguments(first), function);
}
template <class Answer, class Object, class... Parameters>
const double* run(const double* first, Answer (Object::*method)(Parameters...)) {
    return run_with<Object, Parameters...>(Arguments(first), method);
}
template <class Answer, class Object, class... Parameters>
const double* run(const double* first, Answer (Object::*method)(Parameters...) const) {
    return run_with<Object, Parameters...>(Arguments(first), method);
}
template <class Lambda>
    requires std::is_class_v<Lambda>
const double* run(const double* first, Lambda lambda) {
    return run(first, +lambda);
}

template <class T>
void dispose(T& object) {
    delete &object;
}

/// What `fill` puts in a list that is kept between calls.
template <class T, class Fill>
Result<std::span<const T>> listed(Fill fill) {
    static std::pmr::vector<T> items;
    if constexpr (std::is_void_v<decltype(fill(items))>) {
        fill(items);
    } else if (const Result<> filled = fill(items); !filled) {
        return filled.error();
    }
    return std::span<const T>(items);
}

/// A search's status, unless it was refused.
Result<PathStatus> searched(PathStatus status, const Route& route);

/// Nothing, in place of `ErrorCode::off_map`.
template <class T>
Result<std::optional<T>> if_on_map(const Result<T>& found) {
    if (found) return std::optional(*found);
    if (found.error().code() == ErrorCode::off_map) return std::optional<T>();
    return found.error();
}

WEND_FIELDS(Vec3, v.x, v.y, v.z)
WEND_FIELDS(VecXZ, v.x, v.z)
WEND_FIELDS(Box, v.min, v.max)
WEND_FIELDS(TilePos, v.x, v.y)
WEND_FIELDS(TileRange, v.x0, v.y0, v.x1, v.y1)
WEND_FIELDS(Transform, v.rows[0][0], v.rows[0][1], v.rows[0][2], v.rows[0][3], v.rows[1][0], v.rows[1][1],
            v.rows[1][2], v.rows[1][3], v.rows[2][0], v.rows[2][1], v.rows[2][2], v.rows[2][3])
WEND_FIELDS(Metric, v.map)

}  // namespace wend::js
