/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hook host fallbacks into GCC, as passes or as event handlers.  */

#include "gcc/pass.h"

namespace
{

template <typename base> class function_pass : public base
{
public:
  function_pass (opt_pass_type type, const char *name,
                 std::function<unsigned (function *)> body)
      : base ({ type, name, OPTGROUP_OMP, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 }, g),
        m_body (std::move (body))
  {
  }

  unsigned
  execute (function *fun) final
  {
    unsigned todo = m_body (fun);
    /* Adding a function runs other passes, which leave this null.  */
    current_pass = this;
    return todo;
  }

private:
  std::function<unsigned (function *)> m_body;
};

}

void
add_callback (plugin_event event, plugin_callback_func handler, void *data)
{
  register_callback ("accplug", event, handler, data);
}

static void
insert_pass (opt_pass *pass, pass_positioning_ops position,
             const char *neighbour)
{
  register_pass_info info = { pass, neighbour, 1, position };
  add_callback (PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
}

void
add_gimple_pass (const char *name, pass_positioning_ops position,
                 const char *neighbour, unsigned (*body) (function *))
{
  insert_pass (new function_pass<gimple_opt_pass> (GIMPLE_PASS, name, body),
               position, neighbour);
}

void
add_rtl_pass (const char *name, pass_positioning_ops position,
              const char *neighbour, unsigned (*body) (function *))
{
  insert_pass (new function_pass<rtl_opt_pass> (RTL_PASS, name, body), position,
               neighbour);
}

void
add_ipa_pass (const char *name, pass_positioning_ops position,
              const char *neighbour, unsigned (*body) ())
{
  insert_pass (
      new function_pass<simple_ipa_opt_pass> (
          SIMPLE_IPA_PASS, name, [body] (function *) { return body (); }),
      position, neighbour);
}
