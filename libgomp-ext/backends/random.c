/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The generator of random_number, for kernels on the CPU and host fallbacks. */

#include "common/random.h"
