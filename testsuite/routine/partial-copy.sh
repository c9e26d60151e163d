# A routine may follow a component that the program left out of its own deep copy.

. "$top_srcdir/testsuite/lib/script.sh"

cat > program.f90 <<'END'
use cells
type(cell) :: one
real :: fluxes(100)
allocate(one%flux(2, 2), one%weight(250000))
one%flux = 3
one%weight = 2
!$acc enter data copyin(one, one%flux)
!$acc parallel loop
do i = 1, 100
  fluxes(i) = first_flux(one, i > 50)
end do
if (any(fluxes(:50) /= 3) .or. any(fluxes(51:) /= 6)) error stop
end
END
$FC $ACC -O2 "$srcdir/support/cells.f90" program.f90 -o program
run_everywhere program

# SPDX-License-Identifier: GPL-3.0-or-later
