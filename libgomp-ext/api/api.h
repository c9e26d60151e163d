/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the C and Fortran forms of the data routines share.  */

#ifndef ACCPLUG_API_API_H
#define ACCPLUG_API_API_H

#include <stdbool.h>
#include <stddef.h>

/* acc_copyin, or without COPY acc_create, for a caller that does not want the
   device address.  Data whose address was never given out is faster to use. */
void api_enter_data (void *host, size_t bytes, bool copy, int async);

/* Once, as the runtime is loaded; see plain-objects.c.  */
void api_serve_plain_objects (void);

#endif
