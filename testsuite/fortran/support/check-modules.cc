/* The generator's lines follow this, and hold the table of the CUDA modules to the
   toolkit's headers.  */

#include <cstdint>
#include <type_traits>

/* Whether a value of type OURS passes as THEIRS does.  */
template <typename ours, typename theirs>
constexpr bool
passes_as ()
{
  using target = std::remove_pointer_t<ours>;
  if constexpr (!std::is_pointer_v<ours> || !std::is_pointer_v<theirs>)
    return sizeof (ours) == sizeof (theirs)
           && std::is_pointer_v<ours> == std::is_pointer_v<theirs> && std::is_floating_point_v<ours> == std::is_floating_point_v<theirs>;
  else if constexpr (std::is_void_v<target>)
    return true;
  else
    return passes_as<target, std::remove_pointer_t<theirs>> ();
}

template <typename... ours>
struct takes
{
  template <typename status, typename... theirs>
  static constexpr bool
  as (status (*) (theirs...))
  {
    return sizeof (status) == sizeof (int) && (passes_as<ours, theirs> () && ...);
  }
};

/* SPDX-License-Identifier: GPL-3.0-or-later */
