/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find a symbol in the device libraries.  */

#ifndef ACCPLUG_PTX_LIBRARIES_H
#define ACCPLUG_PTX_LIBRARIES_H

#include "common/ptx-text/module.h"
#include "ptx/ptx.h"

/* The first public definition of NAME, or null.  It lasts for the whole
   compilation.  */
struct ptx_symbol *ptx_library_find (const struct ptx_libraries *libraries,
                                     struct ptx_span name);

#endif
