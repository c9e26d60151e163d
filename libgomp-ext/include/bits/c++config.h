/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Stands in front of libstdc++'s bits/c++config.h.

   It has the members of std::string instantiated where they are used, as C++20
   does, so that device code finds their bodies.  */

#pragma GCC system_header
#include_next <bits/c++config.h>

#if _GLIBCXX_EXTERN_TEMPLATE > 0
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1
#endif
