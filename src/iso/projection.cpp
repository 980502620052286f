#include <wend/iso.hpp>
