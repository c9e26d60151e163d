/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* nvc's header for the maths of device code, which here is that of math.h,
   with the queries and atomics of openacc.h.  */

#include <math.h>
#include <openacc.h>
