#pragma once

#include <wend/io/files.hpp>
#include <wend/io/ground_file.hpp>
#include <wend/wend.hpp>
