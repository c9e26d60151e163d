FFLAGS = -O2 $(shell pkg-config --cflags accplug)

ranks: ranks.f90
	mpif90 $(FFLAGS) $< -o $@ $(shell pkg-config --libs accplug)

# SPDX-License-Identifier: GPL-3.0-or-later
