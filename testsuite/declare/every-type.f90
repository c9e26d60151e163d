! Declared data of every type gets its copy at allocate: an update of data that
! has none would stop the program.
! { dg-devices sim nvidia }
module kinds
  use openacc
  implicit none
  type node
    integer :: v = 4
    type(node), allocatable :: next
    character(:), allocatable :: s
    class(*), allocatable :: any
  end type
  type base
    integer :: i
  end type
  type, extends(base) :: ext
    real(8) :: pad(10)
  end type
  type w
    integer, allocatable :: a(:,:)
    integer, pointer :: p(:) => null()
  end type
  type(node) :: head
  class(base), allocatable :: poly, polys(:)
  character(:), allocatable :: str, strs(:)
  character(5), allocatable :: fixed(:)
  type(w) :: ws(3), only
  integer, pointer :: sp => null(), ap(:) => null()
  integer, allocatable :: z(:)
  !$acc declare create(head, poly, str, strs, ws, sp, ap, z, fixed)
  !$acc declare create(only%a, only%p)
contains
  subroutine locals(n, da, dp)
    integer :: n
    integer, allocatable :: da(:)
    integer, pointer :: dp(:)
    integer, pointer :: lp(:)
    integer, allocatable :: sc
    character(:), allocatable :: ls
    integer, allocatable, save :: sv(:)
    !$acc declare create(da, dp, lp, sc, ls, sv)
    allocate(da(n), dp(n), lp(n), sc)
    ls = 'hello'
    if (.not. allocated(sv)) allocate(sv(3))
    !$acc update device(da, lp, sc, sv)
    !$acc update device(ls)
    !$acc update device(dp)
    deallocate(lp)
  end subroutine
end module
program main
  use kinds
  implicit none
  integer, allocatable :: da(:)
  integer, pointer :: dp(:)
  allocate(head%next); allocate(head%next%next)
  head%next%s = 'abcdef'
  allocate(head%any, source=1.0d0)
  allocate(ext :: poly); allocate(ext::polys(3))
  str = 'hello world'; strs = ['ab','cd']
  allocate(ws(2)%a(3,4), only%a(2,2), only%p(7), sp, ap(9), z(0), fixed(3))
  !$acc update device(head%next%next%v, head%next%s, head%any)
  !$acc update device(poly, str, strs, fixed)
  !$acc update device(ws(2)%a, only%a, only%p, sp, ap, z)
  !$acc update device(ws, head)
  head%next%s(:) = ''; str(:) = ''; strs(:) = ''
  !$acc update self(ws, head, head%next%s, str, strs)
  if (str /= 'hello world' .or. strs(2) /= 'cd') stop 4
  if (any(shape(ws(2)%a) /= [3, 4]) .or. head%next%s /= 'abcdef') stop 3
  deallocate(ap, head%next)
  call locals(5, da, dp)
  if (acc_is_present(da)) stop 1
  if (acc_is_present(dp)) stop 2
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
