// Gives C++ functions to Python, each wrapped in the steps that call.hpp describes.
#pragma once

#include <functional>

#include "values.hpp"

namespace wend::python {

/// A result as a value of its own, which stays valid once its object is unlocked.
template <class T>
T owned(T value) {
    return value;
}
template <class T>
List<T> owned(std::span<const T> items) {
    return {items.begin(), items.end()};
}
template <class T>
T owned(Result<T> result) {
    return need(std::move(result));
}
inline std::monostate owned(const Result<>& result) {
    need(result);
    return {};
}

/// The list that a method fills.
template <class Self, class Out, class Item>
List<Item> listed(Out (Self::*method)(List<Item>&) const, const Self& self) {
    List<Item> items;
    if constexpr (std::is_void_v<Out>) {
        (self.*method)(items);
    } else {
        need((self.*method)(items));
    }
    return items;
}

template <class Parameter>
class Argument {
public:
    Argument(nb::handle value, const char* function, Call& call) {
        read(Given{value, function, call}, value_);
    }

    decltype(auto) get() {
        if constexpr (is_object) {
            return *value_;
        } else {
            return std::move(value_);
        }
    }

private:
    static constexpr bool is_object = Object<std::remove_cvref_t<Parameter>>;

    std::conditional_t<is_object, std::remove_reference_t<Parameter>*, std::remove_cvref_t<Parameter>>
        value_{};
};

/// A module, or one of its classes. What is defined in a class takes the object first.
class Scope {
public:
    explicit Scope(nb::handle scope) : scope_(scope) {}

    template <Object T>
    Scope add_class(const char* name) const {
        return Scope(nb::class_<Held<T>>(scope_, name));
    }

    template <class Out, class Self, class... Parameter>
    const Scope& def(const char* name, Out (Self::*method)(Parameter...)) const {
        return wrap<Self&, Parameter...>(name, method);
    }
    template <class Out, class Self, class... Parameter>
    const Scope& def(const char* name, Out (Self::*method)(Parameter...) const) const {
        return wrap<const Self&, Parameter...>(name, method);
    }
    template <class Out, class... Parameter>
    const Scope& def(const char* name, Out (*function)(Parameter...)) const {
        return wrap<Parameter...>(name, function);
    }
    template <class Lambda>
        requires std::is_class_v<Lambda>
    const Scope& def(const char* name, Lambda lambda) const {
        return def(name, +lambda);
    }

private:
    using Body = std::function<nb::object(const nb::handle* arguments, Call& call)>;

    template <class Function, class... Held>
    static nb::object run(Function function, Call& call, Held... arguments) {
        auto result = [&] {
            const Running running(call);
            if constexpr (std::is_void_v<decltype(std::invoke(function, arguments.get()...))>) {
                std::invoke(function, arguments.get()...);
                return std::monostate{};
            } else {
                return owned(std::invoke(function, arguments.get()...));
            }
        }();
        return write(result, call);
    }

    template <class... Parameter, class Function>
    const Scope& wrap(const char* name, Function function) const {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            add(name, sizeof...(Index),
                [name, function]([[maybe_unused]] const nb::handle* given, Call& call) {
                    return run(function, call, Argument<Parameter>(given[Index], name, call)...);
                });
        }(std::index_sequence_for<Parameter...>{});
        return *this;
    }

    void add(const char* name, std::size_t count, const Body& body) const;

    nb::handle scope_;
};

/// For `threads` as Python gives it: 0 is one a core.
std::size_t checked_threads(std::size_t threads);

void define_bake(const Scope& module);
void define_crowd(const Scope& module);
void define_files(const Scope& module);
void define_graph(const Scope& module);
void define_grid(const Scope& module);
void define_mesh(const Scope& module);
void define_motion(const Scope& module);

}  // namespace wend::python
