# SPDX-License-Identifier: GPL-3.0-or-later
AC_PREREQ([2.69])
AC_INIT([accplug], [0.2.0])
AC_CONFIG_SRCDIR([plugin/pipeline/accplug.cc])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability
		  -Wno-override])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_FC([gfortran])
AC_PROG_LN_S
PKG_PROG_PKG_CONFIG

dnl The plugin is built for the GCC that CC names.
AC_MSG_CHECKING([for GCC's plugin headers])
GCC_PLUGIN_DIR=`$CC -print-file-name=plugin`
GCC_MAJOR=`$CC -dumpversion | cut -d. -f1`
AS_IF([test -f "$GCC_PLUGIN_DIR/include/gcc-plugin.h"],
  [AC_MSG_RESULT([$GCC_PLUGIN_DIR/include])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([$CC has no plugin headers; install gcc-$GCC_MAJOR-plugin-dev])])
AC_SUBST([GCC_PLUGIN_DIR])
AC_SUBST([GCC_MAJOR])

dnl The same compilers by their own names, free of wrappers such as ccache.
AC_SUBST([USER_CC], [`$CC -v 2>&1 | sed -n 's/^COLLECT_GCC=//p'`])
AC_SUBST([USER_CXX], [`$CXX -v 2>&1 | sed -n 's/^COLLECT_GCC=//p'`])

PKG_CHECK_MODULES([ISL], [isl])

AC_CHECK_FUNC([dlopen], [HAVE_LIBDL=0], [HAVE_LIBDL=1])
AC_SUBST([HAVE_LIBDL])

AC_ARG_WITH([nvptx],
  [AS_HELP_STRING([--without-nvptx], [build the CPU targets alone])])
AC_MSG_CHECKING([for GCC's nvptx offload compiler])
NVPTX_DIR=`$CC -print-file-name=accel/nvptx-none`
NVPTX_LTO1=`$CC -print-prog-name=accel/nvptx-none/lto1`
AS_IF([test "$with_nvptx" != no && test -x "$NVPTX_LTO1"],
  [HAVE_NVPTX=1
   AC_MSG_RESULT([$NVPTX_LTO1])],
  [HAVE_NVPTX=0 NVPTX_DIR= NVPTX_LTO1=
   AC_MSG_RESULT([no])
   AS_IF([test "$with_nvptx" = yes],
     [AC_MSG_ERROR([install gcc-$GCC_MAJOR-offload-nvptx])])
   AC_MSG_NOTICE([no nvptx offloading: building the CPU targets alone])])
AC_SUBST([HAVE_NVPTX])
AC_SUBST([NVPTX_DIR])
AC_SUBST([NVPTX_LTO1])
AM_CONDITIONAL([BUILD_NVPTX], [test -n "$NVPTX_DIR"])

AC_ARG_WITH([cuda],
  [AS_HELP_STRING([--with-cuda=DIR],
     [the CUDA toolkit (optional) @<:@default: that of nvcc on PATH@:>@])])
AC_MSG_CHECKING([for a CUDA toolkit])
AS_CASE([$with_cuda],
  [no], [CUDA_DIR=],
  [yes|""], [CUDA_DIR=`command -v nvcc | sed 's,/bin/nvcc$,,'`],
  [CUDA_DIR=$with_cuda])
AC_MSG_RESULT([${CUDA_DIR:-no}])
AC_SUBST([CUDA_DIR])
AM_CONDITIONAL([BUILD_LIBDEVICE], [test -n "$CUDA_DIR"])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make the compiler's warnings errors])])
WARNINGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile accplug-config.h:plugin/accplug-config.h.in
		 packaging/accplug.pc
		 packaging/accplug-config.cmake
		 packaging/accplug-config-version.cmake])
AC_OUTPUT
