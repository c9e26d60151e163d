/* Each run-time error reaches the error callback, with its code and line.  */
/* { dg-devices sim } */
/* { dg-output "present on sim device 0:.*40 bytes at .*0 structured and 1 dynamic" } */

#include <acc_callback.h>
#include <assert.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  FIRST_STATUS = 50
};

static int values[100], expected_line = -1;

static void
on_error (acc_callback_info *info, acc_event_info *event, acc_api_info *api)
{
  assert (api && info->event_type == acc_ev_error);
  assert (info->line_no == expected_line);
  assert (strlen (event->error_event.error_message) > 10);
  _exit (FIRST_STATUS + (int)event->error_event.error_code);
}

void acc_set_error_routine (void (*routine) (char *));

static void
on_message (char *message)
{
  acc_present_dump ();
  _exit (strstr (message, "already present") ? FIRST_STATUS : 2);
}

static void
provoke (acc_error_t code)
{
  acc_copyin (values, 40);
  switch (code)
    {
    case acc_error_not_present:
      expected_line = __LINE__ + 1;
#pragma acc update self(values[50 : 10])
      break;
    case acc_error_partly_present:
      acc_copyin (values, sizeof values);
      break;
    case acc_error_present:
      acc_map_data (values, acc_malloc (40), 40);
      break;
    case acc_error_device_unavailable:
      acc_set_device_num (1000, acc_device_sim);
      break;
    case acc_error_device_type_unavailable:
      acc_init (acc_device_radeon);
      break;
    case acc_error_invalid_async:
      acc_wait (-77);
      break;
    case acc_error_invalid_argument:
      acc_unmap_data (values + 50);
      break;
    default:
      acc_memcpy_to_device (0, values, 4);
    }
}

static int
status_after (acc_error_t code)
{
  int status;
  if (fork () == 0)
    {
      provoke (code);
      _exit (0);
    }
  wait (&status);
  assert (WIFEXITED (status));
  return WEXITSTATUS (status);
}

int
main (void)
{
  const acc_error_t codes[]
      = { acc_error_not_present, acc_error_partly_present, acc_error_present,
          acc_error_device_unavailable, acc_error_device_type_unavailable,
          acc_error_invalid_async, acc_error_invalid_argument,
          acc_error_invalid_null_pointer };
  acc_callback_register (acc_ev_error, on_error, acc_reg);
  for (unsigned index = 0; index < sizeof codes / sizeof *codes; index++)
    assert (status_after (codes[index]) == FIRST_STATUS + (int)codes[index]);
  acc_callback_unregister (acc_ev_error, on_error, acc_reg);
  assert (status_after (acc_error_present) == 1);
  acc_set_error_routine (on_message);
  assert (status_after (acc_error_present) == FIRST_STATUS);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
