/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Inline the calls in a PTX module, which the driver's compiler does not do. */

#ifndef ACCPLUG_COMMON_PTX_TEXT_INLINE_H
#define ACCPLUG_COMMON_PTX_TEXT_INLINE_H

/* The module TEXT with its small functions inlined, from malloc.  */
char *ptx_inline (const char *text);

#endif
