#pragma once

/// Builds a function twice, once for AVX2, and picks at load time. What it calls must be inlined to
/// benefit.
#ifdef __x86_64__
#define TABLUT_VECTORISED [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define TABLUT_VECTORISED
#endif
