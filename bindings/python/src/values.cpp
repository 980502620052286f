#include "values.hpp"

#include "motion/route_access.hpp"

#include <nanobind/stl/filesystem.h>

#include <cmath>

#include "watch.hpp"

namespace wend::python {
namespace {

nb::object checked(PyObject* made) {
    if (made == nullptr) throw nb::python_error();
    return nb::steal(made);
}

nb::object decoded(std::string_view text) {
    return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

/// Turns the pending TypeError into one that names the value, and lets any other through.
[[noreturn]] void refuse_pending(const Given& given, const char* wanted) {
    if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
    PyErr_Clear();
    given.refuse(wanted);
}

template <class... Wanted>
[[noreturn]] void refuse_value(const Given& given, const Wanted&... wanted) {
    throw Failure{Error(ErrorCode::bad_argument, given.name, ": expected ", wanted..., ", not ",
                        nb::repr(given.value).c_str())};
}

}  // namespace

nb::object python_type(const char* name) {
    const nb::handle types = PyDict_GetItemString(PyImport_GetModuleDict(), "wendnav._types");
    return (types ? nb::borrow(types) : nb::module_::import_("wendnav._types")).attr(name);
}

void Given::refuse(const char* wanted) const {
    nb::raise_type_error("%s: expected %s, not %s", name, wanted, nb::inst_name(value).c_str());
}

nb::tuple Given::items(std::size_t count) const {
    if (nb::isinstance<nb::str>(value) || nb::isinstance<nb::bytes>(value)) refuse("a sequence");
    PyObject* const made = PySequence_Tuple(value.ptr());
    if (made == nullptr) refuse_pending(*this, "a sequence");
    auto all = nb::steal<nb::tuple>(made);
    if (count != 0 && all.size() != count) refuse_value(*this, count, " values");
    return all;
}

std::uint64_t Given::whole(std::int64_t least, std::uint64_t most) const {
    if (PyIndex_Check(value.ptr()) == 0) {
        double number = 0;
        read(*this, number);
        if (!std::isfinite(number) || number != std::floor(number)) refuse_value(*this, "a whole number");
    }
    const nb::object number = checked(PyNumber_Long(value.ptr()));
    if (number < nb::int_(least) || number > nb::int_(most))
        refuse_value(*this, "a whole number from ", least, " to ", most);
    return PyLong_AsUnsignedLongLongMask(number.ptr());
}

void read(const Given& given, double& out) {
    out = PyFloat_AsDouble(given.value.ptr());
    if (out == -1 && PyErr_Occurred() != nullptr) refuse_pending(given, "a number");
}

void read(const Given& given, bool& out) {
    out = given.value.equal(nb::bool_(true));
    if (!out && !given.value.equal(nb::bool_(false))) given.refuse("True or False");
}

void read(const Given& given, std::string_view& out) {
    if (!nb::isinstance<nb::str>(given.value)) given.refuse("text");
    Py_ssize_t size = 0;
    const char* const text = PyUnicode_AsUTF8AndSize(given.value.ptr(), &size);
    if (text == nullptr) throw nb::python_error();
    char* const copy = static_cast<char*>(given.call.memory.allocate(size + 1));
    out = {copy, std::copy_n(text, size, copy)};
}

void read(const Given& given, std::string& out) {
    std::string_view text;
    read(given, text);
    out = text;
}

void read(const Given& given, std::filesystem::path& out) {
    if (!nb::try_cast(given.value, out)) given.refuse("a path");
}

void read(const Given& given, BakeObserver*& out) { out = &nb::cast<Watch&>(given.value); }

void read(const Given& given, MeshPoint& out) { read(given, out.position); }

void read(const Given& given, Obstacle& out) {
    if (nb::isinstance(given.value, python_type("Cylinder"))) {
        read(given, out.emplace<Cylinder>());
    } else if (nb::isinstance(given.value, python_type("Block"))) {
        read(given, out.emplace<Block>());
    } else if (nb::isinstance(given.value, python_type("Footprint"))) {
        read(given, out.emplace<Footprint>());
    } else {
        given.refuse("a Cylinder, a Block or a Footprint");
    }
}

void read(const Given& given, MoreHeights& out) {
    const nb::tuple items = given.items();
    if (items.size() > out.size()) refuse_value(given, "at most ", out.size(), " heights");
    out = {};
    for (std::size_t i = 0; i < items.size(); ++i) read(given.part(items[i]), out[i]);
}

nb::object write(const MoreHeights& heights, Call& /*call*/) {
    nb::list used;
    for (const double height : heights) {
        if (height != 0) used.append(height);
    }
    return nb::tuple(used);
}

void read(const Given& given, Route& out) {
    std::tuple<std::span<const RoutePoint>, Metric, PathStatus, double, bool, std::size_t, double, double,
               bool, std::span<const detail::WideCorner>>
        route;
    read(given, route);
    const auto& [points, metric, status, cost, exact, goal_index, lane, corner, body, wide_corners] = route;
    out.set_metric(metric);
    for (const RoutePoint& point : points) need(out.push(point.position, point.area, point.link));
    if (lane >= 0) detail::RouteAccess::set_clearance(out, detail::Clearance{lane, corner, body});
    for (const detail::WideCorner& wide : wide_corners) detail::RouteAccess::add_wide_corner(out, wide);
    out.finish(status, cost, {exact, goal_index});
}

FieldsIn::FieldsIn(const Given& given) : call_(given.call) {
    const bool plain = nb::isinstance<nb::dict>(given.value);
    if (!plain && !nb::hasattr(given.value, "__dataclass_fields__"))
        given.refuse("one of Wend's dataclasses");
    // A copy, which no other thread can change while its values are being read.
    given_ = nb::steal<nb::dict>(
        checked(PyDict_Copy((plain ? nb::borrow(given.value) : given.value.attr("__dict__")).ptr()))
            .release());
}

nb::handle FieldsIn::find(const char* name) {
    if (found_ == given_.size()) return {};
    known_.emplace_back(name);
    const nb::handle value = PyDict_GetItemString(given_.ptr(), name);
    if (value) ++found_;
    return value;
}

void FieldsIn::refuse_others() const {
    if (found_ == given_.size()) return;
    std::string known;
    for (const std::string_view name : known_) known.append(known.empty() ? "" : ", ").append(name);
    for (const nb::handle key : given_.keys()) {
        const nb::str name(key);
        if (std::ranges::find(known_, name.c_str()) == known_.end())
            nb::raise_type_error("unexpected keyword '%s'; expected one of %s", name.c_str(), known.c_str());
    }
}

nb::object write(std::string_view text, Call& /*call*/) { return decoded(text); }

nb::object write(const Error& error, Call& /*call*/) { return exception_for(error); }

nb::object exception_for(const Error& error) {
    return python_type("error_of")(static_cast<int>(error.code()), decoded(error.message()));
}

nb::object FieldsOut::made() const { return python_type(name)(**values); }

}  // namespace wend::python
