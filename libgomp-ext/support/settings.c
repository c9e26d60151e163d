/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read the environment variables.  A value that makes no sense is fatal.  */

#include "support/settings.h"
#include "support/checked.h"
#include "support/message.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct settings settings;

/* The value of NAME without surrounding blanks; null if that leaves none.  */
static const char *
text_setting (const char *name)
{
  const char *value = getenv (name);
  if (!value)
    return NULL;
  while (isspace ((unsigned char)*value))
    value++;
  int length = (int)strlen (value);
  while (length && isspace ((unsigned char)value[length - 1]))
    length--;
  return length ? lasting_text (strndupa (value, length)) : NULL;
}

static long
number_setting (const char *name, long fallback, long least, long most)
{
  const char *value = text_setting (name);
  if (!value)
    return fallback;
  char *end;
  errno = 0;
  long number = strtol (value, &end, 10);
  if (*end || errno || number < least || number > most)
    fatal (NULL, "%s is '%s'\n  set it to a whole number from %ld to %ld", name,
           value, least, most);
  return number;
}

/* A number of bytes such as 64K, 512MB or 8G, from NAME or else ALIAS.  */
static size_t
size_setting (const char *name, const char *alias)
{
  static const char units[] = "KMG";
  const char *value = text_setting (name);
  if (!value && !(value = text_setting (name = alias)))
    return 0;
  char *end;
  unsigned long long size = strtoull (value, &end, 10);
  const char *unit
      = *end ? strchr (units, toupper ((unsigned char)*end)) : NULL;
  int shift = unit ? 10 * (int)(unit - units + 1) : 0;
  end += unit != NULL;
  end += toupper ((unsigned char)*end) == 'B';
  if (*end || !isdigit ((unsigned char)*value) || size > SIZE_MAX >> shift)
    fatal (NULL, "%s is '%s'\n  set it to a size, such as 64K, 512M or 8G",
           name, value);
  return size << shift;
}

static unsigned
notify_setting (void)
{
  unsigned flags = number_setting ("NV_ACC_NOTIFY", 0, 0, INT_MAX);
  long level = number_setting ("ACCPLUG_NOTIFY", 0, 0, INT_MAX);
  if (level >= 1)
    flags |= NOTIFY_LAUNCHES | NOTIFY_TRANSFERS;
  if (level >= 2)
    flags |= NOTIFY_REGIONS | NOTIFY_WAITS | NOTIFY_MEMORY;
  return flags;
}

static double
tolerance_setting (void)
{
  const char *value = text_setting ("ACCPLUG_TOLERANCE");
  if (!value)
    return -1;
  char *end;
  double tolerance = strtod (value, &end);
  if (*end || !(tolerance >= 0))
    fatal (NULL,
           "ACCPLUG_TOLERANCE is '%s'\n"
           "  set it to a relative error, such as 1e-6",
           value);
  return tolerance;
}

/* Slurm lists the counts of all nodes: "2(x3),4" is 2, 2, 2 and 4.  Return that
   of NODE, or 0 if LIST does not have it.  */
static long
slurm_count (const char *list, long node)
{
  for (char *end;; list = end + 1)
    {
      long count = strtol (list, &end, 10), repeats = 1;
      if (strncmp (end, "(x", 2) == 0)
        {
          repeats = strtol (end + 2, &end, 10);
          end += *end == ')';
        }
      if (node < repeats)
        return count;
      if (*end != ',' || repeats < 1)
        return 0;
      node -= repeats;
    }
}

static long
launcher_number (const char *name)
{
  const char *value = getenv (name);
  return value ? strtol (value, NULL, 10) : 0;
}

/* Slurm comes last: under another launcher, its tasks are that one's daemons.
 */
static long
ranks_on_this_node (void)
{
  static const char *const names[]
      = { "MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE", "PALS_LOCAL_SIZE" };
  long count = 0;
  for (size_t index = 0; index < sizeof names / sizeof *names && count < 1;
       index++)
    count = launcher_number (names[index]);
  const char *list = getenv ("SLURM_STEP_TASKS_PER_NODE");
  if (count < 1 && list)
    count = slurm_count (list, launcher_number ("SLURM_NODEID"));
  return count < 1 ? 1 : count;
}

void
settings_read (void)
{
  settings.device_type = text_setting ("ACC_DEVICE_TYPE");
  settings.device_number = number_setting ("ACC_DEVICE_NUM", -1, 0, INT_MAX);
  settings.node_ranks = ranks_on_this_node ();
  settings.profile_libraries = text_setting ("ACC_PROFLIB");
  settings.cores = number_setting ("ACC_NUM_CORES", 0, 1, 65536);

  settings.notify = notify_setting ();
  const char *time = text_setting ("ACCPLUG_TIME");
  settings.time = (time && strcmp (time, "0") != 0)
                  || number_setting ("NV_ACC_TIME", 0, 0, INT_MAX);
  if (time && strcmp (time, "0") != 0 && strcmp (time, "1") != 0)
    settings.timeline = time;
  settings.compare = number_setting ("ACCPLUG_COMPARE", 0, 0, 1);
  settings.tolerance = tolerance_setting ();
  settings.synchronous = number_setting ("ACCPLUG_SYNCHRONOUS", 0, 0, 1)
                         || number_setting ("NV_ACC_SYNCHRONOUS", 0, 0, 1)
                         || settings.compare;
  settings.graphs = number_setting ("ACCPLUG_GRAPHS", 1, 0, 1);
  settings.pool = number_setting ("ACCPLUG_POOL", 1, 0, 1);
  settings.copy_threads = number_setting ("ACCPLUG_COPY_THREADS", 0, 1, 64);
  settings.heap_bytes
      = size_setting ("ACCPLUG_HEAP_SIZE", "NV_ACC_CUDA_HEAPSIZE");
  settings.stack_bytes
      = size_setting ("ACCPLUG_STACK_SIZE", "NV_ACC_CUDA_STACKSIZE");

  settings.sim_devices
      = number_setting ("ACCPLUG_SIM_DEVICES", 4, 1, MAX_DEVICES);
  settings.sim_memory = number_setting ("ACCPLUG_SIM_MEMORY", 16384, 1, 1 << 24)
                        << 20;
  settings.sim_seed = number_setting ("ACCPLUG_SIM_SEED", 1, 0, LONG_MAX);
  settings.sim_guard = number_setting ("ACCPLUG_SIM_GUARD", 1, 0, 1);
}
