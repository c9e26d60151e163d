! Pointers that a construct follows or associates, and the sums of a DO WHILE.

program pointers_in_regions
  implicit none
  type patch
    real, pointer :: halo(:) => null()
    type(patch), pointer :: next => null()
  end type
  type(patch), target :: patches(4)
  type(patch), pointer :: each
  real, target :: x(40, 40), y(40, 40)
  real, pointer :: now(:, :), later(:, :), spare(:, :)
  real :: total
  integer :: i, j, steps

  do i = 1, 4
    allocate (patches(i)%halo(0:i), source=real(i))
    if (i < 4) patches(i)%next => patches(i + 1)
  end do
  do j = 1, 2
    total = 0
    steps = 0
    each => patches(1)
    !$acc serial copy(total, steps)
    do while (associated(each))
      total = total + sum(each%halo)
      each => each%next
      if (total < 0) exit
      steps = steps + 1
    end do
    !$acc end serial
    if (total /= 40 .or. steps /= 4) error stop 1
    !$acc enter data copyin(patches)
  end do

  ! As in C, parallel and serial have their own pointers, and kernels the host's.
  x = 0
  y = 0
  now => x
  later => y
  !$acc parallel loop ! { dg-parallel }
  do j = 1, 40
    now => y(:, j:j)
    now(:, 1) = j
  end do
  if (.not. associated(now, x) .or. y(3, 7) /= 7) error stop 2
  !$acc kernels ! { dg-parallel }
  do steps = 1, 3
    !$acc loop independent collapse(2)
    do j = 1, 40
      do i = 1, 40
        now(i, j) = later(i, j) + 1
      end do
    end do
    spare => now
    now => later
    later => spare
  end do
  !$acc end kernels
  if (.not. associated(now, y) .or. later(3, 7) /= 10) error stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
