! Device variables and generics that another file uses.
module cuda_module
  implicit none
  private
  public :: field, table, grid, where_is, only_device, host_copy, release
  real(8), allocatable, device :: field(:)
  real(8), allocatable :: host_copy(:)
  integer, constant :: table(2) = [10, 20]
  type grid
    real(8), pointer, device :: spare(:) => null()
    real(8), allocatable, device :: cells(:)
  end type
  interface where_is
    module procedure neither, first, second
    integer function both(from, to)
      real(8), device :: from(:), to(:)
    end function
  end interface where_is
  interface only_device
    procedure :: refill
  end interface
contains
  integer function neither(from, to)
    real(8) :: from(:), to(:)
    neither = 0
  end function
  integer function first(from, to)
    real(8) :: from(:), to(:)
    attributes(device) :: from
    first = 1
  end function
  integer function second(from, to)
    real(8) :: from(:)
    real(8), device :: to(:)
    second = 2
  end function
  subroutine refill(x, length)
    real(8), device, allocatable, intent(out) :: x(:)
    integer :: length
    allocate(x(length))
    x = length
  end subroutine
  subroutine release(x)
    real(8), allocatable :: x(:, :, :)
    if (allocated(x)) deallocate(x)
  end subroutine
end module

integer function both(from, to)
  real(8), device :: from(:), to(:)
  both = 3
end function

! In a file with no main program, this makes the plugin take a local's address.
logical function gets_memory()
  use cudafor
  type(c_devptr) :: memory
  gets_memory = cudaMalloc(memory, 64) == cudaSuccess
  if (gets_memory) gets_memory = c_associated(memory)
end function

! SPDX-License-Identifier: GPL-3.0-or-later
