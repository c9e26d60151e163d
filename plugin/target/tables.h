/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The tables of C++'s classes and of Fortran's types, in a GPU's code.  An
   object holds the host's address of its table, whichever side has built it. */

#ifndef ACCPLUG_TARGET_TABLES_H
#define ACCPLUG_TARGET_TABLES_H

#include "gcc/compat.h"

/* The field of a Fortran table from which VALUE is loaded, or null.  */
tree table_field_of (tree value);

/* The Fortran tables that this file defines.  */
std::vector<tree> fortran_tables ();

/* Give the runtime the note of abi-classes.h, if this file needs one.  */
void list_tables_without_rtti ();

/* gfortran never writes to those, but does not tell GCC so.  Between these two
   passes they count as constants for device code, so that GCC makes a call
   direct where it knows the type.  */
unsigned freeze_tables (function *);
unsigned thaw_tables (function *);

/* After that folding: make cfun take the addresses of tables and functions, and
   the tables' words, from the host.  Return whether it had any.  */
bool read_tables_on_host ();

/* Load the address of the C++ OBJECT's table, as a number.  GCC may use that
   load for its own reads of the table, which still go to the host.  */
tree append_class_table (gimple_seq *sequence, tree object);

#endif
