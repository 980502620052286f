/* What the manual's C takes for granted. */
#pragma once

#include <stdio.h>
#include <wend/wend.h>

extern const void* bytes;
extern size_t size;
extern wend_crowd crowd;
