#pragma once

#include <wend/crowd/agent.hpp>
#include <wend/crowd/crowd.hpp>
#include <wend/mesh.hpp>
