/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names that users give to "disable=" and "variant=".  */

#include <stdlib.h>

#include "common/allocation.h"
#include "schedule/names.h"
#include "schedule/planner.h"

const char optimisation_names[]
    = "alignment,atomics,balance,block,buffers,cache,collapse,columns,complex,"
      "distribution,elements,exchange,fusion,helpers,hints,inspection,"
      "interchange,loads,offsets,pieces,prefetch,privates,proofs,quotients,"
      "recomputation,records,registers,repeats,reversal,roomy,roots,rows,scans,"
      "separation,seq,spread,stages,steps,temporaries,tensors,thresholds,tiles,"
      "transfers,triangles,unroll,wavefronts,zeros";

const char *
strategy_names (void)
{
  static char *list;
  free (list);
  list = string_format ("%s", strategies->name);
  for (const struct strategy *each = strategies + 1; each->name; each++)
    {
      char *shorter = list;
      list = string_format ("%s,%s", shorter, each->name);
      free (shorter);
    }
  return list;
}
