#include "scope.hpp"
#include "watch.hpp"

namespace wend::python {
namespace {

void raise_failure(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Failure& failure) {
        const nb::object exception = exception_for(failure.error);
        PyErr_SetObject(exception.type().ptr(), exception.ptr());
    }
}

void define_watch(const nb::module_& module) {
    nb::class_<Watch>(module, "Watch")
        .def(nb::init<>())
        .def("cancel", [](Watch& watch) { watch.cancelled = true; })
        .def("progress", [](Watch& watch) { return nb::make_tuple(watch.done.load(), watch.total.load()); })
        .def("warnings", [](Watch& watch) {
            Call call;
            std::vector<std::string> warnings = watch.warnings();
            return write(warnings, call);
        });
}

}  // namespace

void Scope::add(const char* name, std::size_t count, const Body& body) const {
    const auto enter = [name, count, body](nb::handle self, const nb::args& rest) {
        std::vector<nb::handle> given;
        given.reserve(count);
        if (self) given.push_back(self);
        for (const nb::handle argument : rest) given.push_back(argument);
        if (given.size() != count) nb::raise_type_error("%s takes %zu arguments", name, count);
        Call call;
        return body(given.data(), call);
    };
    if (scope_.is_type()) {
        nb::cpp_function_def([enter](nb::handle self, const nb::args& rest) { return enter(self, rest); },
                             nb::scope(scope_), nb::name(name), nb::is_method());
    } else {
        nb::cpp_function_def([enter](const nb::args& all) { return enter({}, all); }, nb::scope(scope_),
                             nb::name(name));
    }
}

std::size_t checked_threads(std::size_t threads) {
    if (threads <= ThreadPool::max_workers) return threads;
    throw Failure{
        Error(ErrorCode::bad_argument, threads, " threads is over the limit of ", ThreadPool::max_workers)};
}

}  // namespace wend::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's own.
NB_MODULE(_core, module) {
    using namespace wend::python;
    nb::set_leak_warnings(false);  // A daemon thread may well hold objects at exit.
    nb::register_exception_translator(raise_failure);
    module.attr("version") = wend::library_version().data();
    define_watch(module);
    for (const auto define :
         {define_bake, define_crowd, define_files, define_graph, define_grid, define_mesh, define_motion})
        define(Scope(module));
}
