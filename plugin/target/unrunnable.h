/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Statements that a GPU cannot run.

   One that every run of a construct or a routine reaches is an error.  One that
   lies behind a condition gets a warning, and ends the program if it is
   reached.  */

#ifndef ACCPLUG_TARGET_UNRUNNABLE_H
#define ACCPLUG_TARGET_UNRUNNABLE_H

#include "gcc/compat.h"

/* Remember which statements every run of FUNCTION, a region or an exported
   routine, reaches.  A kernel's own tests would hide that.  */
void note_certain_statements (cgraph_node *function);
bool is_certain (const gimple *stmt);

/* STMT is never certain, though its alternatives may all end the program.  */
void note_choice (const gimple *stmt);
bool is_choice (const gimple *stmt);

/* The user's function in which STMT stands.  */
const char *caller_name (const gimple *stmt);

/* End the program, with the line of STMT and REASON, in place of STMT and all
   that follows it.  */
void stop_before (gimple *stmt, const std::string &reason);
/* The same just before STMT, where LEFT CODE RIGHT holds.  */
void stop_if (gimple *stmt, tree_code code, tree left, tree right,
              const std::string &reason);

/* Refuse or cut off each statement of cfun for which OBSTACLE gives a reason,
   and then perhaps a semicolon and advice.  */
void cut_unrunnable (const std::function<std::string (gimple *)> &obstacle);

#endif
