/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files in which gfortran describes a module to its users.  */

#ifndef ACCPLUG_GCC_MODULE_FILES_H
#define ACCPLUG_GCC_MODULE_FILES_H

#include "gcc/compat.h"

/* The text of the module NAME; empty if it has no file.  */
std::string module_text (const std::string &name);

/* The module whose procedure has the linker's name SYMBOL; empty if none.  */
std::string module_of_symbol (const std::string &symbol);

/* Add TEXT to the file that this compilation has made for the module NAME,
   after all that gfortran reads.  Return whether that worked.  */
bool module_append (const std::string &name, const std::string &text);

#endif
