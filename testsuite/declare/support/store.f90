module store
  implicit none
  type level
    integer, allocatable :: weight(:)
  end type level
  type quadrature
    integer :: order = 3
    integer, allocatable :: node(:), extra(:)
    type(level), allocatable :: levels(:)
  end type quadrature
  integer, allocatable :: old(:), new(:), factor
  integer, pointer :: view(:) => null()
  type(quadrature) :: rule
  !$acc declare create(old, new, factor, view, rule)
contains
  ! Reads the device's own descriptors, since another file calls it.
  integer function sample(k)
    !$acc routine seq
    integer, value :: k
    sample = factor * new(lbound(new, 1) + k) + rule%order * rule%node(k) &
             + rule%levels(2)%weight(k) + view(k)
  end function sample
end module store

! SPDX-License-Identifier: GPL-3.0-or-later
