# SPDX-License-Identifier: GPL-3.0-or-later
# The plugin's folder has one layout, in the build tree and installed:
# accplug.so, libgomp-ext.so.1, the drivers, and include/ for headers and Fortran
# modules.
pluginexecdir = $(libdir)/accplug/$(GCC_MAJOR)
pluginincludedir = $(pluginexecdir)/include
runtimeexecdir = $(libdir)

# Autoconf's PACKAGE_* macros would clash with GCC's.
DEFS = -D_GNU_SOURCE
AM_CPPFLAGS = -I$(srcdir) -I$(srcdir)/plugin -I$(srcdir)/libgomp-ext \
  $(ISL_CFLAGS)
AM_CFLAGS = -std=gnu11 -fPIC $(WARNINGS)
AM_CXXFLAGS = -std=gnu++17 -fPIC -fno-rtti -fno-exceptions $(WARNINGS) \
  -isystem $(GCC_PLUGIN_DIR)/include

# The lists that each folder's local.am extends.
pluginexec_PROGRAMS = accplug.so
plugin_sources =
plugin_libs = $(ISL_LIBS) -ldl
runtime_sources =
runtime_cflags =
runtime_ldflags =
runtime_libs = -ldl -lpthread
plugininclude_DATA =
check_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md CONTRIBUTING.md COPYING.RUNTIME bootstrap \
  .clang-format .clang-tidy .ci \
  docs examples gcc-patches lint/layers.py lint/layers.txt lint/licences.py \
  lint/tidy-groups.py

# Tests and benchmarks use the compilers that the plugin was built for.
tool_environment = CC='$(USER_CC)' CXX='$(USER_CXX)' FC='$(FC)' \
  builddir='$(abs_builddir)' top_srcdir="`cd $(srcdir) && pwd`" \
  HAVE_NVPTX=$(HAVE_NVPTX) CUDA_DIR='$(CUDA_DIR)'

include common/local.am
include plugin/directives/local.am
include plugin/analysis/local.am
include plugin/schedule/local.am
include plugin/report/local.am
include plugin/ptx/local.am
include plugin/gcc/local.am
include plugin/ir/local.am
include plugin/alias/local.am
include plugin/construct/local.am
include plugin/front/local.am
include plugin/target/local.am
include plugin/extract/local.am
include plugin/transform/local.am
include plugin/codegen/local.am
include plugin/codegen/kernel/local.am
include plugin/codegen/host/local.am
include plugin/pipeline/local.am
include libgomp-ext/local.am
include testsuite/local.am
include bench/local.am
include packaging/local.am

.DELETE_ON_ERROR:

# Both are ELF shared objects alone, so they need no libtool.
accplug_so_SOURCES = $(plugin_sources)
accplug_so_LDFLAGS = -shared -Wl,--version-script=$(srcdir)/plugin/exports.map
accplug_so_LDADD = $(plugin_libs)
EXTRA_accplug_so_DEPENDENCIES = plugin/exports.map

# GCC's headers are parsed once.  The C and C++ front ends' own headers must come
# in their midst, so the files that need those go without.
export CCACHE_SLOPPINESS = pch_defines,time_macros
cxx_objects = $(patsubst %.cc,%.o,$(filter %.cc,$(plugin_sources)))
precompiled_objects = $(filter-out plugin/front/c-%,$(cxx_objects))
$(precompiled_objects): precompiled.h.gch
$(precompiled_objects): private AM_CXXFLAGS += -include precompiled.h
CLEANFILES += precompiled.h precompiled.h.gch

precompiled.h.gch: plugin/gcc/headers.h \
  $(GCC_PLUGIN_DIR)/include/plugin-version.h
	$(AM_V_GEN)cp $< precompiled.h && \
	$(CXXCOMPILE) -c -x c++-header precompiled.h -o $@

runtimeexec_PROGRAMS = libgomp-ext.so.1
libgomp_ext_so_1_SOURCES = $(runtime_sources)
libgomp_ext_so_1_CFLAGS = $(AM_CFLAGS) $(runtime_cflags)
libgomp_ext_so_1_LDFLAGS = -shared -Wl,-soname,libgomp-ext.so.1 \
  $(runtime_ldflags)
libgomp_ext_so_1_LDADD = $(runtime_libs)
EXTRA_libgomp_ext_so_1_DEPENDENCIES = libgomp-ext/exports.map

include lint/local.am
include driver/local.am

# Whole folders, less what a build in the source tree leaves in them.
dist-hook:
	tar -C $(srcdir) -cf - --exclude=testsuite/work --exclude='runner-*' \
	  --exclude='*.o' --exclude=.deps --exclude=.dirstamp \
	  --exclude=__pycache__ bench common driver libgomp-ext plugin testsuite | \
	  tar -C $(distdir) -xf -

install-exec-hook:
	ln -sf ../../libgomp-ext.so.1 "$(DESTDIR)$(pluginexecdir)"
	ln -sf accplug/$(GCC_MAJOR)/accplug.so "$(DESTDIR)$(libdir)"
	$(MKDIR_P) "$(DESTDIR)$(bindir)"
	ln -sfr $(drivers:%="$(DESTDIR)$(pluginexecdir)/%") "$(DESTDIR)$(bindir)"

uninstall-hook:
	rm -f "$(DESTDIR)$(pluginexecdir)/libgomp-ext.so.1" \
	  "$(DESTDIR)$(libdir)/accplug.so" $(drivers:%="$(DESTDIR)$(bindir)/%")
	-rmdir "$(DESTDIR)$(pluginbitsdir)" \
	  "$(DESTDIR)$(integer8dir)" "$(DESTDIR)$(cudamoddir)" \
	  "$(DESTDIR)$(pluginincludedir)" "$(DESTDIR)$(pluginexecdir)" \
	  "$(DESTDIR)$(libdir)/accplug" "$(DESTDIR)$(cmakedir)"
