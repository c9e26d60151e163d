/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names that users give to "disable=" and "variant=".  */

#include "schedule/names.h"

const char optimisation_names[]
    = "alignment,atomics,block,buffers,cache,collapse,columns,complex,"
      "distribution,elements,exchange,fusion,helpers,hints,inspection,"
      "interchange,loads,offsets,pieces,prefetch,privates,proofs,quotients,"
      "recomputation,records,registers,repeats,reversal,roomy,roots,rows,scans,"
      "separation,seq,spread,stages,steps,temporaries,tensors,thresholds,tiles,"
      "transfers,triangles,unroll,wavefronts,zeros";

const char strategy_names[]
    = "product,medium-product,small-product,pieces,triangle,helpers,rows,"
      "records,exchange,deep,tiles,stacks,roomy,flat";
