# A project that has never heard of accplug.
cmake_minimum_required(VERSION 3.18)
project(user C Fortran)
find_package(OpenACC REQUIRED)

set(sources ../../../modes/support)
add_executable(c ${sources}/main.c ${sources}/scale.c)
target_link_libraries(c OpenACC::OpenACC_C m)
add_executable(fortran ${sources}/field.f90)
target_link_libraries(fortran OpenACC::OpenACC_Fortran)
