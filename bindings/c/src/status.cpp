#include "status.hpp"

#include <wend/base/version.hpp>

namespace wend::c {
namespace {

thread_local std::optional<Error> last_error;
thread_local wend_status last_status = WEND_OK;

constexpr wend_status status_of_code(ErrorCode code) {
    return WEND_BAD_ARGUMENT + static_cast<wend_status>(code);
}

static_assert(status_of_code(ErrorCode::budget_spent) == WEND_BUDGET_SPENT);

}  // namespace

wend_status report(wend_status status, const Error& error) {
    last_error = error;
    last_status = status;
    return status;
}

wend_status report(const Error& error) { return report(status_of_code(error.code()), error); }

bool reject(const Error& error) {
    report(error);
    return false;
}

wend_status rejection() { return last_status; }

wend_status status_of(const Route& route) {
    constexpr std::array<wend_status, path_status_count> statuses{
        WEND_OK,          WEND_PARTIAL, WEND_UNREACHABLE,  WEND_OFF_MAP,     WEND_BUDGET_SPENT,
        WEND_BUFFER_FULL, WEND_STALE,   WEND_NOT_RESIDENT, WEND_BAD_ARGUMENT};
    if (route.status() == PathStatus::refused && route.failure() != nullptr)
        return status_of_code(route.failure()->code());
    return statuses[static_cast<std::size_t>(route.status())];
}

wend_status report_search(const Route& route) {
    const wend_status status = status_of(route);
    if (status == WEND_OK) return status;
    if (route.failure() != nullptr) return report(status, *route.failure());
    return report(status, Error(ErrorCode::unreachable,
                                "the route stops short of the goal: ", to_string(route.status())));
}

}  // namespace wend::c

// These views are all of whole literals or of an `Error`, and so end in a zero.
// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage)
const char* wend_version() { return wend::library_version().data(); }

const char* wend_status_name(wend_status status) {
    if (status == WEND_OK) return "ok";
    if (status == WEND_PARTIAL) return "partial";
    if (status == WEND_BUFFER_FULL) return "buffer_full";
    if (status < 0 || status > WEND_BUDGET_SPENT) return "unknown";
    return to_string(static_cast<wend::ErrorCode>(status - WEND_BAD_ARGUMENT)).data();
}

const char* wend_last_message() { return wend::c::last_error ? wend::c::last_error->message().data() : ""; }
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
