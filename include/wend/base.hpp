#pragma once

#include <wend/base/debug_draw.hpp>
#include <wend/base/jobs.hpp>
#include <wend/base/maths.hpp>
#include <wend/base/memory.hpp>
#include <wend/base/random.hpp>
#include <wend/base/result.hpp>
#include <wend/base/vec.hpp>
#include <wend/base/version.hpp>
