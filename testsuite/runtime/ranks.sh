# MPI ranks on one node each take a device, and exchange halos.
. "$top_srcdir/testsuite/lib/script.sh"
has_mpi || exit 77
require mpiexec
cat > ranks.c <<'END'
#include <assert.h>
#include <mpi.h>
#include <openacc.h>

int
main (void)
{
  int rank, ranks, cells[1001] = { 0 };
  MPI_Init (NULL, NULL);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &ranks);
  acc_device_t type = acc_get_device_type ();
  acc_set_device_num (rank % acc_get_num_devices (type), type);
#pragma acc data copy(cells)
  for (int turn = 0; turn < ranks; turn++)
    {
#pragma acc parallel loop async
      for (int index = 1; index <= 1000; index++)
        cells[index] = cells[0] + rank + 1;
#pragma acc update self(cells[1000:1]) wait
      MPI_Sendrecv (cells + 1000, 1, MPI_INT, (rank + 1) % ranks, 0, cells, 1,
                    MPI_INT, (rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD,
                    MPI_STATUS_IGNORE);
#pragma acc update device(cells[0:1])
    }
  assert (cells[500] == ranks * (ranks + 1) / 2);
  return MPI_Finalize ();
}
END
mpicc $ACC -O2 ranks.c -o ranks
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
for device in $DEVICES; do
  ACC_DEVICE_TYPE=$device ACCPLUG_NOTIFY=1 mpiexec -n 2 ./ranks 2> out
  test "$(grep -c "launch .*device=$device" out)" = 4
  [ $device != sim ] || grep -q 'launch .*device=sim:1' out
done

# SPDX-License-Identifier: GPL-3.0-or-later
