// From Wend's results to a status and this thread's message.
#pragma once

#include <wend/c/base.h>
#include <wend/motion/route.hpp>

namespace wend::c {

/// Keeps the message, and gives the status.
wend_status report(const Error& error);
wend_status report(wend_status status, const Error& error);
inline wend_status report(const Result<>& result) { return result ? WEND_OK : report(result.error()); }

/// Reports an error and gives false, for a check.
bool reject(const Error& error);
/// The status that was last reported, for a call whose arguments were rejected.
wend_status rejection();

wend_status status_of(const Route& route);
/// For a call that has just searched into the route.
wend_status report_search(const Route& route);

}  // namespace wend::c
