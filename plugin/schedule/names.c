/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names that users give to "disable=" and "variant=".  */

#include "schedule/names.h"

const char optimisation_names[]
    = "alignment,atomics,block,buffers,cache,collapse,columns,complex,"
      "distribution,elements,fusion,hints,inspection,interchange,loads,"
      "offsets,pieces,prefetch,privates,proofs,quotients,recomputation,records,"
      "registers,repeats,reversal,roots,rows,scans,separation,spread,stages,"
      "steps,"
      "temporaries,tensors,thresholds,tiles,transfers,triangles,"
      "unroll,wavefronts,zeros";

const char strategy_names[] = "product,medium-product,small-product,pieces,"
                              "triangle,rows,records,tiles,stacks,flat";
