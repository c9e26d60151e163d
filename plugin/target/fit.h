/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fit a function, and copies of all that it calls, to one target.  */

#ifndef ACCPLUG_TARGET_FIT_H
#define ACCPLUG_TARGET_FIT_H

#include "common/abi-compute.h"
#include "target/needs.h"

/* Fit FUNCTION, which is TARGET's alone, and add to *WANTED all it reaches.  */
void fit_function (cgraph_node *function, accplug_target target, needs *wanted);

/* A copy of FUNCTION for TARGET, still to be fitted; null after an error.  */
cgraph_node *target_copy (cgraph_node *function, accplug_target target);

/* The symbol of the routine NAME's code for TARGET.  */
std::string routine_code_name (const std::string &name, accplug_target target);

/* Every function that was fitted to nvptx.  */
const std::vector<cgraph_node *> &nvptx_functions ();

#endif
