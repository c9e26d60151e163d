# A component that the program leaves out of its own deep copy stays on the host,
# though a routine could follow it.

. "$top_srcdir/testsuite/lib/script.sh"

cat > program.f90 <<'END'
use cells
type(cell) :: one
real :: fluxes(100)
allocate(one%flux(2, 2), one%weight(250000))
one%flux = 3
!$acc enter data copyin(one, one%flux)
!$acc parallel loop
do i = 1, 100
  fluxes(i) = first_flux(one, i > 100)
end do
if (any(fluxes /= 3)) error stop
end
END
$FC $ACC -O2 "$srcdir/support/cells.f90" program.f90 -o program
run_everywhere program
grep -q 'upload.*bytes=16 ' case/sim.log || fail "the trace lacks the fluxes"
! grep 'bytes=1000000 ' case/sim.log
