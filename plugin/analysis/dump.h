/* A model as text, for people.  */

#ifndef ACCPLUG_ANALYSIS_DUMP_H
#define ACCPLUG_ANALYSIS_DUMP_H

#include <stdio.h>

#include "analysis/model.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* One line for each loop, symbol, base and access.  */
  void model_dump (const struct model *model, FILE *file);

#ifdef __cplusplus
}
#endif

#endif
