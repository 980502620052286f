#include <wend/crowd.hpp>
