#pragma once

// A frame passes through many small functions, whose calls would cost about as much as their bodies.
// LEVELSIM_HOT has all that a function calls inlined into it, down to what is marked LEVELSIM_RARE.
#if defined(__GNUC__)
#define LEVELSIM_HOT [[gnu::flatten]]
#define LEVELSIM_RARE [[gnu::noinline]]
#else
#define LEVELSIM_HOT
#define LEVELSIM_RARE
#endif
