# A project that has never heard of accplug, and has modules of its own.
cmake_minimum_required(VERSION 3.0)
project(user C)
set(CMAKE_MODULE_PATH "${CMAKE_SOURCE_DIR}/modules")
enable_language(Fortran)
find_package(OpenACC REQUIRED)

set(sources ../../../modes/support)
add_executable(c ${sources}/main.c ${sources}/scale.c)
target_link_libraries(c OpenACC::OpenACC_C m)
add_executable(fortran ${sources}/field.f90)
target_link_libraries(fortran OpenACC::OpenACC_Fortran)

# SPDX-License-Identifier: GPL-3.0-or-later
