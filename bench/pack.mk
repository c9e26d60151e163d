# Build the benchmarks into the current folder, which then needs only Python 3.
# A library is PEER/FORM/SOURCE.so.  bench/local.am sets the environment.

bench = $(top_srcdir)/bench
plugin = $(builddir)/accplug.so
objects = $(builddir)/bench-objects
$(foreach suffix,c cc F90 cu h,$(eval \
  vpath %.$(suffix) $(bench)/works $(bench)/harness $(bench)/cuda))

sources = $(filter-out callee.c %.h,$(notdir $(wildcard $(bench)/works/*)))
# The works that are also built under a bare "kernels".
KERNELS = basic.%
kernels_sources = $(filter $(KERNELS),$(sources))
PEERS = accplug openmp $(if $(filter 1,$(HAVE_NVPTX)),stock) \
  $(if $(CUDA_DIR),cuda expert library)

compiler = $(if $(filter %.c,$1),$(CC),$(if $(filter %.cc,$1),$(CXX),$(FC)))
flags = -O3 -fPIC -I$(bench)/works
shared = mkdir -p $(@D) && rm -f $@ && $(call compiler,$<) $(flags) -shared -s \
  $(filter %.c %.cc %.F90,$^) -lm -o $@

.PHONY: all accplug openmp stock cuda expert library libraries variants
.SECONDARY:
all: driver run measure.py report.py works.py libraries $(PEERS)

driver: $(bench)/harness/driver.c peer.h
	$(CC) -O3 -Wall -Wextra -fopenmp -s $< -ldl -lm -o $@
run measure.py report.py works.py variants.py: %: $(bench)/harness/%
	cp $< $@
libraries:
	$(top_srcdir)/testsuite/lib/carry-libraries lib libgomp-plugin-nvptx.so.1
	$(if $(CUDA_DIR),cp -L $(CUDA_DIR)/lib64/libcudart.so.?? lib)

accplug: accplug/peer.so $(sources:%=accplug/parallel/%.so) \
  $(kernels_sources:%=accplug/kernels/%.so) \
  $(patsubst %,accplug/restrict/%.so,$(filter-out %.F90,$(kernels_sources)))
acc = -fplugin=$(plugin) -fopenacc $(ACCFLAGS)
accplug/peer.so: peer.c $(plugin)
	$(shared) $(acc)
accplug/parallel/%.so: % forms.h $(plugin)
	$(shared) $(acc)
accplug/kernels/%.so: % forms.h $(plugin)
	$(shared) $(acc) -DFORM_KERNELS
accplug/restrict/%.so: % forms.h $(plugin)
	$(shared) $(acc) -DFORM_RESTRICT
$(patsubst %,%/routine.c.so,accplug/parallel accplug/kernels accplug/restrict \
  openmp/parallel): callee.c

# The works of variants/, as the scheduler chooses and with each strategy forced.
strategies = $(shell sed -n 's/.*{ "\([a-z-]*\)",.*STYLE_.*/\1/p' \
  $(top_srcdir)/plugin/schedule/strategies.c)
variant_sources = $(notdir $(wildcard $(bench)/variants/*.c))
variants: variants.py accplug/peer.so $(variant_sources:%=variants/%) \
  $(foreach name,chosen $(strategies),$(variant_sources:%.c=variants/$(name)/%.so))
variants/%.c: $(bench)/variants/%.c
	mkdir -p $(@D) && cp $< $@

# Device code sets no errno, so OpenMP need not either.
openmp: openmp/peer.so $(sources:%=openmp/parallel/%.so)
openmp/peer.so: peer.c
	$(shared)
openmp/parallel/%.so: % forms.h
	$(shared) -fopenmp -fno-math-errno -DFORM_OPENMP

# Stock GCC compiles device code as it links, so it gets one library for each
# language.  Its PTX is too old for the ptxas of CUDA 13 to verify.
stock_flags = -fopenacc -fno-math-errno -DSTOCK -foffload=nvptx-none \
  '-foffload-options=-misa=sm_80 -Wa,--no-verify -lm -latomic'
stock: stock/peer.so $(foreach form,parallel tuned, \
  $(foreach suffix,c cc F90,stock/$(form)/all.$(suffix).so))
stock/peer.so: peer.c
	$(shared) $(stock_flags)
$(objects)/parallel/%.o: % forms.h
	mkdir -p $(@D) && $(call compiler,$<) $(flags) $(stock_flags) -c $< -o $@
$(objects)/tuned/%.o: % forms.h
	mkdir -p $(@D) && $(call compiler,$<) $(flags) $(stock_flags) -c $< -o $@ \
	  -DFORM_TUNED
stock_objects = $(patsubst %,$(objects)/$(dir $1)%.o, \
  $(filter %$(suffix $1),$(sources) callee.c))
.SECONDEXPANSION:
variants/%.so: $(bench)/variants/$$(notdir $$*).c $(plugin)
	$(shared) $(acc) -fplugin-arg-accplug-target=nvptx -fplugin-arg-accplug-dump \
	  $(addprefix -fplugin-arg-accplug-variant=,$(filter-out chosen,$(*D))) \
	  2> $(@:.so=.dump)
stock/%.so: $$(call stock_objects,$$*)
	mkdir -p $(@D) && $(call compiler,$*) $(flags) $(stock_flags) -shared -s \
	  -Wl,-z,notext $^ -lm -o $@

CUDA_ARCH = sm_90
nvcc = mkdir -p $(@D) && $(CUDA_DIR)/bin/nvcc -O3 -arch=$(CUDA_ARCH) \
  -cudart shared -Xlinker -s,-rpath,$(CUDA_DIR)/lib64 $(filter %.cu,$^) -o $@
nvcc_shared = $(nvcc) -shared -Xcompiler -fPIC
cuda_sources = $(filter-out bandwidth.cu callee.cu library.cu peer.cu \
  expert-%, $(notdir $(wildcard $(bench)/cuda/*.cu)))
cuda: cuda/peer.so cuda/bandwidth $(cuda_sources:%=cuda/plain/%.so)
cuda/bandwidth: bandwidth.cu
	$(nvcc)
cuda/peer.so: peer.cu
	$(nvcc_shared)
cuda/plain/routine.cu.so: routine.cu callee.cu common.h
	$(nvcc_shared) -rdc=true
cuda/plain/%.so: % common.h patterns.h
	$(nvcc_shared)

expert: expert/peer.so expert/plain/patterns.cu.so expert/plain/steps.cu.so
expert/plain/%.so: expert-% common.h patterns.h
	$(nvcc_shared)

library: library/peer.so library/plain/library.cu.so
expert/peer.so library/peer.so: cuda/peer.so
	mkdir -p $(@D) && cp $< $@
library/plain/library.cu.so: library.cu common.h
	$(nvcc_shared) -lcublas

# SPDX-License-Identifier: GPL-3.0-or-later
