#pragma once

#include <wend/motion.hpp>
