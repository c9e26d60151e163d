# Each function and constant of the CUDA modules is as the toolkit declares it.

[ -f "$CUDA_DIR/include/cusolverDn.h" ] || exit 77
cp "$srcdir/support/check-modules.cc" check.cc
"$builddir/generate-modules" check \
  < "$top_srcdir/libgomp-ext/api/cuda-fortran/modules.tab" >> check.cc
grep -q 'takes<.*cusparseSpMV' check.cc
$CXX -std=c++17 -w -fsyntax-only -I"$CUDA_DIR/include" check.cc

# SPDX-License-Identifier: GPL-3.0-or-later
