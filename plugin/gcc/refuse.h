/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say, at the user's line, what device code cannot do.  */

#ifndef ACCPLUG_GCC_REFUSE_H
#define ACCPLUG_GCC_REFUSE_H

#include "gcc/compat.h"

/* Where STATEMENT, of cfun, stands in the user's source, and in which of the
   user's functions.  */
location_t statement_location (const gimple *statement);
tree source_function (const gimple *statement);

/* A "sorry" at STATEMENT, unless its line has had one.  */
void refuse (const gimple *statement, const char *format, ...);
/* The same with a warning.  */
void caution (const gimple *statement, const std::string &text);

#endif
