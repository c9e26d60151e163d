/* How an object reaches the runtime without naming it on the link line.  */

#ifndef ACCPLUG_DEVICE_THUNKS_H
#define ACCPLUG_DEVICE_THUNKS_H

/* Whether NAME is one of the runtime's routines for users.  */
bool is_runtime_routine (const char *name);

/* Define a thunk for each function of the runtime that the file refers to.  */
void define_thunks ();

#endif
