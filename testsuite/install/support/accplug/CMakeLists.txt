cmake_minimum_required(VERSION 3.0)
project(user C CXX Fortran)
find_package(accplug 0.1 REQUIRED)

set(sources ../../../modes/support)
add_executable(c ${sources}/main.c ${sources}/scale.c)
add_executable(cxx ${sources}/field.cc)
add_executable(fortran ${sources}/field.f90)
foreach(program c cxx fortran)
  target_link_libraries(${program} accplug::accplug m)
endforeach()

# SPDX-License-Identifier: GPL-3.0-or-later
