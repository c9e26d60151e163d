/* The team code of gang, worker and vector routines; see abi-image.h.  */

#ifndef ACCPLUG_TARGET_TEAMS_H
#define ACCPLUG_TARGET_TEAMS_H

#include "common/abi-compute.h"
#include "gcc/compat.h"

/* The levels that the routine DECL shares; 0 for any other function.  */
unsigned team_levels (tree decl);
/* Those of the routine that STMT calls, if it is a call.  */
unsigned team_levels_of_call (const gimple *stmt);

/* The symbol of TARGET's code for the routine NAME, which shares LEVELS.  */
std::string team_code_name (const std::string &name, unsigned levels,
                            accplug_target target);

/* What TARGET's code calls, with WORDS words, for the team code of the routine
   DECL.  Its address is null at run time if it is weak and there is none.  */
tree team_code (tree decl, accplug_target target, size_t words);

bool is_team_code (tree decl);

/* CODE is this file's own team code for the prepared function DECL.  */
void team_code_record (tree decl, unsigned levels, accplug_target target,
                       tree code);

/* If CALL goes to what team_code gave, tie it to the code, and return true.  */
bool fit_team_call (gcall *call);

#endif
