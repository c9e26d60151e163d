! Every kind of variable reaches the runtime from a clause, and markers add no
! warning even under a strict standard.
! { dg-options "-std=f2018 -Wall -Wextra -Wno-surprising -fcheck=bounds" }
! { dg-options "-Wno-function-elimination" }
! { dg-devices sim nvidia }
module shapes
  use openacc
  implicit none
  type leaf
    integer, allocatable :: data(:)
    integer, pointer :: grid(:, :) => null()
    integer :: fixed(5) = 0
    integer, allocatable :: one
  end type leaf
  type branch
    type(leaf), allocatable :: leaves(:)
    class(leaf), pointer :: any => null()
  end type branch
  type, extends(branch) :: trunk
  end type trunk
  integer, allocatable :: shared(:)
  integer, parameter :: three = 3, table(2) = [1, 2]
  character(*), parameter :: word = 'word'
contains
  subroutine expect(present_now, code)
    logical, intent(in) :: present_now
    integer, intent(in) :: code
    if (.not. present_now) then
      print *, 'check', code
      stop 1
    end if
  end subroutine expect

  function dummies(n, shaped, sized, assumed, ranked, held, text, copy, absent)
    integer, intent(in) :: n
    integer :: shaped(:, :), sized(n), assumed(2:n, *), ranked(..), dummies(n)
    integer, allocatable :: held(:)
    character(*) :: text
    integer, value :: copy
    integer, optional :: absent(:)
    integer :: automatic(n)
    automatic = 0
    dummies = 0
    !$acc data copyin(shaped, sized, assumed(:, 2:3), ranked, held, text) &
    !$acc& copyin(copy, absent, automatic, dummies, three, table, word)
    call expect(acc_is_present(shaped) .and. acc_is_present(sized), 1)
    call expect(acc_is_present(assumed(2, 2), 8 * (n - 1)), 2)
    call expect(.not. acc_is_present(assumed(2, 1), 4), 3)
    call expect(acc_is_present(ranked) .and. acc_is_present(held), 4)
    call expect(acc_is_present(text) .and. acc_is_present(copy), 5)
    call expect(acc_is_present(automatic) .and. acc_is_present(dummies), 6)
    !$acc end data
    !$acc enter data copyin(absent(1:size(absent))) if(present(absent))
  end function dummies

  subroutine components(tree, which)
    class(trunk) :: tree
    integer, intent(in) :: which
    !$acc data copyin(tree%leaves(min(which, 5) + 1)%data(2:size(shared))) &
    !$acc copyin(tree % Leaves(which) % Fixed, tree%any%grid, tree%any%one)
    call expect(acc_is_present(tree%leaves(2)%data(2:4)), 7)
    call expect(.not. acc_is_present(tree%leaves(2)%data(1:1)), 8)
    call expect(acc_is_present(tree%leaves(1)%fixed), 9)
    call expect(.not. acc_is_present(tree%leaves(2)%fixed), 10)
    call expect(acc_is_present(tree%any%grid), 11)
    call expect(acc_is_present(tree%any%one), 12)
    !$acc end data
  end subroutine components
end module shapes

program main
  use shapes, renamed => shared
  implicit none
  integer :: shaped(3, 4), sized(4), assumed(3, 3), ranked(2, 2), result(4)
  integer, allocatable :: held(:)
  type(trunk) :: tree
  shaped = 0
  sized = 0
  assumed = 0
  ranked = 0
  allocate(held(7), renamed(4), tree%leaves(2), tree%any)
  allocate(tree%leaves(2)%data(9), tree%any%grid(2, 2), tree%any%one)
  result = dummies(4, shaped, sized, assumed, ranked, held, 'text', 1)
  call components(tree, 1)
  associate (alias => held)
    !$acc data create(renamed, alias)
    call expect(acc_is_present(renamed) .and. acc_is_present(held), 13)
    !$acc end data
  end associate
  call expect(all(result == 0), 14)
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
