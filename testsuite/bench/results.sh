# Every benchmark builds, and on all cores gives the results of OpenMP.

. "$top_srcdir/testsuite/lib/script.sh"
require python3

MAKEFLAGS= make -s -f "$top_srcdir/bench/pack.mk" PEERS='accplug openmp' \
  KERNELS=basic.c
OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive ./run --peers openmp,multicore \
  --sizes small --forms parallel,kernels,restrict --seconds 0

# SPDX-License-Identifier: GPL-3.0-or-later
