! The openacc module.  It has no code: fortran.c defines its procedures.

module openacc
  implicit none
  include 'openacc_lib.h'
end module openacc
