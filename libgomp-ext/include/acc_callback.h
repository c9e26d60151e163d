/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The name of acc_prof.h since OpenACC 3.2.  */

#include "acc_prof.h"
