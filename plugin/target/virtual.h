/* Virtual calls and type-bound procedures in a GPU's code.  A C++ object holds
   the host's address of its virtual table, whichever side has built it.  */

#ifndef ACCPLUG_TARGET_VIRTUAL_H
#define ACCPLUG_TARGET_VIRTUAL_H

#include "gcc/compat.h"

bool is_virtual_call (const gcall *call);

/* Make each virtual call in cfun a choice among direct calls of the overriders
   that this file knows.  GCC folds the choice where it knows the type.  */
void expand_virtual_calls ();

/* After that folding: make cfun take the addresses of virtual tables and
   functions, and the tables' words, from the host.  Return whether it had any.
 */
bool read_tables_on_host ();

#endif
