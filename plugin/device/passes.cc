/* When each step of device code's making runs.  */

#include "device/device.h"
#include "device/thunks.h"
#include "options.h"
#include "pass.h"

void
device_code_expected ()
{
  if (options.targets & ACCPLUG_TARGET_NVPTX)
    g->have_offload = true;
}

static unsigned
finish_host_code ()
{
  define_thunks ();
  return 0;
}

void
device_register ()
{
  add_ipa_pass ("accplug_device", PASS_POS_INSERT_AFTER, "remove_symbols",
                finish_host_code);
}
