/* What mpi-abort.c has in place of MPI.  */

#include <stdlib.h>

int MPI_Abort (int group, int status);

int
MPI_Abort (int group, int status)
{
  exit (group + status);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
