/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The older name of this header under nvc.  */

#include "openacc.h"
