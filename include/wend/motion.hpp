#pragma once

#include <wend/base.hpp>
#include <wend/motion/damping.hpp>
#include <wend/motion/follower.hpp>
#include <wend/motion/path_status.hpp>
#include <wend/motion/route.hpp>
#include <wend/motion/search.hpp>
#include <wend/motion/spring.hpp>
