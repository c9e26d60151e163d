! SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
! The openacc module.  It has no code: fortran.c defines its procedures.

module openacc
  ! nvfortran's names for a device address.
  use, intrinsic :: iso_c_binding, only: c_devptr => c_ptr, &
    c_null_devptr => c_null_ptr
  implicit none
  include 'openacc_lib.h'
end module openacc

! Its older name under nvfortran.
module accel_lib
  use openacc
end module accel_lib
